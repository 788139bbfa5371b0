"""Handing stored mail to the desk.

A mail that raises is set aside. A mail that kills the process cannot be caught, so attempts are counted
beforehand, in a transaction of their own. That is done only for mail that was already waiting when this
process began, which is where such a mail is found; other mail does not pay for it.

Each look at the inbox also finds the queued jobs. They run beside the mail, and `handling_order` says which mail waits.

A mail that ends a game is postponed: its transaction is dropped, the replays are drawn on another thread, and it is
handled again. Meanwhile it stays in the inbox, and holds back the same mail as a job does.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple, NoReturn

from sqlalchemy.exc import IntegrityError
from sqlmodel import Session

from referee import limits
from referee.daemon import handling_order
from referee.daemon.account import unsent
from referee.daemon.account.dkim_keys import KeyFinder
from referee.daemon.error_text import describe
from referee.daemon.job_runner import JobRunner
from referee.daemon.runtime import MOST_ATTEMPTS, POLL, Runtime, watchdog
from referee.mail.message import Letter
from referee.mail.parse.read import read_letter
from referee.store import inbox, job_queue
from referee.store.database import LOBBY, Postponed, Tx, is_outage
from referee.store.inbox import Incoming

log = logging.getLogger(__name__)


def _letter(raw: bytes, size: int) -> Letter:
    letter = read_letter(raw)
    try:
        limits.check(size, limits.MAX_BYTES, "bytes")
    except limits.UnreadableMail as refusal:
        return replace(letter, fault=str(refusal))
    return letter


def _next(tx: Tx, line: Callable[[Session], Iterable[tuple[int, str]]] = inbox.waiting) -> Incoming | None:
    """The earliest mail whose lane is free, with that lane locked. Lobby mail keeps its place among all."""
    busy: set[str] = set()
    for number, lane in line(tx.session):
        if busy and LOBBY in (lane, *busy):
            return None
        if lane not in busy and tx.lock(lane, wait=False):
            mail = tx.session.get(Incoming, number)
            if mail is None or mail.aside:  # another worker has just finished it
                return _next(tx, line)
            tx.lane = lane
            return mail
        busy.add(lane)
    return None


class _PostponedMail(NamedTuple):
    lane: str
    prepared: asyncio.Task[dict[bytes, object]]


class Worker:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._suspect_until: int | None = None
        self._counted = 0
        self._runner = JobRunner(runtime)
        self._keys = KeyFinder(runtime.mail_in.set)
        self._jobs: list[job_queue.QueuedJob] = []
        self._in_hand: tuple[int, str] | None = None
        self._postponed: dict[int, _PostponedMail] = {}  # by the mail's number

    async def run(self) -> NoReturn:
        try:
            while True:
                with watchdog():
                    outcome = await self._attempt()
                self._runner.start(self._jobs)
                self._keys.start()
                self._runtime.recovered("worker")
                if outcome is None:
                    await self._runtime.mail_in.wait_for(POLL)
                elif outcome:
                    self._runtime.mails.labels(outcome).inc()
        finally:
            self._runner.cancel()
            self._keys.cancel()
            for mail in self._postponed.values():
                mail.prepared.cancel()
            self._postponed = {}

    async def _attempt(self, *, again: bool = False) -> str | None:
        """What became of the next mail: empty if nothing yet, None if there is none."""
        self._in_hand = None
        try:
            return await self._runtime.write(self._step)
        except Postponed as postponed:
            assert self._in_hand
            number, lane = self._in_hand
            preparing = asyncio.create_task(self._runtime.prepare(postponed))
            preparing.add_done_callback(lambda _: self._runtime.mail_in.set())
            self._postponed[number] = _PostponedMail(lane, preparing)
            return ""
        except Exception as error:
            if is_outage(error) or self._in_hand is None:
                raise
            if isinstance(error, IntegrityError) and not again:  # two lanes may have made the same row at once
                return await self._attempt(again=True)
            fault = describe(error)
        number, lane = self._in_hand
        return await self._runtime.write(lambda tx: self._set_aside(tx, number, fault), lane)

    def _line(self, session: Session) -> Iterable[tuple[int, str]]:
        # The mail first, so that if another worker has just handled one, its job is seen.
        waiting = inbox.waiting(session, self._keys.waiting())
        self._jobs = job_queue.waiting(session)
        numbers = {number for number, _ in waiting}
        self._postponed = {n: mail for n, mail in self._postponed.items() if n in numbers or not mail.prepared.done()}
        busy = [job_queue.QueuedJob(mail.lane, False) for mail in self._postponed.values() if not mail.prepared.done()]
        return handling_order.ready(session, waiting, self._jobs + busy)

    def _step(self, tx: Tx) -> str | None:
        if self._suspect_until is None:
            self._suspect_until = inbox.newest(tx.session)
        mail = _next(tx, self._line)
        if mail is None:
            return None
        self._in_hand = mail.id, mail.lane
        if self._runtime.settings.sender_check == "dkim" and self._keys.holds_back(mail, inbox.read(tx, mail)):
            return ""
        if mail.id <= self._suspect_until and mail.id != self._counted:
            if mail.attempts >= MOST_ATTEMPTS:
                return self._set_aside(tx, mail.id, "the referee died each time it took up this mail")
            mail.attempts += 1
            self._counted = mail.id
            return ""
        raw = inbox.read(tx, mail)
        letter = _letter(raw, mail.size)
        inbox.remove(tx.session, mail)
        if not inbox.first_sight(tx, letter.fingerprint):
            return "repeated"
        if unsent.take_back(self._runtime, tx, letter, mail.arrived):
            return "handled"
        if postponed := self._postponed.get(mail.id):
            tx.prepared = postponed.prepared.result()
        else:
            tx.may_postpone = mail.id > self._suspect_until  # or a death would be blamed on other mail
        with self._runtime.handling.time():
            self._runtime.desk.handle(tx, letter, raw, mail.arrived)
        return "handled"

    def _set_aside(self, tx: Tx, number: int, fault: str) -> str:
        if mail := tx.session.get(Incoming, number):
            mail.aside, mail.fault = True, fault
            log.error("Mail %d was set aside: %s", number, fault)
            details = {"number": number, "sender": mail.sender, "arrived": mail.arrived, "fault": fault}
            self._runtime.tell_host(tx, "set_aside", timedelta(hours=1), **details)
        return "set aside"
