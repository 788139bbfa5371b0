"""When the referee was down or cut off from its mailbox, so that no player's clock pays for it.

A system date that jumps ahead looks like downtime, and is treated as such. `note_date` sees to one that jumps back.
"""

from datetime import datetime, timedelta

from sqlalchemy import bindparam, delete, update
from sqlmodel import Field, Session, SQLModel, col, select

from referee.store import dice, key_values
from referee.store.columns import Moment
from referee.store.database import Tx
from referee.store.outbox import Departure, Outgoing
from referee.store.people import Person, RateCount
from referee.store.sent_mail import SentMail

GRACE = timedelta(minutes=3)  # a shorter silence is only the wait between two looks at the mailbox
IN_TOUCH = "in touch"
WENT_BACK = "date went back"  # present until the desk has set its games' times anew
WENT_BACK_FROM = "date went back from"
JUMPED = "date jumped by"  # in seconds: the sum of all jumps, ahead and back
JUMP = timedelta(days=1)  # the ladder's months take no notice of less
UNLIKELY = timedelta(days=180)  # nobody is away for longer
SUSPECT = timedelta(days=27)  # a longer silence may be a wrong month or year
DOUBTED_FOR = timedelta(days=7)


class Outage(SQLModel, table=True):
    __tablename__ = "outage"

    began: datetime = Field(primary_key=True, sa_type=Moment)
    ended: datetime = Field(sa_type=Moment, index=True)


_OVERLAPPING = select(Outage.began, Outage.ended).where(
    col(Outage.ended) > bindparam("start"), col(Outage.began) < bindparam("end")
)


def note_date(session: Session, now: datetime) -> bool:
    """If the date has gone back, take what was stored with a later one out of the future. Returns whether it had."""
    last = key_values.moment(session, IN_TOUCH)
    if not last or last - now <= GRACE:
        return False
    if session.exec(_OVERLAPPING, params={"start": now, "end": now}).first():  # so the later date was the wrong one
        session.exec(update(Person).where(col(Person.away_until) > now + UNLIKELY).values(away_until=None))
    session.exec(update(Person).where(col(Person.bounced) > now).values(bounced=now))
    session.exec(delete(Outage).where(col(Outage.began) >= now))
    session.exec(update(Outage).where(col(Outage.ended) > now).values(ended=now))
    session.exec(delete(RateCount))
    session.exec(delete(Departure).where(col(Departure.left) > now))
    session.exec(update(Outgoing).where(col(Outgoing.place) > now).values(place=now))
    session.exec(update(Outgoing).where(col(Outgoing.retry_at) > now).values(retry_at=now))
    session.exec(update(SentMail).where(col(SentMail.resend_at) > now).values(resend_at=now))
    if (key_values.moment(session, key_values.BEGAN) or now) > now:
        key_values.put(session, key_values.BEGAN, now - DOUBTED_FOR)
    _add_jump(session, now - last)
    for name, value in (IN_TOUCH, now), (WENT_BACK, now), (WENT_BACK_FROM, last):
        key_values.put(session, name, value)
    return True


def date_in_doubt(session: Session, now: datetime) -> bool:
    """Whether the date has lately jumped far ahead, and not just back to where it was."""
    lately = list(session.exec(_OVERLAPPING, params={"start": now - DOUBTED_FOR, "end": now}))
    lately.append((key_values.moment(session, IN_TOUCH) or now, now))  # mail is handled before the gap is noted
    jumps = [ended for began, ended in lately if ended - began > SUSPECT]
    before = key_values.moment(session, WENT_BACK_FROM) if jumps else None
    return any(not before or abs(ended - before) > SUSPECT for ended in jumps)


def _add_jump(session: Session, jump: timedelta) -> None:
    if abs(jump) > JUMP:
        key_values.put(session, JUMPED, str(int(key_values.get(session, JUMPED) or 0) + int(jump.total_seconds())))


def jumped(session: Session, now: datetime) -> int:
    """The seconds by which the date has ever jumped, ahead less back. A long outage counts, even before it ends."""
    gap = now - (key_values.moment(session, IN_TOUCH) or now)
    return int(key_values.get(session, JUMPED) or 0) + (int(gap.total_seconds()) if gap > JUMP else 0)


def note_in_touch(session: Session, now: datetime) -> None:
    last = key_values.moment(session, IN_TOUCH)
    if last and now <= last:
        return
    if last and now - last > GRACE:
        session.add(Outage(began=last, ended=now))
        _add_jump(session, now - last)
        if (before := key_values.moment(session, WENT_BACK_FROM)) and last < before - JUMP < now:
            dice.postpone(session, before - JUMP, now - last)  # sealed while the date was wrongly in the past
    key_values.put(session, IN_TOUCH, now)


def downtime(tx: Tx, start: datetime, end: datetime) -> timedelta:
    """How much of the time from `start` to `end` was lost, counting an outage that has not ended."""
    found = tx.session.connection().execute(_OVERLAPPING, {"start": start, "end": end})
    spans = [(began, ended) for began, ended in found]
    last = key_values.moment(tx.session, IN_TOUCH)
    if last and end - last > GRACE:
        spans.append((last, end))
    lost = (min(ended, end) - max(began, start) for began, ended in spans)
    return sum((span for span in lost if span > timedelta()), timedelta())
