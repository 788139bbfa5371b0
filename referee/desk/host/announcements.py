"""Announcements and the welcome text.

They wait in a table of their own, and go to the outbox only while more than half of the provider's quota is unused.
So however many members there are, the games keep the other half. In the outbox they have low priority.
"""

from datetime import datetime, timedelta

from sqlmodel import Session

from referee import limits
from referee.desk import long_text, mailer
from referee.desk.context import Context
from referee.desk.host import officers
from referee.desk.intake.commands import Rank, command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store import club, key_values, outbox, people
from referee.store.community import acts
from referee.store.community.acts import WELCOME, DueAnnouncement, HostAct
from referee.store.people import Person

AT_ONCE = 100  # mails composed in one transaction
TRY_AGAIN = timedelta(minutes=15)
_NEXT_TRY = "announcements tried again at"


def _wants(person: Person) -> bool:
    return not (person.stopped or person.blocked or person.bounced or person.no_announcements)


def announce(context: Context, text: str) -> str:
    """Send a text to the members and, where anyone may play, to all who have written."""
    if not text:
        raise MailRefused("host.no_text")
    session = context.tx.session
    club_members = [each for each in people.everyone(session) if each.member or each.proved]
    club_members = [each for each in club_members if context.config.admits(each) and each.address != context.sender]
    readers = list(filter(_wants, club_members))
    number = officers.log_act(context, "announce", long_text.checked(text, limits.MAX_ANNOUNCEMENT))
    session.add_all(DueAnnouncement(act=number, address=each.address) for each in readers)
    send_due(context)
    left_out, waiting = len(club_members) - len(readers), acts.count_due(session)
    return context.words("host.announced", text=text, readers=len(readers), left_out=left_out, waiting=waiting)


def call_back(context: Context) -> str:
    """Drop the announcements that have not gone to the outbox."""
    officers.log_act(context, "cancel announcements")
    return context.words("host.called_back", number=acts.drop_announcements(context.tx.session))


def welcome_text(context: Context) -> str:
    return key_values.get(context.tx.session, club.WELCOME_TEXT) or ""


def set_welcome(context: Context, text: str) -> str:
    officers.log_act(context, "welcome", long_text.checked(text, limits.MAX_ANNOUNCEMENT) or "off")
    key_values.put(context.tx.session, club.WELCOME_TEXT, text)
    return context.words("host.welcome_is", text=text)


def welcome(context: Context, new_members: list[str]) -> None:
    context.tx.lock(club.LANE)
    for address in new_members:
        context.tx.session.merge(DueAnnouncement(act=WELCOME, address=address))
    send_due(context)


def any_due(session: Session, now: datetime) -> bool:
    if not acts.first_due(session, 1):
        return False
    next_try = key_values.moment(session, _NEXT_TRY) or now
    return not now < next_try <= now + TRY_AGAIN  # a later time is from before the date went back


def _room(context: Context) -> int:
    """A limit by the minute only sets the pace, which the order of the outbox shares out."""
    session, now = context.tx.session, context.now
    sent, queued = [left for left, _ in outbox.departures(session)], outbox.count(session)
    rooms = [
        (most + 1) // 2 - queued - sum(abs(now - left) < period for left in sent)
        for period, most in context.config.quotas
        if period >= timedelta(hours=1)
    ]
    return max(0, min([AT_ONCE, *(room - len(context.unsent) for room in rooms)]))


def send_due(context: Context) -> None:
    session = context.tx.session
    if not acts.first_due(session, 1):
        return
    context.tx.lock(club.LANE)
    room = _room(context)
    for due in acts.first_due(session, room):
        session.delete(due)
        if _wants(context.person(due.address)):
            _send(context, due)
    key_values.put(session, _NEXT_TRY, context.now if room == AT_ONCE else context.now + TRY_AGAIN)


def _send(context: Context, due: DueAnnouncement) -> None:
    if act := context.tx.session.get(HostAct, due.act):
        text, subject = (
            context.words("host.announcement", text=act.about),
            context.words("host.subject", text=act.about),
        )
    elif context.person(due.address).member:
        text, subject = context.words("host.welcome", text=welcome_text(context)), context.words("host.welcome_subject")
    else:
        return
    mailer.write(context, due.address, "info", [text, context.words("host.opt_out")], subject=subject, low=True)


@command("announcements on", "()announcements?:? on", Rank.FIRST, everyday=True)
@command("announcements off", "(announcements?:? off|(?:no(?: more)?|stop) announcements)", Rank.FIRST, everyday=True)
def opt_out(request: Request, off: str) -> None:
    request.person.no_announcements = bool(off)
    request.reply.notice("host.opted", off=bool(off))
