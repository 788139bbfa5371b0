"""Games, their seats and their logs. Whatever could tell of a card is sealed; the rest is for finding them."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Index, bindparam, delete, func, insert, update
from sqlmodel import Field, Session, SQLModel, col, select

from referee.store.columns import Moment, Sealed

INVITED, PLAYING, OVER = "invited", "playing", "over"


class GameRow(SQLModel, table=True):
    __tablename__ = "game"

    id: str = Field(primary_key=True)
    phase: str = Field(default=INVITED, index=True)
    about: str  # the scenario and the nations
    turn: int = 0
    waiting: int | None = None  # the seat that the game waits for
    paused: bool = False
    moved: datetime = Field(sa_type=Moment)
    due: datetime | None = Field(default=None, sa_type=Moment, index=True)  # its next reminder, or its expiry
    state: bytes = Field(default=b"", sa_type=Sealed)


class SeatRow(SQLModel, table=True):
    __tablename__ = "seat"
    __table_args__ = (Index("ix_seat_address", "address", "live"),)

    game: str = Field(primary_key=True)
    number: int = Field(primary_key=True)
    address: str  # empty for the automatic player
    live: bool = True
    state: bytes = Field(default=b"", sa_type=Sealed)


class LogPage(SQLModel, table=True):
    """Entries that were added to a log together."""

    __tablename__ = "page"

    game: str = Field(primary_key=True)
    first: int = Field(primary_key=True)
    played: bool  # they come from the table, not from the desk
    turn: int  # at the last of them
    entries: bytes = Field(sa_type=Sealed)


class ReadPage(NamedTuple):
    """A LogPage as it is read. Pages never change, so the session need not keep track of them."""

    first: int
    played: bool
    entries: bytes


class Copy(SQLModel, table=True):
    """The words of a recent mail to a seat, by which a quote of it is known. A later mail takes the slot over."""

    __tablename__ = "recent_mail"

    game: str = Field(primary_key=True)
    seat: int = Field(primary_key=True)
    slot: int = Field(primary_key=True)
    words: bytes = Field(sa_type=Sealed)


# Built once: these run for every mail.
_GAME = select(GameRow).where(GameRow.id == bindparam("name"))
_SEATS = select(SeatRow).where(SeatRow.game == bindparam("name")).order_by(col(SeatRow.number))
_PAGES = (
    select(LogPage.first, LogPage.played, LogPage.entries)
    .where(LogPage.game == bindparam("name"), LogPage.first >= bindparam("entry"), LogPage.turn >= bindparam("since"))
    .order_by(col(LogPage.first))
)
_ADD_PAGE = insert(LogPage)
_REPLACE_COPY = update(Copy).where(
    col(Copy.game) == bindparam("name"), col(Copy.seat) == bindparam("whose"), col(Copy.slot) == bindparam("place")
)


def find(session: Session, game: str) -> GameRow | None:
    """As `session.get`, which would build its query anew each time."""
    if session.identity_key(GameRow, game) in session.identity_map:
        return session.get(GameRow, game)
    return session.exec(_GAME, params={"name": game}).first()


def seats(session: Session, game: str) -> Sequence[SeatRow]:
    return session.exec(_SEATS, params={"name": game}).all()


def seats_of(session: Session, address: str, *, live_only: bool = True) -> Sequence[SeatRow]:
    his = select(SeatRow).where(SeatRow.address == address).order_by(col(SeatRow.game))
    return session.exec(his.where(col(SeatRow.live)) if live_only else his).all()


def pages(session: Session, game: str, first: int = 0, turn: int = 0) -> Sequence[ReadPage]:
    return [
        ReadPage(*row) for row in session.connection().execute(_PAGES, {"name": game, "entry": first, "since": turn})
    ]


def add_page(session: Session, game: str, first: int, entries: bytes, *, played: bool, turn: int) -> None:
    page = {"game": game, "first": first, "played": played, "turn": turn, "entries": entries}
    session.connection().execute(_ADD_PAGE, page)


def log_size(session: Session, game: str) -> int:
    return session.exec(select(func.sum(func.length(LogPage.entries))).where(LogPage.game == game)).one() or 0


def keep_copy(session: Session, game: str, seat: int, slot: int, words: bytes) -> None:
    connection = session.connection()
    if not connection.execute(_REPLACE_COPY, {"name": game, "whose": seat, "place": slot, "words": words}).rowcount:
        connection.execute(insert(Copy), {"game": game, "seat": seat, "slot": slot, "words": words})


def copies(session: Session, game: str, seat: int) -> Sequence[Copy]:
    return session.exec(
        select(Copy).where(Copy.game == game, Copy.seat == seat).execution_options(populate_existing=True)
    ).all()


def due(session: Session, now: datetime) -> Sequence[str]:
    return session.exec(select(GameRow.id).where(col(GameRow.due) <= now)).all()


def in_phases(session: Session, *phases: str) -> Sequence[GameRow]:
    return session.exec(select(GameRow).where(col(GameRow.phase).in_(phases)).order_by(col(GameRow.moved))).all()


def paused(session: Session) -> Sequence[str]:
    return session.exec(select(GameRow.id).where(col(GameRow.paused)).order_by(col(GameRow.id))).all()


def count_by_phase(session: Session) -> dict[str, int]:
    return dict(session.exec(select(GameRow.phase, func.count()).group_by(GameRow.phase)).all())


def erase(session: Session, game: str) -> None:
    for table in SeatRow, LogPage, Copy:
        session.exec(delete(table).where(col(table.game) == game))
    session.exec(delete(GameRow).where(col(GameRow.id) == game))
