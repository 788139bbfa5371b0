"""Mail that did not arrive through no fault of its recipient. It is kept, and his clock waits for it."""

import logging
from datetime import datetime, timedelta

from referee.daemon.runtime import Runtime
from referee.mail import simplify
from referee.mail.message import Letter
from referee.mail.refusals import Cause
from referee.store import outbox, sent_mail
from referee.store.database import Tx
from referee.store.outbox import Outgoing
from referee.store.sent_mail import SentMail

log = logging.getLogger(__name__)

FIRST_RESEND, LONGEST_RESEND = timedelta(minutes=15), timedelta(hours=6)
GIVE_UP = timedelta(days=30)  # a player can forge a bounce, so none may stop his clock for ever


def take_back(runtime: Runtime, tx: Tx, bounce: Letter, arrived: datetime) -> bool:
    """Plan to send a bounced mail again. False if the bounce is the recipient's, or its mail is no longer kept."""
    if not bounce.bounced or bounce.bounce_cause is Cause.RECIPIENT:
        return False
    sendings = sent_mail.sendings(tx.session, tx.keys, bounce.bounced)
    if not sendings or arrived - sendings[0].left > GIVE_UP:
        return False
    mail = sendings[-1]
    if mail.cause:  # a second report on the same sending
        return True
    raw = sent_mail.read(tx.keys, mail)
    if bounce.bounce_cause is Cause.CONTENT and not simplify.next_form(raw):
        return False
    mail.cause = bounce.bounce_cause.value
    mail.tag = runtime.desk.delayed(tx, mail.lane, mail.recipient, arrived, mail.left) or mail.tag
    runtime.mails.labels("returned").inc()
    if bounce.bounce_cause is Cause.CONTENT:
        send_simpler(runtime, tx, mail, raw)
    else:
        mail.resend_at = arrived + min(FIRST_RESEND * 2 ** min(len(sendings) - 1, 20), LONGEST_RESEND)
        tx.wake_sender()
    return True


def resend_due(tx: Tx, now: datetime) -> tuple[str, datetime] | None:
    """Queue the bounced mail that has waited long enough. Of the rest, returns the next one's cause and time."""
    waiting = []
    for mail in sent_mail.to_resend(tx.session):
        if mail.resend_at and mail.resend_at > now:
            waiting.append((mail.resend_at, mail.cause))
        else:
            tx.queue(mail.recipient, sent_mail.read(tx.keys, mail), tag=mail.tag, low=mail.low, lane=mail.lane)
            mail.resend_at = None
    return min(waiting)[::-1] if waiting else None


def send_simpler(runtime: Runtime, tx: Tx, mail: Outgoing | SentMail, raw: bytes) -> None:
    """Replace a mail that was blocked for its content, in its place in line if it still has one."""
    form = simplify.next_form(raw)
    log.warning("A mail to %s was blocked for its content. Its next form: %s.", mail.recipient, form or "none")
    if mail.recipient != runtime.settings.host_address:
        runtime.tell_host(tx, "blocked", timedelta(days=1), recipient=mail.recipient)
    if form is None:
        if isinstance(mail, Outgoing):
            outbox.remove(tx.session, mail)
        return
    simpler = simplify.simplified(raw, form, runtime.templates.render("host/simplified.txt", form=form).strip())
    if isinstance(mail, Outgoing):
        tag = mail.tag if form == simplify.TEXT_ONLY else ""  # a notice in place of his report starts no clock
        outbox.change(tx.session, mail.id, tag=tag, raw=tx.keys.seal(simpler, "outgoing", mail.recipient))
    else:  # after a bounce it does, since he may have forged that
        tx.queue(mail.recipient, simpler, tag=mail.tag, low=mail.low, lane=mail.lane)


async def stop_clocks(runtime: Runtime, now: datetime, recipient: str | None = None) -> None:
    """Stop the clock of whoever has mail stuck in the outbox, since it may be the refusal of his move."""
    for number, lane, address in await runtime.write(lambda tx: outbox.last_of_lanes(tx.session, recipient)):

        def stop(tx: Tx, number: int = number, lane: str = lane, address: str = address) -> None:
            if tag := runtime.desk.delayed(tx, lane, address, now, None):
                outbox.change(tx.session, number, tag=tag)

        await runtime.write(stop, lane)
