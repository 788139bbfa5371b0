"""Asking the DNS for DKIM keys before the desk needs them, so that it never waits for an answer.

A mail whose key is not known yet steps out of line, with the later mail of its sender and of its game.
"""

import asyncio
import time
from collections.abc import Callable

from referee.mail.parse import sender_auth
from referee.store.database import LOBBY
from referee.store.inbox import Incoming

FRESH = 600.0  # seconds for which an answer is used
RETRY, PATIENCE = 30.0, 3600.0  # after that the key counts as missing

_ANSWERS: dict[bytes, tuple[float, bytes | None]] = {}  # shared with the desk, which is built apart from the worker


def known_key(name: bytes, timeout: float = 0) -> bytes | None:
    """The last answer for a name, in the form of dkimpy's `dnsfunc`."""
    return _ANSWERS.get(name.lower(), (0.0, None))[1]


async def _ask(name: bytes) -> bytes | None:
    import dns.asyncresolver  # large, and most hosts check no signatures
    import dns.exception
    import dns.name
    import dns.resolver

    try:
        answer = await dns.asyncresolver.resolve(dns.name.from_text(name), "TXT", lifetime=5)
    except (dns.resolver.NXDOMAIN, dns.resolver.NoAnswer, dns.exception.SyntaxError, dns.name.NameTooLong):
        return None
    return b"".join(answer[0].strings)


class KeyFinder:
    """`waiting` and `holds_back` are for the desk's thread. `start` and `cancel` are for the event loop, in between."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._held: dict[int, tuple[str, str]] = {}
        self._wanted: set[bytes] = set()
        self._tasks: dict[bytes, asyncio.Task[None]] = {}
        self._answered = False
        self._given_up: dict[int, float] = {}  # when each mail stops waiting, whatever is still unknown

    def waiting(self) -> list[int]:
        """The mail that is out of line. After any answer, each is judged again."""
        if self._answered:
            self._answered, self._held = False, {}
        return list(self._held)

    def holds_back(self, mail: Incoming, raw: bytes) -> bool:
        stale = time.monotonic() - FRESH
        names = sender_auth.key_names(raw, mail.sender)
        unknown = {name for name in names if _ANSWERS.get(name, (stale, None))[0] <= stale}
        if unknown and self._given_up.setdefault(mail.id, time.monotonic() + PATIENCE) <= time.monotonic():
            unknown = set()
        self._wanted |= unknown
        earlier = (held for number, held in self._held.items() if number < mail.id)
        if unknown or any(sender == mail.sender or lane == mail.lane != LOBBY for sender, lane in earlier):
            self._held[mail.id] = mail.sender, mail.lane
            return True
        self._given_up.pop(mail.id, None)
        return False

    def start(self) -> None:
        self._tasks = {name: task for name, task in self._tasks.items() if not task.done()}
        for name in self._wanted - self._tasks.keys():
            self._tasks[name] = asyncio.create_task(self._find(name))
        self._wanted.clear()

    def cancel(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        self._tasks, self._answered = {}, True

    async def _find(self, name: bytes) -> None:
        import dns.exception

        key, give_up = known_key(name), time.monotonic() + PATIENCE
        while True:
            try:
                key = await _ask(name)
                break
            except (dns.exception.DNSException, OSError):  # a time-out, or the name servers fail
                if key or time.monotonic() >= give_up:  # an earlier answer will do
                    break
                await asyncio.sleep(RETRY)
        moment = time.monotonic()
        for old in [old for old, (when, _) in _ANSWERS.items() if when < moment - 2 * PATIENCE]:
            del _ANSWERS[old]
        _ANSWERS[name], self._answered = (moment, key), True
        self._wake()
