"""Who has written to the referee, what waits for his confirmation, and how often he has been answered."""

import re
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from datetime import datetime

from sqlalchemy import bindparam, delete, func, insert, update
from sqlmodel import Field, Session, SQLModel, col, select

from referee.store.columns import Moment, Sealed
from referee.store.inbox import Incoming
from referee.store.outbox import Departure, Outgoing
from referee.store.sent_mail import SentMail


class Person(SQLModel, table=True):
    __tablename__ = "person"

    address: str = Field(primary_key=True)
    name: str = ""
    named: bool = False  # he picked the name, so his mail's display name no longer counts
    proved: bool = False  # he has answered a mail of ours
    html: bool = True
    full_reports: bool = False
    stopped: bool = False
    blocked: bool = False
    member: bool = False
    deputy: bool = False  # of the host
    no_announcements: bool = False
    bounced: datetime | None = Field(default=None, sa_type=Moment)
    away_until: datetime | None = Field(default=None, sa_type=Moment)
    vacation_year: int = 0
    vacation_days: int = 0  # taken in that year

    @property
    def called(self) -> str:
        return self.name or self.address.partition("@")[0][:40]

    @property
    def shown(self) -> str:
        """His name for lists that others read. A display name may be, or hold, an address."""
        return re.sub(r"@[\w.-]*", "", self.called).strip() or "Player"


class Held(SQLModel, table=True):
    """A request that waits for a reply to its confirmation."""

    __tablename__ = "held"

    address: str = Field(primary_key=True)
    ticket: str = Field(primary_key=True)
    until: datetime = Field(sa_type=Moment, index=True)
    request: bytes = Field(sa_type=Sealed)


class RateCount(SQLModel, table=True):
    """A rate limit's counter, which expires. Its key is a keyed hash, so that it names nobody."""

    __tablename__ = "tally"

    key: bytes = Field(primary_key=True)
    count: int
    about: bytes  # what was counted last, hashed like the key
    until: datetime = Field(sa_type=Moment, index=True)


# Built once: these run for every mail.
_PERSON = select(Person).where(Person.address == bindparam("name"))
_TALLY = select(RateCount.count, RateCount.about, RateCount.until).where(col(RateCount.key) == bindparam("name"))
_ADD_TALLY, _SET_TALLY = insert(RateCount), update(RateCount).where(col(RateCount.key) == bindparam("name"))
_DROP_TALLIES = delete(RateCount).where(col(RateCount.key).in_(bindparam("keys")))


def look_up(session: Session, address: str) -> Person:
    """The person with this address, or a new row that is not stored."""
    unwritten = any(isinstance(row, Person) for row in (*session.new, *session.dirty, *session.deleted))
    with nullcontext() if unwritten else session.no_autoflush:  # or a game in hand would be written twice
        at_hand = session.identity_key(Person, address) in session.identity_map
        found = session.get(Person, address) if at_hand else session.exec(_PERSON, params={"name": address}).first()
        return found or Person(address=address)


def look_up_all(session: Session, addresses: Sequence[str]) -> Iterator[Person]:
    for first in range(0, len(addresses), 500):  # a statement takes only so many values
        yield from session.exec(select(Person).where(col(Person.address).in_(addresses[first : first + 500])))


def everyone(session: Session) -> Sequence[Person]:
    return session.exec(select(Person).order_by(Person.address)).all()


def named(session: Session) -> Sequence[Person]:
    return session.exec(select(Person).where(col(Person.named)).order_by(Person.address)).all()


def deputies(session: Session) -> Sequence[Person]:
    return session.exec(select(Person).where(col(Person.deputy)).order_by(Person.address)).all()


def count_proved(session: Session) -> int:
    return session.exec(select(func.count()).where(col(Person.proved))).one()


def held_under(session: Session, ticket: str) -> Sequence[Held]:
    return session.exec(select(Held).where(Held.ticket == ticket)).all()


def any_lapsed(session: Session, now: datetime) -> bool:
    return any(
        session.exec(select(table.until).where(col(table.until) <= now).limit(1)).first() for table in (Held, RateCount)
    )


def tally(session: Session, key: bytes) -> tuple[int, bytes, datetime] | None:
    """A counter's count, what it was last about, and when it expires."""
    row = session.connection().execute(_TALLY, {"name": key}).first()
    return (row[0], row[1], row[2]) if row else None


def put_tally(session: Session, key: bytes, count: int, about: bytes, until: datetime, *, new: bool) -> None:
    values = {"key" if new else "name": key, "count": count, "about": about, "until": until}
    session.connection().execute(_ADD_TALLY if new else _SET_TALLY, values)


def drop_tallies(session: Session, keys: Sequence[bytes]) -> None:
    session.connection().execute(_DROP_TALLIES, {"keys": keys})


def sweep(session: Session, now: datetime) -> None:
    for table in Held, RateCount:
        session.exec(delete(table).where(col(table.until) <= now))


def erase(session: Session, address: str) -> None:
    """Delete a person and his mail."""
    session.exec(delete(Person).where(col(Person.address) == address))
    session.exec(delete(Held).where(col(Held.address) == address))
    session.exec(delete(Incoming).where(col(Incoming.sender) == address))
    session.exec(delete(Outgoing).where(col(Outgoing.recipient) == address))
    session.exec(delete(SentMail).where(col(SentMail.recipient) == address))
    session.exec(delete(Departure).where(col(Departure.recipient) == address))
