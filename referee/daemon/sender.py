"""Sending from the outbox. A mail is struck off once the server has it, so a kill can only repeat one."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import closing
from datetime import datetime, timedelta
from functools import partial
from typing import NoReturn

from referee.daemon.error_text import describe
from referee.daemon.runtime import Runtime, now
from referee.daemon.send_quota import ASK_AGAIN, Quota
from referee.mail.transport.account import Account
from referee.mail.transport.smtp import Never, NotNow, Smtp
from referee.store import outbox
from referee.store.database import Tx, is_outage
from referee.store.keys import SealError
from referee.store.outbox import Departure, Outgoing

log = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=2), timedelta(hours=1)
MOST_ATTEMPTS = 130  # about five days
POLL = 30.0
LAST_WORDS = 10.0  # seconds for the mail in flight at a stop


class Sender:
    def __init__(self, runtime: Runtime, account: Account) -> None:
        self._runtime = runtime
        self._smtp = Smtp(account, runtime.settings.address, runtime.tokens)
        self._quotas: list[Quota] = []
        self._retry_at: datetime | None = None

    async def run(self) -> NoReturn:
        self._quotas, self._retry_at = await self._runtime.write(self._load_quotas), now()
        with closing(self._smtp):
            while True:
                self._runtime.mail_out.clear()
                mail = await self._runtime.write(self._next)
                while mail:
                    mail = await self._send_or_put_off(mail)
                self._runtime.recovered("sender")
                wait = (self._retry_at - now()).total_seconds() if self._retry_at else POLL
                await self._runtime.mail_out.wait_for(min(wait, POLL))

    def _load_quotas(self, tx: Tx) -> list[Quota]:
        sent = outbox.departures(tx.session)
        return [Quota(period, limit, sent) for period, limit in self._runtime.settings.limits.items()]

    def _next(self, tx: Tx) -> Outgoing | None:
        if self._retry_at and self._retry_at <= now():
            self._retry_at = outbox.bring_back(tx.session, now())
        return outbox.first(tx.session)

    async def _send_or_put_off(self, mail: Outgoing) -> Outgoing | None:
        """Send a mail or put it off. Returns the next, if that is known."""
        moment = now()
        if spent := [until for quota in self._quotas if (until := quota.spent_until(moment))]:
            await asyncio.sleep((max(spent) - moment).total_seconds())
            return await self._runtime.write(self._next)
        to_host = mail.recipient == self._runtime.settings.host_address and not mail.tag
        if not to_host and any(quota.must_wait(mail.recipient, mail.low, moment) for quota in self._quotas):
            return await self._runtime.write(partial(self._put_off, mail, ASK_AGAIN, False))
        sending = asyncio.ensure_future(self._send(mail))
        try:
            return await asyncio.shield(sending)
        except asyncio.CancelledError:
            await asyncio.wait([sending], timeout=LAST_WORDS)
            sending.cancel()
            raise

    async def _send(self, mail: Outgoing) -> Outgoing | None:
        runtime = self._runtime
        try:
            await self._smtp.send(mail.recipient, runtime.database.keys.open(mail.raw, "outgoing", mail.recipient))
        except (NotNow, Never, SealError) as refusal:
            log.warning("Mail to %s was not sent: %s.", mail.recipient, refusal)
            if not isinstance(refusal, Never) and mail.attempts < MOST_ATTEMPTS:
                runtime.mails.labels("put off").inc()
                wait = min(FIRST_RETRY * 2 ** min(mail.attempts, 20), LONGEST_RETRY)
                return await runtime.write(partial(self._put_off, mail, wait, True))
            outcome, left = "undeliverable", False
        else:
            outcome, left = "sent", True
            for quota in self._quotas:
                quota.spend(mail.recipient, now())
        runtime.mails.labels(outcome).inc()
        # Through an outage, only the record is tried again: the mail itself has gone.
        following = await runtime.keep_trying("sender", partial(self._record, mail, left, now()))
        runtime.recovered("sender")
        return following

    def _put_off(self, mail: Outgoing, wait: timedelta, failed: bool, tx: Tx) -> Outgoing | None:
        until = now() + wait
        outbox.put_off(tx.session, mail, until, failed=failed)
        self._retry_at = min(until, self._retry_at or until)
        return self._next(tx)

    async def _record(self, mail: Outgoing, left: bool, when: datetime) -> Outgoing | None:
        desk = self._runtime.desk

        def tell_desk(tx: Tx) -> None:
            if not left:
                desk.undeliverable(tx, mail.tag, mail.recipient, when)
            elif mail.tag:
                desk.sent(tx, mail.tag, when)

        def remove(also: Callable[[Tx], None], tx: Tx) -> Outgoing | None:
            if outbox.remove(tx.session, mail):
                also(tx)
            if left and self._quotas:
                self._count(tx, mail, when)
            return self._next(tx)

        try:
            return await self._runtime.write(partial(remove, tell_desk), mail.lane, repeatable=left)
        except Exception as error:
            if is_outage(error):
                raise
            complain = partial(self._runtime.report_fault, lane=mail.lane, fault=describe(error))
        return await self._runtime.write(partial(remove, complain), mail.lane)

    def _count(self, tx: Tx, mail: Outgoing, when: datetime) -> None:
        outbox.note_departure(tx.session, Departure(left=when, recipient=mail.recipient), timedelta(days=1))
        for quota in self._quotas:
            if quota.is_short(when):
                hours = quota.period // timedelta(hours=1)
                figures = {"used": quota.used(when), "limit": quota.limit, "hours": hours}
                self._runtime.tell_host(tx, "quota", timedelta(days=1), **figures)
