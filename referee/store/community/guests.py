"""People's parts in a game other than holding a seat, and the notes that are kept for its replay."""

from collections.abc import Sequence
from enum import StrEnum

from sqlalchemy import bindparam, delete, update
from sqlmodel import Field, Session, SQLModel, col, select

from referee.store.columns import Sealed


class GuestRole(StrEnum):
    """The values are stored."""

    ASKS_TO_WATCH = "asks to watch"
    WATCHER = "watcher"
    COMMENTATOR = "commentator"
    ASKED_TO_SUBSTITUTE = "asked to substitute"
    FORMER_PLAYER = "former player"
    ALLOWS_PUBLISHING = "allows publishing"


class Guest(SQLModel, table=True):
    __tablename__ = "guest"

    game: str = Field(primary_key=True)
    role: str = Field(primary_key=True)
    address: str = Field(primary_key=True, index=True)
    seat: int | None = None  # that a former player held


class ReplayNoteRow(SQLModel, table=True):
    __tablename__ = "replay_note"

    game: str = Field(primary_key=True)
    number: int = Field(primary_key=True)
    address: str = Field(index=True)
    seat: int | None = None  # None for a commentator
    turn: int
    text: bytes = Field(sa_type=Sealed)


# Built once: it runs for every turn.
_ADDRESSES = (
    select(Guest.address)
    .where(Guest.game == bindparam("name"), Guest.role == bindparam("part"))
    .order_by(Guest.address)
)


def of_game(session: Session, game: str, role: GuestRole) -> Sequence[Guest]:
    return session.exec(select(Guest).where(Guest.game == game, Guest.role == role).order_by(Guest.address)).all()


def addresses(session: Session, game: str, role: GuestRole) -> list[str]:
    return list(session.connection().scalars(_ADDRESSES, {"name": game, "part": role.value}))


def of_person(session: Session, address: str, *roles: GuestRole) -> Sequence[Guest]:
    his = select(Guest).where(Guest.address == address, col(Guest.role).in_(roles or list(GuestRole)))
    return session.exec(his.order_by(Guest.game)).all()


def games_with(session: Session, role: GuestRole) -> Sequence[str]:
    return session.exec(select(Guest.game).where(Guest.role == role).distinct().order_by(Guest.game)).all()


def add(session: Session, game: str, role: GuestRole, address: str, seat: int | None = None) -> None:
    session.merge(Guest(game=game, role=role.value, address=address, seat=seat))
    session.flush()  # `addresses` does not


def remove(session: Session, game: str, *roles: GuestRole, address: str = "") -> None:
    """End these roles, for one person or for all."""
    rows = delete(Guest).where(col(Guest.game) == game, col(Guest.role).in_(roles))
    session.exec(rows.where(col(Guest.address) == address) if address else rows)


def notes(session: Session, game: str) -> Sequence[ReplayNoteRow]:
    in_order = select(ReplayNoteRow).order_by(col(ReplayNoteRow.turn), col(ReplayNoteRow.number))
    return session.exec(in_order.where(ReplayNoteRow.game == game)).all()


def change_address(session: Session, old: str, new: str) -> None:
    for each in of_person(session, old):
        add(session, each.game, GuestRole(each.role), new, each.seat)
        session.delete(each)
    session.flush()
    session.exec(update(ReplayNoteRow).where(col(ReplayNoteRow.address) == old).values(address=new))


def erase_person(session: Session, address: str) -> None:
    for table in Guest, ReplayNoteRow:
        session.exec(delete(table).where(col(table.address) == address))


def erase_game(session: Session, game: str) -> None:
    for table in Guest, ReplayNoteRow:
        session.exec(delete(table).where(col(table.game) == game))
