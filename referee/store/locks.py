"""Who may use a store at once: one daemon on SQLite, any number on PostgreSQL, or one command alone."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout
from sqlalchemy import Engine, func, select

from referee.store.files import StoreError


def lock_number(*name: str) -> int:
    return int.from_bytes(hashlib.sha256("\0".join(name).encode()).digest()[:8], signed=True)


SERVING = lock_number("serving")  # every PostgreSQL worker shares this
LEADING = lock_number("leading")  # and one of them holds this


@contextmanager
def alone(engine: Engine) -> Iterator[None]:
    """Keep every daemon out. The lock goes with the process, however that ends."""
    busy = StoreError(
        "A referee is already running on this database. Stop it first; only PostgreSQL can serve several at once."
        if engine.dialect.name == "sqlite"
        else "Workers are running on this database. Stop them all first."
    )
    if engine.dialect.name == "sqlite":
        try:
            held = FileLock(f"{engine.url.database}.lock", thread_local=False).acquire(blocking=False)
        except Timeout:
            raise busy from None
        with held:
            yield
    else:
        with engine.begin() as connection:
            if not connection.scalar(select(func.pg_try_advisory_xact_lock(SERVING))):
                raise busy
            yield
