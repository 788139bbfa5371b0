"""Mail waiting to leave, as final bytes.

Each mail has a place in line: the time it was queued, or a minute behind the recipient's last, whichever
is later. So a long queue for one player does not delay another's first mail. Mail that is put off leaves
the line, and the next to send is always at the front of one index, however much is waiting.
"""

from datetime import UTC, datetime, timedelta

from sqlalchemy import Index, bindparam, delete, exists, func, insert, update
from sqlalchemy.orm import aliased
from sqlmodel import Field, Session, SQLModel, col, select

from referee.store.columns import Moment, Sealed, Serial

SPACING = timedelta(minutes=1)


class Outgoing(SQLModel, table=True):
    __tablename__ = "outgoing"
    __table_args__ = (
        Index("ix_outgoing_line", "put_off", "low", "place", "id"),
        Index("ix_outgoing_recipient", "recipient", "id"),
        {"sqlite_autoincrement": True},
    )

    id: int = Field(default=None, primary_key=True, sa_type=Serial)
    recipient: str
    lane: str
    tag: str
    low: bool
    place: datetime = Field(sa_type=Moment)
    put_off: bool = False
    retry_at: datetime | None = Field(default=None, sa_type=Moment, index=True)
    attempts: int = 0
    raw: bytes = Field(sa_type=Sealed)


class Departure(SQLModel, table=True):
    """A mail that counts against the sending quota."""

    __tablename__ = "departure"

    id: int = Field(default=None, primary_key=True, sa_type=Serial)
    left: datetime = Field(sa_type=Moment, index=True)
    recipient: str


# Built once: these run for every mail.
_earlier = aliased(Outgoing)
_LAST = (
    select(Outgoing.place, Outgoing.low, Outgoing.retry_at)
    .where(col(Outgoing.recipient) == bindparam("recipient"))
    .order_by(col(Outgoing.id).desc())
    .limit(1)
)
_FIRST = (
    select(Outgoing)
    .where(~col(Outgoing.put_off))
    .where(~exists().where(col(_earlier.recipient) == Outgoing.recipient, col(_earlier.id) < Outgoing.id))
    .order_by(col(Outgoing.low), col(Outgoing.place), col(Outgoing.id))
    .limit(1)
)
_INSERT = insert(Outgoing)
_DELETE = delete(Outgoing).where(col(Outgoing.id) == bindparam("number"))


def add(session: Session, recipient: str, sealed: bytes, *, lane: str, tag: str, low: bool) -> None:
    connection, place, retry_at = session.connection(), datetime.now(UTC), None
    if last := connection.execute(_LAST, {"recipient": recipient}).first():
        place, retry_at = max(place, last.place + SPACING), last.retry_at
        if last.low and not low:  # it cannot overtake his solo mail, so that must not hold it back
            connection.execute(update(Outgoing).where(col(Outgoing.recipient) == recipient).values(low=False))
    mail = {"recipient": recipient, "lane": lane, "tag": tag, "low": low, "raw": sealed, "place": place}
    connection.execute(_INSERT, {**mail, "retry_at": retry_at, "put_off": retry_at is not None})


def first(session: Session) -> Outgoing | None:
    return session.exec(_FIRST).first()


def remove(session: Session, mail: Outgoing) -> bool:
    """False if it had gone already."""
    return bool(session.connection().execute(_DELETE, {"number": mail.id}).rowcount)


def put_off(session: Session, mail: Outgoing, until: datetime, *, failed: bool) -> None:
    """Hold back this mail, and with it all else for its recipient."""
    his = update(Outgoing).where(col(Outgoing.recipient) == mail.recipient)
    session.connection().execute(his.values(put_off=True, retry_at=until))
    if failed:
        session.connection().execute(his.where(col(Outgoing.id) == mail.id).values(attempts=mail.attempts + 1))


def change(session: Session, number: int, **values: str | bytes) -> None:
    session.connection().execute(update(Outgoing).where(col(Outgoing.id) == number).values(**values))


def last_of_lanes(session: Session, recipient: str | None) -> list[tuple[int, str, str]]:
    """The id, lane and recipient of the newest mail that each recipient, or just this one, has in each lane."""
    newest = select(func.max(Outgoing.id), Outgoing.lane, Outgoing.recipient)
    newest = newest.where(Outgoing.recipient == recipient) if recipient else newest
    return list(session.exec(newest.group_by(Outgoing.lane, Outgoing.recipient)))


def holds(session: Session, number: int) -> bool:
    return session.exec(select(Outgoing.id).where(Outgoing.id == number)).first() is not None


def bring_back(session: Session, now: datetime) -> datetime | None:
    """Return to the line what has waited long enough. Says when the next will have."""
    due = update(Outgoing).where(col(Outgoing.retry_at) <= now)
    session.connection().execute(due.values(put_off=False, retry_at=None))
    return session.exec(select(func.min(Outgoing.retry_at))).one()


def count(session: Session) -> int:
    return session.exec(select(func.count()).select_from(Outgoing)).one()


def by_recipient(session: Session) -> list[tuple[str, int, int, datetime | None]]:
    """Each recipient with his number of mails, failed attempts and the time of the next."""
    columns = Outgoing.recipient, func.count(), func.max(Outgoing.attempts), func.max(Outgoing.retry_at)
    return list(session.exec(select(*columns).group_by(Outgoing.recipient).order_by(Outgoing.recipient)))


def note_departure(session: Session, departure: Departure, keep: timedelta) -> None:
    session.connection().execute(delete(Departure).where(col(Departure.left) <= departure.left - keep))
    session.add(departure)


def departures(session: Session) -> list[tuple[datetime, str]]:
    return list(session.exec(select(Departure.left, Departure.recipient).order_by(col(Departure.left))))
