"""How much more do two workers on PostgreSQL get through than one?

This process holds the leader's lock, so that the workers do the desk's work alone, and neither fetches nor sends.
"""

import time
from collections.abc import Iterable
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from sqlalchemy import Connection, func, select, text

from bench import scale
from bench.scale import Store, game_name
from bench.wire import referee
from referee.store import games, inbox
from referee.store.locks import LEADING
from tests.servers import MailServer, Postgres

WARM_UP, MAILS = 50, 250
ADDRESS = "workers@game.test"
_SERVING = text("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND mode = 'ShareLock'")


def _until(condition, what: str) -> None:
    deadline = time.monotonic() + 300
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"the workers did not {what}")
        time.sleep(0.05)


def _rate(store: Store, numbers: Iterable[int]) -> float:
    """Turns a second, from when an order for each of these games is in the inbox."""
    numbers = list(numbers)
    with store.database.transaction() as tx:
        for number in numbers:
            sender, raw = store.order(number, ADDRESS)
            inbox.add(tx, raw, lane=game_name(number), sender=sender, arrived=datetime.now(UTC), size=len(raw))
        tx.wake_workers()

    def all_handled() -> bool:
        with store.database.reading() as session:
            return not inbox.count(session, aside=False)

    start = time.perf_counter()
    _until(all_handled, "play their orders")
    seconds = time.perf_counter() - start
    with store.database.reading() as session:
        assert all(session.get(games.GameRow, game_name(number)).turn > scale.STORED_AT_TURN for number in numbers)
    return len(numbers) / seconds


def _wait_for(count: int, link: Connection) -> None:
    _until(lambda: link.scalar(_SERVING) == count, "start")


def measure(server: MailServer, postgres: Postgres, folder: Path) -> float:
    url, count, rates = postgres.new_database(), 2 * (WARM_UP + MAILS), []
    environment, unplayed = server.settings(ADDRESS) | {"REFEREE_DATABASE_URL": url}, iter(range(count))
    with ExitStack() as stack:
        store = stack.enter_context(closing(Store(folder / "workers", count, url)))
        link = stack.enter_context(store.database.engine.connect().execution_options(isolation_level="AUTOCOMMIT"))
        link.execute(select(func.pg_advisory_lock(LEADING)))
        for workers in 1, 2:
            stack.enter_context(referee("serve", store.state, environment))
            _wait_for(workers, link)
            _rate(store, islice(unplayed, WARM_UP))
            rates.append(_rate(store, islice(unplayed, MAILS)))
    print(f"PostgreSQL: {rates[0]:.1f} turns a second with one worker, {rates[1]:.1f} with two")
    return rates[1] / rates[0]
