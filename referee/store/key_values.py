"""A table of single named values, such as when the referee was set up. Nothing secret goes here."""

from datetime import datetime

from sqlalchemy import bindparam
from sqlmodel import Field, Session, SQLModel, select

BEGAN = "began"  # mail from before this is not ours
RING_KEY = "ring key"  # the newest key that the database may need
GAMES_LOST = "games lost"  # games begun after this time may have been lost in a restore
DIGEST = "digest"  # when the last was due
WEEKLY_DIGEST = "weekly digest"  # set if it is to come even with nothing to report
RESTORED = "restored"  # when the backup was taken; present until the referee has caught up


class KeyValue(SQLModel, table=True):
    __tablename__ = "fact"

    name: str = Field(primary_key=True)
    value: str


_VALUE = select(KeyValue.value).where(KeyValue.name == bindparam("name"))


def get(session: Session, name: str) -> str | None:
    return session.connection().scalar(_VALUE, {"name": name})


def put(session: Session, name: str, value: str | datetime) -> None:
    session.merge(KeyValue(name=name, value=value if isinstance(value, str) else value.isoformat()))
    session.flush()  # `get` does not


def moment(session: Session, name: str) -> datetime | None:
    value = get(session, name)
    return datetime.fromisoformat(value) if value else None


def drop(session: Session, name: str) -> None:
    if row := session.get(KeyValue, name):
        session.delete(row)
        session.flush()
