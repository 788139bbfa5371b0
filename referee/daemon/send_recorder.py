"""Striking mail off the outbox once the server has answered for it.

The sender does not wait for this, since the desk may be in the middle of a turn. What is sent meanwhile is recorded
together, as soon as the desk is free. A kill repeats the mail that was not yet recorded.
"""

import asyncio
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from referee.daemon.error_text import describe
from referee.daemon.runtime import Runtime
from referee.mail.parse.headers import Headers
from referee.store import outbox, sent_mail
from referee.store.database import Tx, is_outage
from referee.store.outbox import Departure, Outgoing


@dataclass(frozen=True)
class SendResult:
    mail: Outgoing
    raw: bytes
    left: bool  # or else it is undeliverable
    when: datetime
    counts: bool = False  # against a quota
    short: Sequence[Mapping[str, int]] = ()  # the figures of each quota that is running short


class SendRecorder:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._waiting: dict[int, SendResult] = {}  # by the mail's id
        self._task: asyncio.Task[None] | None = None

    def add(self, result: SendResult) -> None:
        self._waiting[result.mail.id] = result
        if not self._task or self._task.done():
            # Through an outage, only the record is tried again: the mail itself has gone.
            self._task = asyncio.create_task(self._runtime.keep_trying("sender", self._write_all))

    def unrecorded(self) -> frozenset[int]:
        """The ids of the mail that is done with, but may still be in the outbox."""
        return frozenset(self._waiting)

    async def flush(self) -> None:
        """Wait until all is recorded."""
        if self._task:
            await asyncio.shield(self._task)

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def _write_all(self) -> None:
        """On PostgreSQL each lane has its own transaction, since a second lane's lock could deadlock with a worker."""
        while self._waiting:
            batches = defaultdict(list)
            for each in self._waiting.values():
                batches[each.mail.lane if self._runtime.database.shared else ""].append(each)
            for error in await asyncio.gather(*map(self._write, batches.values()), return_exceptions=True):
                if error:
                    raise error
        self._runtime.recovered("sender")

    async def _write(self, batch: Sequence[SendResult], fault: str = "") -> None:
        """If the desk fails on hearing of a mail, that one is recorded without it."""
        repeatable = not fault and all(each.left for each in batch)
        try:
            await self._runtime.write(partial(self._record, batch, fault), batch[0].mail.lane, repeatable=repeatable)
        except Exception as error:
            if fault or is_outage(error):
                raise
            for each in batch:
                await self._write([each], describe(error) if len(batch) == 1 else "")
        else:
            for each in batch:
                del self._waiting[each.mail.id]

    def _record(self, batch: Sequence[SendResult], fault: str, tx: Tx) -> None:
        runtime = self._runtime
        for each in batch:
            mail, tx.lane = each.mail, each.mail.lane
            if outbox.remove(tx.session, mail):
                if fault:
                    runtime.report_fault(tx, mail.lane, fault)
                elif not each.left:
                    runtime.desk.undeliverable(tx, mail.tag, mail.recipient, each.when)
                elif mail.tag:
                    runtime.desk.sent(tx, mail.tag, each.when)
                if each.left:
                    sent_mail.keep(tx.session, tx.keys, mail, Headers(each.raw).get("message-id"), each.raw, each.when)
            if each.counts:
                outbox.note_departure(
                    tx.session, Departure(left=each.when, recipient=mail.recipient), timedelta(days=1)
                )
            for figures in each.short:
                runtime.tell_host(tx, "quota", timedelta(days=1), **figures)
