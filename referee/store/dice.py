"""Tables for dice and sealed envelopes. A round is one sequence of dice or one set of envelopes, with its people.

The stored names call a round a circle.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import delete, or_
from sqlmodel import Field, Session, SQLModel, col, select

from referee.store.columns import Moment, Sealed, Serial


class RoundRow(SQLModel, table=True):
    __tablename__ = "circle"

    id: str = Field(primary_key=True)
    kind: str
    topic: bytes | None = Field(default=None, index=True)  # a keyed hash of people and title, while it takes more
    due: datetime | None = Field(default=None, sa_type=Moment, index=True)
    moved: datetime = Field(sa_type=Moment)
    count: int = 0  # of its entries
    state: bytes = Field(default=b"", sa_type=Sealed)


class RoundMember(SQLModel, table=True):
    __tablename__ = "circle_member"

    circle: str = Field(primary_key=True)
    address: str = Field(primary_key=True, index=True)


class RoundEntry(SQLModel, table=True):
    __tablename__ = "circle_entry"

    id: int = Field(default=None, primary_key=True, sa_type=Serial)
    circle: str = Field(index=True)
    number: int
    author: str = Field(index=True)  # empty for the opening of an envelope
    entry: bytes = Field(sa_type=Sealed)


class Consent(SQLModel, table=True):
    """Whether an address wants a sender's dice and envelopes. With no row, they count as invitations."""

    __tablename__ = "consent"

    address: str = Field(primary_key=True)
    sender: str = Field(primary_key=True)
    given: bool


def about(session: Session, topic: bytes) -> RoundRow | None:
    return session.exec(select(RoundRow).where(RoundRow.topic == topic)).first()


def running(session: Session) -> Sequence[RoundRow]:
    return session.exec(select(RoundRow).where(col(RoundRow.topic).is_not(None)).order_by(RoundRow.id)).all()


def due(session: Session, now: datetime) -> Sequence[RoundRow]:
    return session.exec(select(RoundRow).where(col(RoundRow.due) <= now).order_by(col(RoundRow.due), "id")).all()


def postpone(session: Session, due_by: datetime, delay: timedelta) -> None:
    for row in due(session, due_by):
        row.due = row.due and row.due + delay
        session.add(row)


def shared_by(session: Session, address: str, *kinds: str) -> Sequence[RoundRow]:
    """The latest first."""
    his = select(RoundMember.circle).where(RoundMember.address == address)
    found = select(RoundRow).where(col(RoundRow.id).in_(his), col(RoundRow.kind).in_(kinds))
    return session.exec(found.order_by(col(RoundRow.moved).desc(), RoundRow.id)).all()


def entries(session: Session, circle: str, first: int) -> Sequence[RoundEntry]:
    found = select(RoundEntry).where(RoundEntry.circle == circle, RoundEntry.number >= first)
    return session.exec(found.order_by(col(RoundEntry.number))).all()


def latest(session: Session, author: str, reader: str) -> tuple[str, str, int] | None:
    """The kind, circle and number of the author's last entry that named the reader."""
    his = select(RoundMember.circle).where(RoundMember.address == reader)
    found = select(RoundRow.kind, RoundRow.id, RoundEntry.number).where(
        RoundEntry.circle == RoundRow.id, RoundEntry.author == author, col(RoundRow.id).in_(his)
    )
    return session.exec(found.order_by(col(RoundEntry.id).desc()).limit(1)).first()


def erase(session: Session, circle: str) -> None:
    for table in RoundEntry, RoundMember:
        session.exec(delete(table).where(col(table.circle) == circle))
    session.exec(delete(RoundRow).where(col(RoundRow.id) == circle))


def erase_consents(session: Session, address: str) -> None:
    session.exec(delete(Consent).where(or_(col(Consent.address) == address, col(Consent.sender) == address)))
