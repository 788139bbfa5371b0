"""Mail that has been fetched but not yet handled, and how far the mailbox has been read."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import BigInteger, Index, bindparam, delete, func, insert, update
from sqlmodel import Field, Session, SQLModel, col, select

from referee.store.columns import Moment, Sealed, Serial
from referee.store.database import Tx


class Incoming(SQLModel, table=True):
    """A fetched mail. Ids follow the order of arrival. The row goes when the mail has been handled."""

    __tablename__ = "incoming"
    __table_args__ = (
        Index("ix_incoming_line", "aside", "id"),
        Index("ix_incoming_lane", "lane", "aside", "id"),
        {"sqlite_autoincrement": True},
    )

    id: int = Field(default=None, primary_key=True, sa_type=Serial)
    lane: str
    sender: str
    arrived: datetime = Field(sa_type=Moment)
    size: int = Field(sa_type=BigInteger)  # on the server; of an oversized mail, `raw` holds only the headers
    attempts: int = 0
    aside: bool = False
    fault: str = ""  # why it was set aside: an exception's type and place, never its message
    raw: bytes = Field(sa_type=Sealed)


class Seen(SQLModel, table=True):
    """The digest of a handled mail, kept so that none counts twice. It is keyed, so that no text can be guessed."""

    __tablename__ = "seen"

    digest: bytes = Field(primary_key=True)


class Cursor(SQLModel, table=True):
    __tablename__ = "cursor"

    folder: str = Field(primary_key=True)
    validity: int = Field(sa_type=BigInteger)
    uid: int = Field(sa_type=BigInteger)  # the last that was looked at


class Unfiled(SQLModel, table=True):
    """A fetched mail that has still to be moved to the folder of handled mail."""

    __tablename__ = "unfiled"

    id: int = Field(default=None, primary_key=True, sa_type=Serial)
    folder: str
    validity: int = Field(sa_type=BigInteger)
    uid: int = Field(sa_type=BigInteger)


# Built once: these run for every mail.
_WAITING = select(Incoming.id, Incoming.lane).where(~col(Incoming.aside)).order_by(col(Incoming.id)).limit(64)
_HEAD = (
    select(Incoming)
    .where(col(Incoming.lane) == bindparam("lane"), ~col(Incoming.aside))
    .order_by(col(Incoming.id))
    .limit(1)
)
_SEEN = select(Seen.digest).where(col(Seen.digest) == bindparam("digest"))
_ADVANCE = update(Cursor).where(col(Cursor.folder) == bindparam("name"))
_SEE, _ADD, _UNFILED = insert(Seen), insert(Incoming), insert(Unfiled)
_DELETE = delete(Incoming).where(col(Incoming.id) == bindparam("number"))


def add(tx: Tx, raw: bytes, *, lane: str, sender: str, arrived: datetime, size: int) -> None:
    mail = {"lane": lane, "sender": sender, "arrived": arrived, "size": size}
    tx.session.connection().execute(_ADD, {**mail, "raw": tx.keys.seal(raw, "incoming", lane)})


def _digest(tx: Tx, fingerprint: str) -> dict[str, bytes]:
    return {"digest": tx.keys.derive("seen", fingerprint)[:20]}


def was_seen(tx: Tx, fingerprint: str) -> bool:
    return bool(tx.session.connection().scalar(_SEEN, _digest(tx, fingerprint)))


def first_sight(tx: Tx, fingerprint: str) -> bool:
    """True once for each fingerprint."""
    connection, seen = tx.session.connection(), _digest(tx, fingerprint)
    if connection.scalar(_SEEN, seen):
        return False
    connection.execute(_SEE, seen)
    return True


def read(tx: Tx, mail: Incoming) -> bytes:
    return tx.keys.open(mail.raw, "incoming", mail.lane)


def waiting(session: Session, without: Sequence[int] = ()) -> Sequence[tuple[int, str]]:
    """The ids and lanes at the front of the line."""
    return session.exec(_WAITING.where(col(Incoming.id).not_in(without)) if without else _WAITING).all()


def head(session: Session, lane: str) -> Incoming | None:
    return session.exec(_HEAD, params={"lane": lane}).first()


def remove(session: Session, mail: Incoming) -> None:
    session.connection().execute(_DELETE, {"number": mail.id})


def newest(session: Session) -> int:
    return session.exec(select(func.max(Incoming.id))).one() or 0


def count(session: Session, *, aside: bool) -> int:
    return session.exec(select(func.count()).where(col(Incoming.aside) == aside)).one()


def set_aside(session: Session) -> Sequence[tuple[int, datetime, str, str]]:
    """The id, time, sender and fault of each mail that was set aside."""
    listed = select(Incoming.id, Incoming.arrived, Incoming.sender, Incoming.fault)
    return session.exec(listed.where(col(Incoming.aside)).order_by(col(Incoming.id))).all()


def release(tx: Tx, number: int, *, discard: bool = False) -> bool:
    """Put a mail that was set aside back in line, or drop it. False if there is no such mail."""
    mail = tx.session.get(Incoming, number)
    if mail is None or not mail.aside:
        return False
    if discard:
        tx.session.delete(mail)
    else:
        mail.aside, mail.attempts, mail.fault = False, 0, ""
        tx.wake_workers()
    return True


def advance(session: Session, folder: str, validity: int, uid: int) -> None:
    if not session.connection().execute(_ADVANCE, {"name": folder, "validity": validity, "uid": uid}).rowcount:
        session.add(Cursor(folder=folder, validity=validity, uid=uid))


def cursors(session: Session) -> dict[str, tuple[int, int]]:
    return {cursor.folder: (cursor.validity, cursor.uid) for cursor in session.exec(select(Cursor))}


def note_unfiled(session: Session, folder: str, validity: int, uid: int) -> None:
    session.connection().execute(_UNFILED, {"folder": folder, "validity": validity, "uid": uid})


def unfiled(session: Session, limit: int) -> Sequence[Unfiled]:
    return session.exec(select(Unfiled).order_by(col(Unfiled.id)).limit(limit)).all()


def note_filed(session: Session, last: int) -> None:
    session.connection().execute(delete(Unfiled).where(col(Unfiled.id) <= last))
