"""Sending from the outbox. A mail is struck off once the server has it, so a kill can only repeat one."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import NoReturn

from referee.daemon.account import unsent
from referee.daemon.account.alarm import ACCOUNT
from referee.daemon.error_text import describe
from referee.daemon.runtime import Runtime, now
from referee.daemon.send_quota import ASK_AGAIN, Quota
from referee.mail.parse.headers import Headers
from referee.mail.refusals import Cause
from referee.mail.transport.account import Account, LoginRefused, MailError
from referee.mail.transport.smtp import Never, NotHisFault, NotNow, Smtp
from referee.store import downtime, outbox, sent_mail
from referee.store.database import Tx, is_outage
from referee.store.keys import SealError
from referee.store.outbox import Departure, Outgoing

log = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=2), timedelta(hours=1)
MOST_ATTEMPTS = 130  # about five days
UNSAVED_RETRY = timedelta(seconds=10)  # for a mail whose change the mailbox does not have yet
POLL = 30.0
LAST_WORDS = 10.0  # seconds for the mail in flight at a stop
PASSING_REFUSALS = 8  # about four minutes of 4xx answers, after which they count as trouble with the account
FEW_RECIPIENTS, SLOW_PACE = 3, 60.0  # once mail to more than these is refused, wait these seconds between tries


@dataclass
class RefusedMail:
    """What is known of a mail that was refused through no fault of its recipient."""

    times: int = 0
    taken_before: int = 0  # how many mails the server had taken when it last refused this one
    trouble: str = ""


class Sender:
    def __init__(self, runtime: Runtime, account: Account) -> None:
        self._runtime = runtime
        self._smtp = Smtp(account, runtime.settings.address, runtime.tokens)
        self._quotas: list[Quota] = []
        self._retry_at: datetime | None = None
        self._refused: dict[int, RefusedMail] = {}
        self._refused_in_a_row: set[str] = set()
        self._taken = 0
        self._worked_at = now()
        self._reviewed_at: datetime | None = None

    async def run(self) -> NoReturn:
        self._quotas, self._retry_at = await self._runtime.write(self._load_quotas), now()
        with closing(self._smtp):
            while True:
                self._runtime.mail_out.clear()
                resend_at, mail = await self._runtime.write(lambda tx: (self._review(tx), self._next(tx)))
                while mail:
                    mail = await self._send_or_put_off(mail)
                self._runtime.recovered("sender")
                wait = min(((at - now()).total_seconds() for at in (self._retry_at, resend_at) if at), default=POLL)
                await self._runtime.mail_out.wait_for(min(wait, POLL))

    def _load_quotas(self, tx: Tx) -> list[Quota]:
        sent = outbox.departures(tx.session)
        return [Quota(period, limit, sent) for period, limit in self._runtime.settings.limits.items()]

    def _review(self, tx: Tx) -> datetime | None:
        """Queue bounced mail again, and report what is still held up. Returns when the next is to be queued."""
        moment = now()
        if self._reviewed_at is None:  # the host may have restarted the referee because he has mended the account
            outbox.bring_back(tx.session, moment + LONGEST_RETRY)
        if self._reviewed_at is None or moment - self._reviewed_at > LONGEST_RETRY:
            sent_mail.expire(tx.session, moment)
            self._reviewed_at = moment
        self._refused = {number: each for number, each in self._refused.items() if outbox.holds(tx.session, number)}
        troubles = [each.trouble for each in self._refused.values() if each.trouble]
        if bounced := unsent.resend_due(tx, moment):
            troubles.append(f"Mail comes back undelivered: {bounced[0]}.")
        if troubles:
            self._runtime.trouble(ACCOUNT, troubles[0])
        else:
            self._runtime.recovered(ACCOUNT)
        return bounced[1] if bounced else None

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
        if not await self._runtime.gate.may_send(mail.id, mail.lane):
            return await self._runtime.write(partial(self._put_off, mail, UNSAVED_RETRY, False))
        if len(self._refused_in_a_row) > FEW_RECIPIENTS:
            await asyncio.sleep(SLOW_PACE)
        sending = asyncio.ensure_future(self._send(mail))
        try:
            return await asyncio.shield(sending)
        except asyncio.CancelledError:
            await asyncio.wait([sending], timeout=LAST_WORDS)
            sending.cancel()
            raise

    async def _send(self, mail: Outgoing) -> Outgoing | None:
        runtime, raw = self._runtime, b""
        if "sender" not in runtime.troubles:
            self._worked_at = now()
        try:
            raw = runtime.database.keys.open(mail.raw, "outgoing", mail.recipient)
            await self._smtp.send(mail.recipient, raw)
        except MailError as error:
            if isinstance(error, LoginRefused) or now() - self._worked_at > downtime.GRACE:
                await unsent.stop_clocks(runtime, now())
            raise
        except NotHisFault as refusal:
            return await self._keep(mail, raw, refusal)
        except (NotNow, Never, SealError) as refusal:
            log.warning("Mail to %s was not sent: %s.", mail.recipient, refusal)
            if not isinstance(refusal, Never) and mail.attempts < MOST_ATTEMPTS:
                runtime.mails.labels("put off").inc()
                wait = min(FIRST_RETRY * 2 ** min(mail.attempts, 20), LONGEST_RETRY)
                return await runtime.write(partial(self._put_off, mail, wait, True))
            outcome, left = "undeliverable", False
        else:
            outcome, left = "sent", True
            self._taken += 1
            self._refused_in_a_row.clear()
            for quota in self._quotas:
                quota.spend(mail.recipient, now())
        runtime.mails.labels(outcome).inc()
        # Through an outage, only the record is tried again: the mail itself has gone.
        following = await runtime.keep_trying("sender", partial(self._record, mail, raw, left, now()))
        runtime.recovered("sender")
        if mail.id in self._refused:
            runtime.mail_out.set()  # to review the trouble
        return following

    async def _keep(self, mail: Outgoing, raw: bytes, refusal: NotHisFault) -> Outgoing | None:
        """Such a mail is never given up. If no reason is given while other mail is taken, its content must be why."""
        runtime, known = self._runtime, self._refused.setdefault(mail.id, RefusedMail())
        log.warning("Mail to %s was not sent: %s.", mail.recipient, refusal)
        runtime.mails.labels("put off").inc()
        only_this = refusal.cause is Cause.UNCLEAR and known.times and known.taken_before < self._taken
        if refusal.lasting and (refusal.cause is Cause.CONTENT or only_this):
            del self._refused[mail.id]
            await runtime.write(lambda tx: unsent.send_simpler(runtime, tx, mail, raw))
            runtime.mail_out.set()
            return await runtime.write(self._next)
        wait = min(FIRST_RETRY * 2 ** min(known.times, 20), LONGEST_RETRY)
        known.times, known.taken_before = known.times + 1, self._taken
        if refusal.lasting or known.times >= PASSING_REFUSALS:
            known.trouble = f"The provider refuses mail ({refusal})."
            runtime.trouble(ACCOUNT, known.trouble)
            self._refused_in_a_row.add(mail.recipient)
            await unsent.stop_clocks(runtime, now(), mail.recipient)
        return await runtime.write(partial(self._put_off, mail, wait, False))

    def _put_off(self, mail: Outgoing, wait: timedelta, failed: bool, tx: Tx) -> Outgoing | None:
        until = now() + wait
        outbox.put_off(tx.session, mail, until, failed=failed)
        self._retry_at = min(until, self._retry_at or until)
        return self._next(tx)

    async def _record(self, mail: Outgoing, raw: bytes, left: bool, when: datetime) -> Outgoing | None:
        desk = self._runtime.desk

        def tell_desk(tx: Tx) -> None:
            if not left:
                desk.undeliverable(tx, mail.tag, mail.recipient, when)
            elif mail.tag:
                desk.sent(tx, mail.tag, when)

        def remove(also: Callable[[Tx], None], tx: Tx) -> Outgoing | None:
            if outbox.remove(tx.session, mail):
                also(tx)
                if left:
                    sent_mail.keep(tx.session, tx.keys, mail, Headers(raw).get("message-id"), raw, when)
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
