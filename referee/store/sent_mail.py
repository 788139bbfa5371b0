"""Copies of the mail that left lately. A provider may take a mail and then bounce it, and it must then go again."""

import zlib
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta

from sqlalchemy import delete, insert
from sqlmodel import Field, Session, SQLModel, col, select

from referee.store.columns import Moment, Sealed, Serial
from referee.store.keys import RootKeys
from referee.store.outbox import Outgoing

KEPT = timedelta(days=2)


class SentMail(SQLModel, table=True):
    """One sending of a mail. A mail that was sent again has a row for each time."""

    __tablename__ = "sent_mail"

    id: int = Field(default=None, primary_key=True, sa_type=Serial)
    digest: bytes = Field(index=True)  # of the Message-ID, which holds a reply token
    recipient: str
    lane: str
    tag: str
    low: bool
    left: datetime = Field(sa_type=Moment, index=True)
    cause: str = ""  # why it bounced; empty if it has not
    resend_at: datetime | None = Field(default=None, sa_type=Moment, index=True)
    raw: bytes = Field(sa_type=Sealed)


_INSERT = insert(SentMail)
# For IS NOT NULL, or to sort by id, SQLite would read the whole table and not the index.
_TO_RESEND = select(SentMail).where(col(SentMail.resend_at) > datetime(1970, 1, 1, tzinfo=UTC))


def _digest(keys: RootKeys, message_id: str) -> bytes:
    return keys.derive("sent mail", message_id)[:20]


def keep(session: Session, keys: RootKeys, mail: Outgoing, message_id: str, raw: bytes, left: datetime) -> None:
    row = {"recipient": mail.recipient, "lane": mail.lane, "tag": mail.tag, "low": mail.low, "left": left}
    sealed = keys.seal(zlib.compress(raw, 1), "sent", mail.recipient)
    session.connection().execute(_INSERT, {**row, "digest": _digest(keys, message_id), "raw": sealed})


def read(keys: RootKeys, mail: SentMail) -> bytes:
    return zlib.decompress(keys.open(mail.raw, "sent", mail.recipient))


def sendings(session: Session, keys: RootKeys, message_ids: Iterable[str]) -> Sequence[SentMail]:
    """Each sending of the first of these mails that is known, oldest first."""
    for message_id in message_ids:
        alike = select(SentMail).where(SentMail.digest == _digest(keys, message_id)).order_by(col(SentMail.id))
        if found := session.exec(alike).all():
            return found
    return []


def to_resend(session: Session) -> Sequence[SentMail]:
    return sorted(session.exec(_TO_RESEND), key=lambda mail: mail.id)


def expire(session: Session, now: datetime) -> None:
    """A mail that keeps bouncing keeps all its rows, since they show for how long it has."""
    live = select(SentMail.digest).where((col(SentMail.left) >= now - KEPT) | col(SentMail.resend_at).is_not(None))
    session.connection().execute(delete(SentMail).where(col(SentMail.digest).not_in(live)))
