"""Running the queued jobs: the automatic player's turns.

A job is prepared in one transaction, thought out on another thread with none open, and finished in a second. It
leaves the queue only in that last one, so after a kill it is simply run again. As with mail, attempts are counted only
for jobs that were waiting when this process began; those run one at a time, so that the blame falls on the right one.
"""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from datetime import timedelta
from functools import partial

from referee.daemon.error_text import describe
from referee.daemon.runtime import MOST_ATTEMPTS, POLL, Runtime, now, watchdog
from referee.store import job_queue
from referee.store.database import Postponed, Tx, is_outage
from referee.store.job_queue import QueuedJob

log = logging.getLogger(__name__)


class JobRunner:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._running: dict[str, asyncio.Task[None]] = {}
        self._looked = False
        self._one_at_a_time = asyncio.Lock()

    def start(self, jobs: Sequence[QueuedJob]) -> None:
        """Start those that are not running yet."""
        for job in jobs:
            if job.game not in self._running:
                self._running[job.game] = asyncio.create_task(self._run(job, suspect=not self._looked))
        self._looked = True

    def cancel(self) -> None:
        for task in self._running.values():
            task.cancel()
        self._running.clear()

    async def _run(self, job: QueuedJob, suspect: bool) -> None:
        try:
            async with self._one_at_a_time if suspect else nullcontext():
                if fault := await self._attempt(job, suspect):
                    await self._runtime.write(partial(self._fail, fault), job.game)
        except Exception as error:  # the database is out, and the job is still in the queue
            self._runtime.trouble("worker", describe(error))
            await asyncio.sleep(POLL)
        del self._running[job.game]
        self._runtime.mail_in.set()

    async def _attempt(self, job: QueuedJob, suspect: bool) -> str:
        """Returns why the job failed, if it did."""
        runtime = self._runtime
        if suspect and job.attempts >= MOST_ATTEMPTS:
            return "the referee died each time it took up this turn"
        try:
            with watchdog():
                if think := await runtime.write(partial(self._prepare, job, suspect), job.game):
                    result = await runtime.job_threads.run(think)
                    try:
                        await runtime.write(partial(self._finish, result, None), job.game)
                    except Postponed as postponed:
                        await runtime.write(partial(self._finish, result, await runtime.prepare(postponed)), job.game)
        except Exception as error:
            if is_outage(error):
                raise
            return describe(error)
        return ""

    def _prepare(self, job: QueuedJob, suspect: bool, tx: Tx) -> Callable[[], object] | None:
        if suspect:
            job_queue.count_attempt(tx.session, job)
        return self._runtime.desk.prepare_job(tx, now())

    def _finish(self, result: object, prepared: Mapping[bytes, object] | None, tx: Tx) -> None:
        tx.may_postpone, tx.prepared = prepared is None, prepared or {}
        self._runtime.desk.finish_job(tx, result, now())

    def _fail(self, fault: str, tx: Tx) -> None:
        log.error("The automatic player failed in game %s: %s", tx.lane, fault)
        job_queue.remove(tx.session, tx.lane)
        try:
            with tx.session.begin_nested():
                self._runtime.desk.job_failed(tx, now())
        except Exception as error:  # as when the game cannot be opened at all
            if is_outage(error):
                raise
            log.error("Game %s could not be paused: %s", tx.lane, describe(error))
        self._runtime.tell_host(tx, "job_failed", timedelta(), game=tx.lane, fault=fault)
