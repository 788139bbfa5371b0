"""When the referee was down or cut off from its mailbox, so that no player's clock pays for it."""

from datetime import datetime, timedelta

from sqlalchemy import bindparam
from sqlmodel import Field, Session, SQLModel, col, select

from referee.store import key_values
from referee.store.columns import Moment
from referee.store.database import Tx

GRACE = timedelta(minutes=3)  # a shorter silence is only the wait between two looks at the mailbox
IN_TOUCH = "in touch"


class Outage(SQLModel, table=True):
    __tablename__ = "outage"

    began: datetime = Field(primary_key=True, sa_type=Moment)
    ended: datetime = Field(sa_type=Moment, index=True)


_OVERLAPPING = select(Outage.began, Outage.ended).where(
    col(Outage.ended) > bindparam("start"), col(Outage.began) < bindparam("end")
)


def note_in_touch(session: Session, now: datetime) -> None:
    last = key_values.moment(session, IN_TOUCH)
    if last and now <= last:
        return
    if last and now - last > GRACE:
        session.add(Outage(began=last, ended=now))
    key_values.put(session, IN_TOUCH, now)


def downtime(tx: Tx, start: datetime, end: datetime) -> timedelta:
    """How much of the time from `start` to `end` was lost, counting an outage that has not ended."""
    spans = list(tx.session.exec(_OVERLAPPING, params={"start": start, "end": end}))
    last = key_values.moment(tx.session, IN_TOUCH)
    if last and end - last > GRACE:
        spans.append((last, end))
    lost = (min(ended, end) - max(began, start) for began, ended in spans)
    return sum((span for span in lost if span > timedelta()), timedelta())
