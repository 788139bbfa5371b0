"""What time alone brings: the desk's reminders, expiries and digest, and the heartbeat.

The clock moves only when the mailbox has just been read, and only as far as that reading. So nobody loses
on time while his order lies unread, and the heartbeat stops when the referee can no longer read its mail.
"""

import asyncio
import logging
from datetime import datetime, timedelta
from functools import partial
from http.client import HTTPException
from typing import NoReturn
from urllib.request import urlopen

from referee.daemon.error_text import describe
from referee.daemon.runtime import Runtime
from referee.store import inbox
from referee.store.database import LOBBY, Tx, is_outage

log = logging.getLogger(__name__)

HEARTBEAT = timedelta(minutes=5)


class Scheduler:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._last_beat: datetime | None = None

    async def run(self) -> NoReturn:
        runtime = self._runtime
        while True:
            await runtime.mailbox_read.wait_for(None)
            if moment := runtime.read_until:
                for lane in await runtime.run(partial(self._due, moment)):
                    await self._tick(lane, moment)
                runtime.recovered("clock")
                await self._beat(moment)

    def _due(self, moment: datetime) -> list[str]:
        with self._runtime.database.reading() as session:
            return list(self._runtime.desk.due(session, moment))

    async def _tick(self, lane: str, moment: datetime) -> None:
        def tick(tx: Tx) -> None:
            waiting = (inbox.head(tx.session, name) for name in (lane, LOBBY))
            if not any(mail and mail.arrived <= moment for mail in waiting):
                self._runtime.desk.tick(tx, lane, moment)

        try:
            await self._runtime.write(tick, lane)
        except Exception as error:
            if is_outage(error):
                raise
            await self._runtime.write(partial(self._runtime.report_fault, lane=lane, fault=describe(error)))

    async def _beat(self, moment: datetime) -> None:
        url = self._runtime.settings.heartbeat_url.get_secret_value()
        if not url or self._runtime.troubles or (self._last_beat and abs(moment - self._last_beat) < HEARTBEAT):
            return
        self._last_beat = moment
        try:
            await asyncio.to_thread(lambda: urlopen(url, timeout=10).close())
        except (OSError, HTTPException, ValueError) as error:
            log.warning("The heartbeat URL did not answer (%s).", type(error).__name__)
