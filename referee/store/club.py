"""Tables for the ladder, ratings, each player's record, open challenges and tournaments."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete
from sqlalchemy.orm import aliased
from sqlmodel import Field, Session, SQLModel, col, select

from referee.store import key_values
from referee.store.columns import Moment
from referee.store.games import PLAYING, GameRow, SeatRow
from referee.store.people import Person

LANE = "club"  # its lock guards all of these, and the names that people pick
IMPORTED = "members imported"
WELCOME_TEXT = "welcome text"


class LadderRow(SQLModel, table=True):
    __tablename__ = "ladder"

    id: int = Field(default=1, primary_key=True)
    book: str = "{}"  # a LadderState, as JSON
    due: datetime | None = Field(default=None, sa_type=Moment)


class Rating(SQLModel, table=True):
    __tablename__ = "rating"

    address: str = Field(primary_key=True)
    mean: float
    doubt: float
    won: int = 0
    lost: int = 0
    drawn: int = 0

    @property
    def games(self) -> int:
        return self.won + self.lost + self.drawn


class PlayerRecord(SQLModel, table=True):
    """A player's results with one scenario and nation. It names no opponent, so it can stay when one is forgotten."""

    __tablename__ = "record"

    address: str = Field(primary_key=True)
    scenario: str = Field(primary_key=True)
    nation: str = Field(primary_key=True)
    won: int = 0
    lost: int = 0
    drawn: int = 0


class Seek(SQLModel, table=True):
    __tablename__ = "seek"

    address: str = Field(primary_key=True)
    terms: str  # as he typed them
    about: str  # as the referee describes them
    until: datetime = Field(sa_type=Moment)
    game: str = ""  # the one that was opened when it was taken


class TournamentRow(SQLModel, table=True):
    __tablename__ = "tournament"

    id: str = Field(primary_key=True)
    name: str
    created: datetime = Field(sa_type=Moment)
    live: bool = True  # open or in play
    due: datetime | None = Field(default=None, sa_type=Moment, index=True)
    state: str = ""  # a Tournament, as JSON


class TournamentName(NamedTuple):
    id: str
    name: str
    live: bool


def ladder(session: Session) -> LadderRow:
    """Read afresh, since another worker may have written it before our lock was taken."""
    return session.get(LadderRow, 1, populate_existing=True) or LadderRow()


def ladder_is_due(session: Session, now: datetime) -> bool:
    return session.exec(select(LadderRow.id).where(col(LadderRow.due) <= now)).first() is not None


def tournament(session: Session, id_: str) -> TournamentRow | None:
    """Read afresh, like the ladder."""
    return session.get(TournamentRow, id_, populate_existing=True)


def tournament_names(session: Session) -> list[TournamentName]:
    """The oldest first, and those that are live last."""
    rows = select(TournamentRow.id, TournamentRow.name, TournamentRow.live)
    order = col(TournamentRow.live), col(TournamentRow.created), col(TournamentRow.id)
    return [TournamentName(*row) for row in session.exec(rows.order_by(*order))]


def tournaments_due(session: Session, now: datetime) -> Sequence[str]:
    return session.exec(select(TournamentRow.id).where(col(TournamentRow.due) <= now).order_by(TournamentRow.id)).all()


def any_tournament_due(session: Session, now: datetime) -> bool:
    return bool(tournaments_due(session, now))


def tournaments_holding(session: Session, text: str) -> list[str]:
    return list(session.exec(select(TournamentRow.id).where(col(TournamentRow.state).contains(text, autoescape=True))))


def ratings(session: Session) -> dict[str, Rating]:
    return {each.address: each for each in session.exec(select(Rating))}


def records(session: Session, address: str) -> Sequence[PlayerRecord]:
    return session.exec(select(PlayerRecord).where(PlayerRecord.address == address)).all()


def open_seeks(session: Session, now: datetime) -> Sequence[Seek]:
    waiting = select(Seek).where(Seek.game == "", col(Seek.until) > now)
    return session.exec(waiting.order_by(col(Seek.until), col(Seek.address))).all()


def opponents(session: Session, address: str) -> Sequence[Person]:
    """Everyone who has shared a game or a challenge with him."""
    his = aliased(SeatRow)
    shared = select(SeatRow.address).join(his, col(his.game) == SeatRow.game).where(his.address == address)
    return session.exec(select(Person).where(col(Person.address).in_(shared), Person.address != address)).all()


def have_played(session: Session, address: str, other: str) -> bool:
    """Whether the two have shared a game that began."""
    his = aliased(SeatRow)
    shared = select(SeatRow.game).join(his, col(his.game) == SeatRow.game)
    shared = shared.where(his.address == address, SeatRow.address == other)
    begun = (col(GameRow.phase) == PLAYING) | (col(GameRow.turn) > 0)
    return session.exec(select(GameRow.id).where(col(GameRow.id).in_(shared), begun).limit(1)).first() is not None


def was_imported(session: Session) -> bool:
    return bool(key_values.get(session, IMPORTED))


def erase(session: Session, table: type[Rating | PlayerRecord | Seek], address: str) -> None:
    session.exec(delete(table).where(col(table.address) == address))
