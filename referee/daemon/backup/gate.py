"""What the daemon's other parts wait for: no mail is sent or filed before the mailbox has the change behind it."""

import asyncio
import time
from contextlib import suppress

HOST_NOTICES = "host notices"  # their lane. They tell of no game, and must leave when the mailbox cannot be reached
PATIENCE = 20.0  # seconds that a caller is kept waiting for a saver that cannot work


class SaveGate:
    def __init__(self) -> None:
        self.mailbox_answers = asyncio.Event()  # the saver logs in only after the fetcher has, to spare a bad password
        self.wanted = asyncio.Event()
        self._news = asyncio.Event()
        self._started = self._finished = 0
        self.reset()

    def reset(self) -> None:
        self.bypassed = False  # the mailbox does not take the copy, so nobody waits for it
        self._checked = False
        self._saved_mail: frozenset[int] = frozenset()
        self._failing_since: float | None = time.monotonic()

    async def _wait(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                await self._news.wait()

    def _announce(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    async def may_read(self) -> None:
        """For the fetcher, once it has logged in. Returns when no other referee was found on the mailbox."""
        self.mailbox_answers.set()
        while not (self._checked or self.bypassed):
            await self._wait()
            self.mailbox_answers.set()

    async def all_saved(self) -> bool:
        """Wait until all that is committed has been saved, or need not be. False if that takes too long."""
        needed = self._started + 1
        self.wanted.set()
        while self._finished < needed and not self.bypassed:
            if self._failing_since and time.monotonic() > self._failing_since + PATIENCE:
                return False
            await self._wait()
        return True

    async def may_send(self, mail: int, lane: str) -> bool:
        return lane == HOST_NOTICES or mail in self._saved_mail or await self.all_saved()

    def start_save(self) -> None:
        self.wanted.clear()
        self._started += 1

    def finish_save(self, outbox: frozenset[int]) -> None:
        self._finished, self._saved_mail, self._failing_since, self._checked = self._started, outbox, None, True
        self._announce()

    def fail(self) -> None:
        self._failing_since = self._failing_since or time.monotonic()

    def bypass(self) -> None:
        self.bypassed = True
        self._announce()
