"""Telling the host that the mail account fails. Either way of telling him may be the broken one, so both are used."""

import asyncio
import logging
import time
from datetime import timedelta
from typing import NoReturn

from referee.daemon.fetcher import INBOX
from referee.daemon.runtime import Runtime
from referee.mail.transport.account import Account, MailError
from referee.mail.transport.imap import open_imap

log = logging.getLogger(__name__)

ACCOUNT = "mail account"  # the part whose trouble is mail that the provider refuses or bounces
PATIENCE = {ACCOUNT: 0.0, "sender": 900.0, "fetcher": 900.0, "filing": 900.0}  # seconds of trouble, by part
POLL = 5.0
QUIET = timedelta(days=1)


class HostAlarm:
    def __init__(self, runtime: Runtime, account: Account) -> None:
        self._runtime, self._account = runtime, account
        self._due: dict[str, float] = {}

    async def run(self) -> NoReturn:
        while True:
            await asyncio.sleep(POLL)
            for part, patience in PATIENCE.items():
                if not (trouble := self._runtime.troubles.get(part)):
                    self._due.pop(part, None)
                elif self._due.setdefault(part, time.monotonic() + patience) <= time.monotonic():
                    await self._tell(part, trouble)
                    self._due[part] = time.monotonic() + QUIET.total_seconds()
            self._runtime.recovered("alarm")

    async def _tell(self, part: str, trouble: str) -> None:
        runtime, sending = self._runtime, part in (ACCOUNT, "sender")
        notice = "cannot_send" if sending else "cannot_read"
        raw = await runtime.write(lambda tx: runtime.tell_host(tx, notice, QUIET, trouble=trouble))
        if raw and sending:
            try:
                async with open_imap(self._account, runtime.tokens) as imap:
                    await imap.append(INBOX, raw, "(\\Flagged)")
            except MailError as error:
                log.warning("The warning could not be put in the inbox either. %s", error)
