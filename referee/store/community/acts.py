"""The log of what the host and his deputies have done, and the announcements that have yet to be sent."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import delete, func, update
from sqlmodel import Field, Session, SQLModel, col, select

from referee.store.columns import Moment

WELCOME = 0  # in place of an act's number


class HostAct(SQLModel, table=True):
    __tablename__ = "host_act"

    number: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    done: datetime = Field(sa_type=Moment)
    officer: str  # his address; empty for the shell
    what: str  # the command's words
    about: str = ""  # a game's id, a figure, or an announcement's text
    address: str = ""  # of the person to whom it was done


class DueAnnouncement(SQLModel, table=True):
    __tablename__ = "due_announcement"

    act: int = Field(primary_key=True)
    address: str = Field(primary_key=True)


def next_number(session: Session) -> int:
    return (session.exec(select(func.max(HostAct.number))).one() or 0) + 1


def latest(session: Session, most: int) -> Sequence[HostAct]:
    return session.exec(select(HostAct).order_by(col(HostAct.number).desc()).limit(most)).all()


def first_due(session: Session, most: int) -> Sequence[DueAnnouncement]:
    in_order = select(DueAnnouncement).order_by(col(DueAnnouncement.act), col(DueAnnouncement.address))
    return session.exec(in_order.limit(most)).all()


def count_due(session: Session) -> int:
    return session.exec(select(func.count()).select_from(DueAnnouncement)).one()


def drop_announcements(session: Session) -> int:
    """Drop all that is due but welcomes. Returns how many mails that was."""
    return session.exec(delete(DueAnnouncement).where(col(DueAnnouncement.act) != WELCOME)).rowcount


def rename(session: Session, old: str, new: str) -> None:
    """Put another address, or a word for someone who is forgotten, in the place of one."""
    session.exec(update(HostAct).where(col(HostAct.officer) == old).values(officer=new))
    session.exec(update(HostAct).where(col(HostAct.address) == old).values(address=new))


def due_to(session: Session, address: str) -> Sequence[DueAnnouncement]:
    return session.exec(select(DueAnnouncement).where(DueAnnouncement.address == address)).all()
