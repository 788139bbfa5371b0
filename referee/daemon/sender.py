"""Sending from the outbox. A mail is struck off only after the server has it, so a kill may repeat it but not lose it.

The front of the line is read as a batch, and sent while the desk goes on. Anything but a plain success ends the batch,
since the line may then have changed.
"""

import asyncio
import logging
import time
from collections.abc import Sequence, Set
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import NoReturn

from referee.daemon.account import unsent
from referee.daemon.account.alarm import ACCOUNT
from referee.daemon.runtime import Runtime, now
from referee.daemon.send_quota import ASK_AGAIN, Quota
from referee.daemon.send_recorder import SendRecorder, SendResult
from referee.mail.refusals import Cause
from referee.mail.transport.account import Account, LoginRefused, MailError
from referee.mail.transport.smtp import Never, NotHisFault, NotNow, Smtp
from referee.store import downtime, outbox, sent_mail
from referee.store.database import Tx
from referee.store.keys import SealError
from referee.store.outbox import Outgoing

log = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=2), timedelta(hours=1)
MOST_ATTEMPTS = 130  # about five days
UNSAVED_RETRY = timedelta(seconds=10)  # for a mail whose change the mailbox does not have yet
POLL = 30.0
BATCH, BATCH_SECONDS = 24, 1.0  # at most, before the line is read again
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
        self._in_flight: asyncio.Task[bool] | None = None

    async def run(self) -> NoReturn:
        self._quotas, self._retry_at = await self._runtime.write(self._load_quotas), now()
        self._recorder = SendRecorder(self._runtime)
        with closing(self._smtp), closing(self._recorder):
            try:
                try:
                    while True:
                        await self._send_all()
                except Exception:
                    await self._recorder.flush()  # or that mail would be sent again
                    raise
            except asyncio.CancelledError:
                await self._finish()
                raise

    async def _send_all(self) -> None:
        """Send all that can go, then wait until there may be more."""
        runtime = self._runtime
        runtime.mail_out.clear()
        resend_at, mails = await runtime.write(lambda tx: (self._review(tx), self._next(tx)))
        while mails:
            await self._send_batch(mails)
            mails = await runtime.write(partial(self._next, gone=self._recorder.unrecorded()))
        await self._recorder.flush()
        runtime.recovered("sender")
        wait = min(((at - now()).total_seconds() for at in (self._retry_at, resend_at) if at), default=POLL)
        await runtime.mail_out.wait_for(min(wait, POLL))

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

    def _next(self, tx: Tx, gone: Set[int] = frozenset()) -> list[Outgoing]:
        if self._retry_at and self._retry_at <= now():
            self._retry_at = outbox.bring_back(tx.session, now())
        return outbox.front(tx.session, BATCH, gone)

    async def _send_batch(self, mails: Sequence[Outgoing]) -> None:
        until = time.monotonic() + BATCH_SECONDS
        for mail in mails:
            if not await self._send_or_put_off(mail):
                await self._recorder.flush()
                return
            if time.monotonic() > until:
                return

    async def _finish(self) -> None:
        """At a stop, let the mail in flight leave, and record all that has."""
        with suppress(TimeoutError):
            async with asyncio.timeout(LAST_WORDS):
                if self._in_flight and not self._in_flight.done():
                    with suppress(Exception):
                        await self._in_flight
                await self._recorder.flush()

    async def _send_or_put_off(self, mail: Outgoing) -> bool:
        """Returns whether the rest of the batch may follow."""
        moment = now()
        if spent := [until for quota in self._quotas if (until := quota.spent_until(moment))]:
            await asyncio.sleep((max(spent) - moment).total_seconds())
            return False
        to_host = mail.recipient == self._runtime.settings.host_address and not mail.tag
        if not to_host and any(quota.must_wait(mail.recipient, mail.low, moment) for quota in self._quotas):
            await self._put_off(mail, ASK_AGAIN, failed=False)
            return False
        if not await self._runtime.gate.may_send(mail.id, mail.lane):
            await self._put_off(mail, UNSAVED_RETRY, failed=False)
            return False
        if len(self._refused_in_a_row) > FEW_RECIPIENTS:
            await asyncio.sleep(SLOW_PACE)
        self._in_flight = asyncio.create_task(self._send(mail))
        return await asyncio.shield(self._in_flight) and "sender" not in self._runtime.troubles

    async def _send(self, mail: Outgoing) -> bool:
        """Returns whether the server took it."""
        runtime, raw = self._runtime, b""
        if "sender" not in runtime.troubles:
            self._worked_at = now()
        try:
            raw = runtime.database.keys.open(mail.raw, "outgoing", mail.recipient)
            await self._smtp.send(mail.recipient, raw)
        except MailError as error:
            await self._recorder.flush()
            if isinstance(error, LoginRefused) or now() - self._worked_at > downtime.GRACE:
                await unsent.stop_clocks(runtime, now())
            raise
        except NotHisFault as refusal:
            await self._recorder.flush()
            await self._keep(mail, raw, refusal)
            return False
        except (NotNow, Never, SealError) as refusal:
            log.warning("Mail to %s was not sent: %s.", mail.recipient, refusal)
            if not isinstance(refusal, Never) and mail.attempts < MOST_ATTEMPTS:
                runtime.mails.labels("put off").inc()
                await self._put_off(mail, min(FIRST_RETRY * 2 ** min(mail.attempts, 20), LONGEST_RETRY), failed=True)
                return False
            runtime.mails.labels("undeliverable").inc()
            result = SendResult(mail, raw, False, now())
        else:
            runtime.mails.labels("sent").inc()
            result = self._count(mail, raw, now())
        self._recorder.add(result)
        if mail.id in self._refused:
            runtime.mail_out.set()  # to review the trouble
        return result.left

    def _count(self, mail: Outgoing, raw: bytes, when: datetime) -> SendResult:
        """Count a mail that the server has taken."""
        self._taken += 1
        self._refused_in_a_row.clear()
        for quota in self._quotas:
            quota.spend(mail.recipient, when)
        short = [
            {"used": quota.used(when), "limit": quota.limit, "hours": quota.period // timedelta(hours=1)}
            for quota in self._quotas
            if quota.is_short(when)
        ]
        return SendResult(mail, raw, True, when, bool(self._quotas), short)

    async def _keep(self, mail: Outgoing, raw: bytes, refusal: NotHisFault) -> None:
        """Such a mail is never given up. If no reason is given while other mail is taken, its content must be why."""
        runtime, known = self._runtime, self._refused.setdefault(mail.id, RefusedMail())
        log.warning("Mail to %s was not sent: %s.", mail.recipient, refusal)
        runtime.mails.labels("put off").inc()
        only_this = refusal.cause is Cause.UNCLEAR and known.times and known.taken_before < self._taken
        if refusal.lasting and (refusal.cause is Cause.CONTENT or only_this):
            del self._refused[mail.id]
            await runtime.write(lambda tx: unsent.send_simpler(runtime, tx, mail, raw))
            runtime.mail_out.set()
            return
        wait = min(FIRST_RETRY * 2 ** min(known.times, 20), LONGEST_RETRY)
        known.times, known.taken_before = known.times + 1, self._taken
        if refusal.lasting or known.times >= PASSING_REFUSALS:
            known.trouble = f"The provider refuses mail ({refusal})."
            runtime.trouble(ACCOUNT, known.trouble)
            self._refused_in_a_row.add(mail.recipient)
            await unsent.stop_clocks(runtime, now(), mail.recipient)
        await self._put_off(mail, wait, failed=False)

    async def _put_off(self, mail: Outgoing, wait: timedelta, *, failed: bool) -> None:
        until = now() + wait
        await self._runtime.write(lambda tx: outbox.put_off(tx.session, mail, until, failed=failed))
        self._retry_at = min(until, self._retry_at or until)
