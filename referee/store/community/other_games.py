"""Ratings, reported results and calls for opponents, in games that the referee does not run.

A game's `title` is as people wrote it. Its `game` is the same without case, accents or punctuation.
"""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import delete, or_
from sqlmodel import Field, Session, SQLModel, col, select

from referee.store.columns import Moment


class OtherRating(SQLModel, table=True):
    __tablename__ = "other_rating"

    game: str = Field(primary_key=True)
    address: str = Field(primary_key=True)
    title: str
    mean: float
    doubt: float
    won: int = 0
    lost: int = 0
    drawn: int = 0

    @property
    def games(self) -> int:
        return self.won + self.lost + self.drawn


class ReportedResult(SQLModel, table=True):
    """It waits for the opponent's confirmation."""

    __tablename__ = "reported_result"

    id: str = Field(primary_key=True)
    title: str
    reporter: str
    opponent: str
    outcome: str  # for the reporter: won, lost or drawn
    until: datetime = Field(sa_type=Moment)


class OpponentWanted(SQLModel, table=True):
    __tablename__ = "opponent_wanted"

    game: str = Field(primary_key=True)
    address: str = Field(primary_key=True)
    title: str
    note: str
    until: datetime = Field(sa_type=Moment)


def ratings(session: Session, *, game: str = "", address: str = "") -> Sequence[OtherRating]:
    rows = select(OtherRating).order_by(OtherRating.game, OtherRating.address)
    rows = rows.where(OtherRating.game == game) if game else rows
    return session.exec(rows.where(OtherRating.address == address) if address else rows).all()


def reported(session: Session, address: str) -> Sequence[ReportedResult]:
    """By him, or for him to confirm."""
    his = or_(col(ReportedResult.reporter) == address, col(ReportedResult.opponent) == address)
    return session.exec(select(ReportedResult).where(his).order_by(ReportedResult.id)).all()


def wanted(session: Session, *, address: str = "") -> Sequence[OpponentWanted]:
    rows = select(OpponentWanted).order_by(OpponentWanted.game, col(OpponentWanted.until), OpponentWanted.address)
    return session.exec(rows.where(OpponentWanted.address == address) if address else rows).all()


def sweep(session: Session, now: datetime) -> None:
    for table in ReportedResult, OpponentWanted:
        session.exec(delete(table).where(col(table.until) <= now))
