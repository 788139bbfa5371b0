"""Among PostgreSQL workers, one leads. Its lock ends with its connection, and another takes over.

Should two lead for a moment, mail may be fetched or sent twice, which counts once either way.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import NoReturn

import psycopg

from referee.daemon.runtime import Runtime
from referee.store.database import POSTGRES_KEEPALIVES, POSTGRES_OPTIONS
from referee.store.files import StoreError
from referee.store.locks import LEADING, SERVING

log = logging.getLogger(__name__)

POLL = 1.0


async def stand_for_leader(runtime: Runtime, lead: Callable[[], Coroutine[None, None, None]]) -> NoReturn:
    """Also hears of the other workers' mail, through the same connection."""
    url = runtime.database.engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
    leading: asyncio.Task[None] | None = None
    try:
        async with await psycopg.AsyncConnection.connect(url, autocommit=True, **POSTGRES_OPTIONS) as link:
            await link.execute(POSTGRES_KEEPALIVES)
            await link.execute("SELECT pg_advisory_lock_shared(%s)", [SERVING])
            await link.execute("LISTEN referee")
            while True:
                # The leader's query only proves that its connection, and so its lock, is alive.
                answer = await link.execute("SELECT %s OR pg_try_advisory_lock(%s)", [bool(leading), LEADING])
                if await answer.fetchone() == (True,) and not leading:
                    log.info("This worker now fetches and sends.")
                    leading = asyncio.create_task(lead())
                runtime.recovered("link to the other workers")
                async for _ in link.notifies(timeout=POLL):
                    runtime.mail_in.set()
                    runtime.mail_out.set()
    except psycopg.OperationalError:
        raise StoreError("PostgreSQL cannot be reached.") from None
    finally:
        runtime.read_until = None
        if leading:
            leading.cancel()
            await asyncio.wait([leading])
