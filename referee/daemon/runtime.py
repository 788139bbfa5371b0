"""What the daemon's parts share.

All database work, and so every call of the desk, runs on one thread. The event loop stays free for the
network, and the parts of one process never wait for each other's locks. The automatic player thinks on others,
and a finished game's replays are drawn there.
"""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NoReturn, TypeVar

from prometheus_client import CollectorRegistry, Counter, Histogram

from referee.daemon.backup.gate import HOST_NOTICES, SaveGate
from referee.daemon.desk_protocol import DeskProtocol
from referee.daemon.error_text import describe
from referee.daemon.job_threads import JobThreads
from referee.daemon.settings import Settings
from referee.mail.compose import compose
from referee.mail.message import OutgoingMail
from referee.mail.transport.account import LoginRefused
from referee.reports.templates import Templates
from referee.store import key_values
from referee.store.database import LOBBY, Database, Postponed, Tx

log = logging.getLogger(__name__)
T = TypeVar("T")
FIRST_PAUSE, LONGEST_PAUSE = 0.25, 60.0
LOGIN_PAUSES = (2.0, 300.0, 900.0, 3600.0)  # a server may ban a client that keeps trying a wrong password
MOST_ATTEMPTS = 10  # enough that kills from outside do not condemn an innocent mail or job
STUCK = 600.0  # seconds
POLL = 1.0  # for mail that the host released, or that a dead worker left


def now() -> datetime:
    return datetime.now(UTC)


@contextmanager
def watchdog() -> Iterator[None]:
    """Exit the process, so that it is started again, if the block takes longer than STUCK."""

    def give_up() -> None:
        log.critical("The desk has been stuck for %d seconds. Exiting, so as to be started again.", STUCK)
        os._exit(70)

    timer = asyncio.get_running_loop().call_later(STUCK, give_up)
    try:
        yield
    finally:
        timer.cancel()


class Signal(asyncio.Event):
    async def wait_for(self, seconds: float | None) -> None:
        """Wait until it has been set since the last call, or for `seconds`."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.wait()
        self.clear()


class Runtime:
    def __init__(self, state: Path, settings: Settings, database: Database, desk: DeskProtocol) -> None:
        self.settings, self.database, self.desk = settings, database, desk
        self.tokens = settings.tokens(state)
        self.mail_in, self.mail_out, self.mailbox_read = Signal(), Signal(), Signal()
        self.read_until: datetime | None = None  # all mail from before this is in the store
        self.gate = SaveGate()
        self.halted = asyncio.Event()
        self.halt_reason: Exception | None = None
        self.troubles: dict[str, str] = {}
        self.registry = CollectorRegistry()
        self.mails = Counter("referee_mails", "Mails, by what became of them", ["outcome"], registry=self.registry)
        self.handling = Histogram("referee_handling_seconds", "The desk's time for a mail", registry=self.registry)
        self.templates = Templates(state / "templates")
        self._thread = ThreadPoolExecutor(1, "desk")
        self.job_threads = JobThreads()
        self._one_postponed = asyncio.Lock()  # so that games end in the order of their mail

    def close(self) -> None:
        self.job_threads.close()
        self._thread.shutdown(cancel_futures=True)

    def halt(self, reason: Exception) -> None:
        """Stop the whole daemon, which then fails with this error."""
        log.error("%s", describe(reason))
        self.halt_reason = reason
        self.halted.set()

    async def run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, self.job_threads.desk_busy()(work))

    async def write(self, work: Callable[[Tx], T], lane: str | None = None, *, repeatable: bool = False) -> T:
        """Do `work` in a transaction of its own, under a lane's lock if one is named."""

        def transact() -> tuple[T, Tx]:
            with self.database.transaction(lane or LOBBY, lock=bool(lane), repeatable=repeatable) as tx:
                tx.pause = self.job_threads.pause
                return work(tx), tx

        result, done = await self.run(transact)
        if done.queued:
            self.mail_out.set()
        if done.timed_work_due:
            self.mailbox_read.set()  # the scheduler still goes only as far as the last reading
        return result

    async def prepare(self, postponed: Postponed) -> dict[bytes, object]:
        """Do postponed work on another thread, for `Tx.prepared`. If it fails, the transaction will do it itself."""
        async with self._one_postponed:
            with watchdog(), suppress(Exception):
                return {postponed.name: await self.job_threads.run(postponed.work)}
        return {}

    async def keep_trying(self, part: str, work: Callable[[], Awaitable[T]]) -> T:
        """Start `work` again whenever it fails, after a pause that grows until it reports itself `recovered`."""
        pause, refusals = FIRST_PAUSE, 0
        while True:
            try:
                return await work()
            except Exception as error:
                trouble, refused = describe(error), isinstance(error, LoginRefused)
            pause = min(2 * pause, LONGEST_PAUSE) if part in self.troubles else FIRST_PAUSE
            refusals = refused + (refusals if part in self.troubles else 0)
            if refused:
                pause = LOGIN_PAUSES[min(refusals, len(LOGIN_PAUSES)) - 1]
            self.trouble(part, trouble)
            await asyncio.sleep(pause)

    def trouble(self, part: str, trouble: str) -> None:
        if self.troubles.get(part) != trouble:
            log.warning("The %s will try again. %s", part, trouble)
        self.troubles[part] = trouble

    def recovered(self, part: str) -> None:
        if self.troubles.pop(part, None):
            log.info("The %s works again.", part)

    async def run_parts(self, parts: Mapping[str, Callable[[], Awaitable[NoReturn]]]) -> None:
        try:
            async with asyncio.TaskGroup() as group:
                for part, work in parts.items():
                    group.create_task(self.keep_trying(part, work))
        finally:
            for part in parts:
                self.troubles.pop(part, None)

    def tell_host(self, tx: Tx, notice: str, quiet: timedelta, **context: object) -> bytes | None:
        """Queue templates/host/<notice>.txt, unless it went within `quiet`. Its first line is the subject.

        Returns the mail. With no `host_address` nothing is queued, and the mail is addressed to the referee.
        """
        settings, moment = self.settings, now()
        last = key_values.moment(tx.session, f"told {notice}")
        if last and abs(moment - last) < quiet:
            return None
        try:
            text = self.templates.render(f"host/{notice}.txt", address=settings.address, **context)
        except Exception as error:
            log.error("The template host/%s.txt is broken: %s", notice, describe(error))
            return None
        subject, _, body = text.partition("\n")
        unique = tx.keys.derive("host notice", notice, moment.isoformat()).hex()[:24]
        message_id = f"<{unique}@{settings.address.partition('@')[2]}>"
        draft = OutgoingMail(
            settings.host_address or settings.address,
            subject,
            body.lstrip(),
            message_id,
            headers={"X-Referee-Status": "info"},
        )
        raw = compose(draft, settings.address, settings.name, moment)
        if settings.host_address:
            tx.queue(draft.to, raw, lane=HOST_NOTICES)
        key_values.put(tx.session, f"told {notice}", moment)
        return raw

    def report_fault(self, tx: Tx, lane: str, fault: str) -> None:
        log.error("The desk failed in %s: %s", lane, fault)
        self.tell_host(tx, "fault", timedelta(days=1), lane=lane, fault=fault)
