"""The games that have a job waiting. The job itself is in the game's sealed record.

There are few at any time, so each is one of the named values.
"""

from dataclasses import dataclass, replace

from sqlmodel import Session, col, select

from referee.store import key_values
from referee.store.database import Tx
from referee.store.key_values import KeyValue

_PREFIX = "job "
_WAITING = (
    select(KeyValue.name, KeyValue.value).where(col(KeyValue.name).startswith(_PREFIX)).order_by(col(KeyValue.name))
)


@dataclass(frozen=True)
class QueuedJob:
    game: str
    blocks_all: bool  # no mail at all may be handled before it is done
    attempts: int = 0


def _put(session: Session, job: QueuedJob) -> None:
    key_values.put(session, _PREFIX + job.game, f"{job.attempts} {'all' if job.blocks_all else 'own'}")


def add(tx: Tx, game: str, *, blocks_all: bool) -> None:
    _put(tx.session, QueuedJob(game, blocks_all))
    tx.wake_workers()


def count_attempt(session: Session, job: QueuedJob) -> None:
    _put(session, replace(job, attempts=job.attempts + 1))


def remove(session: Session, game: str) -> None:
    key_values.drop(session, _PREFIX + game)


def waiting(session: Session) -> list[QueuedJob]:
    rows = ((name.removeprefix(_PREFIX), *value.split()) for name, value in session.connection().execute(_WAITING))
    return [QueuedJob(game, blocks == "all", int(attempts)) for game, attempts, blocks in rows]
