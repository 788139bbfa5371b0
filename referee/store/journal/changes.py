"""The rows that have changed since they were last saved to the mailbox, and how far that copy has come."""

from collections.abc import Sequence
from typing import Annotated

from sqlalchemy import bindparam, delete, insert, update
from sqlmodel import Field, Session, SQLModel, col, select

from referee.store.columns import Serial
from referee.store.sent_mail import SentMail
from referee.stored import StoredModel, key, opening

EVERYTHING = "*"  # in place of a table's name: the next record must be a snapshot
_BATCH = 500


class RowChange(SQLModel, table=True):
    """A row was added, changed or deleted. Triggers write these, in the transaction that did it."""

    __tablename__ = "row_change"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int = Field(default=None, primary_key=True, sa_type=Serial)
    table_name: str
    row_key: str  # its primary key as a JSON list, with bytes in hex


class PositionRow(SQLModel, table=True):
    __tablename__ = "copy_position"

    id: int = Field(default=1, primary_key=True)
    position: str


UNTRACKED = (RowChange.__tablename__, PositionRow.__tablename__)
# Tables whose rows are copied only while this column is set. All sent mail would double the size of the mailbox's copy,
# but a player's game stands still for a mail that has bounced and waits to be sent again.
ONLY_WHILE = {SentMail.__tablename__: "resend_at"}


class CopyPosition(StoredModel):
    record: Annotated[str, key("record")] = ""  # the id of the last record that the mailbox is known to have taken
    number: Annotated[int, key("number")] = 0  # its number; any record above it is in `attempts`, or another referee's
    last_number: Annotated[int, key("last_number")] = 0  # none is used twice, even if its record never arrived
    attempts: Annotated[tuple[str, ...], key("attempts")] = ()  # the latest records, noted before they were sent
    revision: Annotated[str, key("revision")] = ""  # of the database, in the records since the last snapshot
    files: Annotated[str, key("files")] = ""  # a hash of the state folder's files, as they were last saved


# Built once: these run for every mail.
_PENDING = select(RowChange.id, RowChange.table_name, RowChange.row_key)
_CLEAR = delete(RowChange).where(col(RowChange.id).in_(bindparam("ids", expanding=True)))
_POSITION, _MOVE = select(PositionRow.position), update(PositionRow)


def pending(session: Session) -> Sequence[tuple[int, str, str]]:
    """The id, table and key of each change."""
    return session.exec(_PENDING).all()


def clear(session: Session, ids: Sequence[int]) -> None:
    """By id, since on PostgreSQL a change with a lower id may be committed later."""
    for start in range(0, len(ids), _BATCH):
        session.connection().execute(_CLEAR, {"ids": ids[start : start + _BATCH]})


def ask_for_snapshot(session: Session) -> None:
    """Have the whole copy replaced. The changes so far are dropped, since a key may be a forgotten address."""
    session.flush()
    session.connection().execute(delete(RowChange))
    session.connection().execute(insert(RowChange), {"table_name": EVERYTHING, "row_key": "[]"})


def position(session: Session) -> CopyPosition:
    with opening("The position of the mailbox's copy"):
        return CopyPosition.model_validate_json(session.connection().scalar(_POSITION) or "{}")


def move_to(session: Session, new: CopyPosition) -> None:
    connection, values = session.connection(), {"position": new.model_dump_json()}
    if not connection.execute(_MOVE, values).rowcount:
        connection.execute(insert(PositionRow), {"id": 1, **values})
