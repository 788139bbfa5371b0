"""The database, and the transaction in which all work is done.

A lane is a name for mail that must be handled in order, such as one game's. A transaction on a lane
holds that lane's lock until it ends: an advisory lock on PostgreSQL, and on SQLite the one write lock.
"""

import errno
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self, TypeVar, cast

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url, text
from sqlalchemy.orm import SessionTransaction
from sqlmodel import Session

from referee.store import key_values, outbox, schema
from referee.store.files import StoreError
from referee.store.journal import triggers
from referee.store.keys import KEY_FILE, RootKeys
from referee.store.locks import alone, lock_number

T = TypeVar("T")
LOBBY = "lobby"  # the lane of all mail that belongs to no game
SQLITE_FILE = "referee.db"
# A connection to a dead machine must fail, not hang.
POSTGRES_OPTIONS: dict[str, Any] = {
    "connect_timeout": 10,
    "keepalives_idle": 20,
    "keepalives_interval": 5,
    "tcp_user_timeout": 40_000,
}
# The server must notice a dead worker too, or it keeps that worker's locks for over two hours.
POSTGRES_KEEPALIVES = (
    "SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 4; "
    "SET tcp_user_timeout = 40000"
)
_SQLITE_OUTAGES = ("BUSY", "LOCKED", "IOERR", "FULL", "CANTOPEN", "READONLY", "PROTOCOL", "CORRUPT", "NOTADB")
# Connection, read-only standby, login, deadlock, resources, lock, shutdown, I/O.
_POSTGRES_OUTAGES = ("08", "25006", "28", "40", "53", "55P03", "57", "58")
_LOCK = text("SELECT pg_advisory_xact_lock(:number)")
_TRY_LOCK = text("SELECT pg_try_advisory_xact_lock(:number)")


def is_outage(error: BaseException) -> bool:
    """Whether the database or the disk failed, so that the same work may succeed later."""
    if isinstance(error, exc.DBAPIError):
        if isinstance(error.orig, sqlite3.Error):
            name = getattr(error.orig, "sqlite_errorname", "")
            return name.removeprefix("SQLITE_").startswith(_SQLITE_OUTAGES)
        if state := getattr(error.orig, "sqlstate", None):
            return bool(state.startswith(_POSTGRES_OUTAGES))
        return isinstance(error, exc.OperationalError | exc.InterfaceError)
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EIO)


class Postponed(Exception):
    """A transaction needs slow work. Do `work` with none open, then begin again with its result in `Tx.prepared`."""

    def __init__(self, name: bytes, work: Callable[[], object]) -> None:
        super().__init__()
        self.name, self.work = name, work


class Tx:
    """A database transaction, with the keys, the lane and a way to queue mail."""

    def __init__(self, session: Session, keys: RootKeys, lane: str, shared: bool) -> None:
        self.session = session
        self.keys = keys
        self.lane = lane
        self.queued = False
        self.wakes_workers = False
        self.timed_work_due = False  # the scheduler should not wait for the next look at the mailbox
        self.may_postpone = False  # the caller catches Postponed
        self.prepared: Mapping[bytes, object] = {}
        self.pause: Callable[[], None] = lambda: None  # slow work calls it between its steps, to let mail go first
        self._shared = shared

    def slow_result(self, name: bytes, work: Callable[[], T]) -> T:
        """The result of work that needs no database. `name` is a digest of all that the result depends on."""
        if name in self.prepared:
            return cast(T, self.prepared[name])
        if self.may_postpone:
            raise Postponed(name, work)
        return work()

    def lock(self, lane: str, *, wait: bool = True) -> bool:
        """Take a further lane's lock until the transaction ends."""
        if not self._shared:
            return True
        taken = self.session.scalar(_LOCK if wait else _TRY_LOCK, {"number": lock_number("lane", lane)})
        return wait or bool(taken)

    def queue(self, recipient: str, raw: bytes, *, tag: str = "", low: bool = False, lane: str = "") -> None:
        """Send these bytes once the transaction is kept.

        The desk hears of a tagged mail again when it has left, under `lane` or else this transaction's.
        The tag is stored as it is. Mail of low priority gives way when the sending quota runs short.
        """
        sealed = self.keys.seal(raw, "outgoing", recipient)
        outbox.add(self.session, recipient, sealed, lane=lane or self.lane, tag=tag, low=low)
        self.wake_sender()

    def wake_sender(self) -> None:
        self.queued = True
        self.wake_workers()

    def wake_workers(self) -> None:
        self.wakes_workers = True


def _sqlite(url: URL, migrating: bool) -> Engine:
    if url.database:
        Path(url.database).touch(mode=0o600)
    engine = create_engine(url, hide_parameters=True, connect_args={"timeout": 30}, pool_use_lifo=True)

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None
        for pragma in ("journal_mode=WAL", "secure_delete=FAST"):
            connection.execute(f"PRAGMA {pragma}")
        # A migration rebuilds a table by dropping it, which must not cascade.
        connection.execute(f"PRAGMA foreign_keys={not migrating}")

    return engine


class _SqliteSession(Session):
    """It begins its own transactions. A listener on the engine could too, but would slow every statement."""


@event.listens_for(_SqliteSession, "after_begin")
def _begin(session: Session, transaction: SessionTransaction, connection: Connection) -> None:
    if transaction.nested:
        return
    level = session.info.get("synchronous")  # a reader has none
    if level and connection.info.get("synchronous") != level:
        connection.exec_driver_sql(f"PRAGMA synchronous={level}")
        connection.info["synchronous"] = level
    connection.exec_driver_sql("BEGIN IMMEDIATE" if level else "BEGIN")


def connect(state: Path, address: str | None, *, migrating: bool = False) -> Engine:
    try:
        url = make_url(address) if address else URL.create("sqlite", database=str(state / SQLITE_FILE))
    except (exc.ArgumentError, ValueError):
        url = URL.create("unreadable")
    if url.get_backend_name() == "sqlite" and url.database:
        return _sqlite(url, migrating)
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise StoreError("REFEREE_DATABASE_URL should look like postgresql://user:password@host/name.")
    try:
        url = url.set(drivername="postgresql+psycopg")
        engine = create_engine(url, hide_parameters=True, connect_args=POSTGRES_OPTIONS)
    except ImportError:
        raise StoreError("PostgreSQL needs its driver: run `pip install 'psycopg[binary]'`.") from None

    @event.listens_for(engine, "connect")
    def keep_alive(connection: Any, _: object) -> None:
        connection.execute(POSTGRES_KEEPALIVES)
        connection.commit()

    return engine


class Database:
    def __init__(self, engine: Engine, keys: RootKeys) -> None:
        self.engine = engine
        self.keys = keys
        self.shared = engine.dialect.name == "postgresql"
        self._session = Session if self.shared else _SqliteSession
        self._reader = engine.execution_options(isolation_level="REPEATABLE READ") if self.shared else engine

    @classmethod
    def open(cls, state: Path, url: str | None = None, *, create: bool = False) -> Self:
        """Open a state folder's database and migrate it. With `create`, set up whatever is missing."""
        fresh = create and not (state / KEY_FILE).exists()
        if fresh:
            state.mkdir(mode=0o700, parents=True, exist_ok=True)
        keys = RootKeys.generate() if fresh else RootKeys.load(state)
        with closing(cls(connect(state, url, migrating=True), keys)) as setup, setup.transaction() as tx:
            outdated = schema.revision(tx.session.connection()) in schema.revisions()[:-1]
            with alone(setup.engine) if outdated else nullcontext():  # an older release may still be running
                if outdated:
                    triggers.remove(tx.session.connection())
                schema.upgrade(tx.session.connection())
            triggers.install(tx.session.connection())
            _match_keys(tx, state)
            if fresh:
                keys.save(state)
        return cls(connect(state, url), keys)

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def transaction(self, lane: str = LOBBY, *, lock: bool = True, repeatable: bool = False) -> Iterator[Tx]:
        """Open a transaction, holding the lane's lock unless `lock` is false.

        `repeatable` marks work that would simply be done again if a power cut undid it. SQLite then does not wait for
        the disk; the work is durable once any later transaction is.
        """
        info = {"synchronous": "NORMAL" if repeatable else "FULL"}
        with self._session(self.engine, expire_on_commit=False, info=info) as session, session.begin():
            tx = Tx(session, self.keys, lane, self.shared)
            if lock:
                tx.lock(lane)
            yield tx
            if self.shared and tx.wakes_workers:
                session.connection().exec_driver_sql("NOTIFY referee")

    def reading(self) -> Session:
        """A read-only snapshot that blocks no writer. Use it in a `with`."""
        return self._session(self._reader)

    @contextmanager
    def snapshot(self) -> Iterator[Tx]:
        """`reading`, for code that expects a transaction. It takes no lock, and nothing that it changes is kept."""
        with self.reading() as session, session.no_autoflush:
            yield Tx(session, self.keys, LOBBY, shared=False)


def _match_keys(tx: Tx, state: Path) -> None:
    """Refuse the wrong keys now, before they make every stored mail look broken."""
    root, stored = tx.keys.derive("key check").hex(), key_values.get(tx.session, "root key")
    if stored is None:
        key_values.put(tx.session, "root key", root)
        key_values.put(tx.session, key_values.BEGAN, datetime.now(UTC).replace(microsecond=0))
    elif stored != root or int(key_values.get(tx.session, key_values.RING_KEY) or 1) > tx.keys.current:
        raise StoreError(
            f"This database was written with other keys than those in {state}. "
            f"Copy {KEY_FILE} from the state folder that last used it, or restore a backup."
        )
