"""One IMAP connection, with aioimaplib's rough edges kept inside.

The library hangs when a connection drops, ignores some of its time-outs, overflows the stack on a long
answer, loses a notice that comes during another command, and reports failure by result instead of raising.
So every call here has an outer deadline and is raced against the loss of the connection; any failure
closes the connection and raises `MailError`, and the caller opens another.
"""

import asyncio
import logging
import re
import ssl
from base64 import b64encode
from collections.abc import AsyncIterator, Awaitable, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from email.utils import parsedate_to_datetime
from itertools import pairwise
from typing import Any, TypeVar

from aioimaplib import aioimaplib as lib

from referee.mail.transport.account import Account, MailError
from referee.mail.transport.oauth import Tokens

logging.getLogger("aioimaplib").setLevel(logging.WARNING)  # below this it prints passwords and whole mails
lib.log.setLevel(logging.WARNING)

BATCH = 50
DEADLINE = 30.0
SLOWEST_LINK = 50_000  # bytes a second
HEADER_LIMIT = 256 * 1024
POLL = 10.0  # the longest wait on a server without IDLE
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_USUAL_NAMES = {
    "\\junk": ("junk", "spam", "junk email", "junk e-mail", "bulk mail"),
    "\\sent": ("sent", "sent items", "sent messages", "sent mail"),
    "\\trash": ("trash",),
}
T = TypeVar("T")


class ImapRefused(MailError):
    """The server said no to one command. The connection is still good."""

    def __init__(self, message: str, answer: str = "") -> None:
        super().__init__(message)
        self.answer = answer  # the server's own words, which are never shown


@dataclass(frozen=True)
class Summary:
    uid: int
    arrived: datetime
    size: int
    header: bytes


@dataclass(frozen=True)
class Folder:
    name: str
    flags: tuple[str, ...]
    separator: str


def find_folder(folders: Sequence[Folder], use: str) -> str | None:
    """The folder with a special use such as `\\junk`, by its flag or else its usual name."""
    flagged = [folder.name for folder in folders if use in folder.flags]
    named = [f.name for f in folders if re.sub(r"^inbox[./]", "", f.name.lower()) in _USUAL_NAMES[use]]
    return next(iter(flagged + named), None)


def _day(day: date) -> str:
    return f"{day.day}-{_MONTHS[day.month - 1]}-{day.year}"


def _number(name: str, text: bytes) -> int:
    found = re.search(rb"\b%b (\d+)" % name.encode(), text, re.IGNORECASE)
    if not found:
        raise MailError(f"The IMAP server's answer has no {name}.")
    return int(found[1])


def _uid_set(uids: Sequence[int]) -> str:
    return ",".join(map(str, uids))


def _fetched(lines: Sequence[bytes | bytearray]) -> Iterator[tuple[bytes, bytes]]:
    """Each message's attributes and content. Attributes may come on either side of the content."""
    messages: list[list[bytes]] = []
    for line in lines[:-1]:
        if isinstance(line, bytearray):
            messages[-1][1] = bytes(line)
        elif re.match(rb"\d+ FETCH ", line):
            messages.append([line, b""])
        elif messages:
            messages[-1][0] += b" " + line
    return ((attributes, content) for attributes, content in messages if b"BODY[" in attributes.upper())


class _Protocol(lib.IMAP4ClientProtocol):  # type: ignore[misc]
    def __init__(self) -> None:
        loop = asyncio.get_running_loop()
        self.lost: asyncio.Future[None] = loop.create_future()
        self.news = asyncio.Event()
        super().__init__(loop, None)

    def connection_lost(self, _: Exception | None) -> None:
        if not self.lost.done():
            self.lost.set_result(None)

    def data_received(self, data: bytes) -> None:
        try:
            for start in range(0, len(data), 8192):  # the library recurses once for each line
                super().data_received(data[start : start + 8192])
        except Exception:  # asyncio would log the text, which may be a player's
            self.transport.abort()

    async def welcome(self, command: bytes) -> None:
        try:
            await super().welcome(command)
        except lib.AioImapException:
            self.transport.abort()

    def _untagged_response(self, line: bytes) -> Any:
        if line.endswith(b" EXISTS"):
            self.news.set()
        return super()._untagged_response(line)

    def _continuation(self, line: bytes) -> None:
        if self.pending_sync_command and self.pending_sync_command.name == "AUTHENTICATE":
            self.send("")  # a bad token brings a challenge, and the refusal comes only once it is answered
        else:
            super()._continuation(line)


class Imap:
    def __init__(self, account: Account) -> None:
        self._account = account
        self._protocol = _Protocol()
        self.selected = ""
        self.validity = 0

    def can(self, capability: str) -> bool:
        return capability in self._protocol.capabilities

    def close(self) -> None:
        if self._protocol.transport:
            self._protocol.transport.abort()
        for task in self._protocol.tasks:
            task.cancel()

    async def _within(self, call: Awaitable[T], extra: float = 0) -> T:
        task = asyncio.ensure_future(call)
        either: list[asyncio.Future[Any]] = [task, self._protocol.lost]
        try:
            await asyncio.wait(either, timeout=DEADLINE + extra, return_when=asyncio.FIRST_COMPLETED)
            if not task.done():
                raise ConnectionResetError if self._protocol.lost.done() else TimeoutError
            return task.result()
        except (OSError, lib.AioImapException) as error:
            self.close()
            raise self._account.trouble(error) from None
        finally:
            task.cancel()

    async def _ask(self, name: str, call: Awaitable[Any], extra: float = 0) -> list[bytes]:
        response = await self._within(call, extra)
        if response.result != "OK":
            raise ImapRefused(f"{self._account} refused {name}.", b" ".join(response.lines[-1:]).decode("latin-1"))
        return list(response.lines)

    async def _simple(self, name: str, *words: str) -> list[bytes]:
        return await self._ask(name, self._protocol.execute(lib.Command(name, self._protocol.new_tag(), *words)))

    async def log_in(self, tokens: Tokens | None) -> None:
        account, protocol, loop = self._account, self._protocol, asyncio.get_running_loop()
        tls = ssl.create_default_context() if account.security == "tls" else None
        await self._within(loop.create_connection(lambda: protocol, account.host, account.port, ssl=tls))
        await self._within(protocol.wait("AUTH|NONAUTH"))
        if account.security == "starttls":
            if not self.can("STARTTLS") or protocol.state != lib.NONAUTH:
                raise account.no_starttls()
            await self._simple("STARTTLS")
            tls, protocol.incomplete_line = ssl.create_default_context(), b""
            upgrade = loop.start_tls(protocol.transport, protocol, tls, server_hostname=account.host)
            protocol.transport = await self._within(upgrade)
        try:
            await self._authenticate(tokens)
        except ImapRefused as refusal:
            if tokens:
                tokens.discard()
            raise account.refused_login(refusal.answer, by_token=bool(tokens)) from None
        protocol.state = lib.AUTH
        await self._within(protocol.capability())

    async def _authenticate(self, tokens: Tokens | None) -> None:
        user, password = self._account.user, self._account.password
        if tokens:
            proof = f"user={user}\1auth=Bearer {await tokens.get()}\1\1"
            await self._simple("AUTHENTICATE", "XOAUTH2", b64encode(proof.encode()).decode())
        elif (user + password).isascii():
            await self._simple("LOGIN", lib.quoted(user), lib.quoted(password))
        else:
            await self._simple("AUTHENTICATE", "PLAIN", b64encode(f"\0{user}\0{password}".encode()).decode())

    async def folders(self) -> list[Folder]:
        lines, found = await self._simple("LIST", '""', '"*"'), []
        for line, following in pairwise(lines):
            if listed := re.fullmatch(rb'\((.*?)\) (?:"\\?(.)"|NIL) (.+)', line):
                flags, separator, name = (bytes(part or b"").decode(errors="replace") for part in listed.groups())
                if isinstance(following, bytearray):
                    name = following.decode(errors="replace")
                elif name.startswith('"'):
                    name = re.sub(r"\\(.)", r"\1", name[1:-1])
                found.append(Folder(name, tuple(flags.lower().split()), separator))
        return found

    async def create(self, folder: str) -> None:
        await self._simple("CREATE", lib.quoted(folder))

    async def status(self, folder: str) -> tuple[int, int]:
        """A folder's UIDVALIDITY, and the highest UID it has given out."""
        answer = (await self._simple("STATUS", lib.quoted(folder), "(UIDVALIDITY UIDNEXT)"))[0]
        answer = answer.rpartition(b"(")[2]
        return _number("UIDVALIDITY", answer), _number("UIDNEXT", answer) - 1

    async def select(self, folder: str) -> None:
        if folder != self.selected:
            self.selected = ""
            lines = await self._ask("SELECT", self._protocol.select(lib.quoted(folder)))
            self.selected, self.validity = folder, _number("UIDVALIDITY", b" ".join(lines))

    async def _search(self, *criteria: str) -> list[int]:
        lines = await self._ask("SEARCH", self._protocol.search(*criteria, charset=None, by_uid=True))
        return sorted(int(word) for line in lines[:-1] for word in line.split() if word.isdigit())

    async def after(self, uid: int, since: date) -> list[int]:
        self._protocol.news.clear()
        await self._simple("NOOP")
        # `n:*` matches the newest mail even when that is below n.
        return [found for found in await self._search("UID", f"{uid + 1}:*", "SINCE", _day(since)) if found > uid]

    async def exists(self, uid: int) -> bool:
        return uid in await self._search("UID", str(uid))

    async def before(self, day: date) -> list[int]:
        return await self._search("BEFORE", _day(day))

    async def summaries(self, uids: Sequence[int]) -> dict[int, Summary]:
        """Headers only, for at most `BATCH` mails. Nothing here marks a mail as read."""
        wanted = f"(UID INTERNALDATE RFC822.SIZE BODY.PEEK[HEADER]<0.{HEADER_LIMIT}>)"
        lines = await self._ask("FETCH", self._protocol.fetch(_uid_set(uids), wanted, by_uid=True), DEADLINE)
        found = []
        for attributes, header in _fetched(lines):
            if not header and not re.search(rb"RFC822.SIZE 0\b", attributes, re.IGNORECASE):
                continue  # NIL or empty: the server cannot read this mail just now
            stamp = re.search(rb'INTERNALDATE "\s*(\d+)-(\w+)-([^"]+)"', attributes, re.IGNORECASE)
            if not stamp:
                raise MailError("The IMAP server's answer has no INTERNALDATE.")
            arrived = parsedate_to_datetime(b" ".join(stamp.groups()).decode())
            arrived = arrived.astimezone(UTC) if arrived.tzinfo else arrived.replace(tzinfo=UTC)
            found.append(Summary(_number("UID", attributes), arrived, _number("RFC822.SIZE", attributes), header))
        return {summary.uid: summary for summary in found}

    async def contents(self, uids: Sequence[int], size: int) -> dict[int, bytes]:
        """Whole mails by UID. `size` is their total, to allow them time."""
        fetch = self._protocol.fetch(_uid_set(uids), "(UID BODY.PEEK[])", by_uid=True)
        lines = await self._ask("FETCH", fetch, size / SLOWEST_LINK)
        return {_number("UID", attributes): content for attributes, content in _fetched(lines) if content}

    async def append(self, folder: str, mail: bytes, flags: str) -> int | None:
        """Put a mail in a folder. Returns its UID, if the server tells it."""
        call = self._protocol.append(mail, lib.quoted(folder), flags)
        found = re.search(rb"APPENDUID \d+ (\d+)", (await self._ask("APPEND", call, len(mail) / SLOWEST_LINK))[-1])
        return int(found[1]) if found else None

    async def matching(self, criterion: str) -> list[int]:
        """The UIDs of the selected folder's mail that is ALL, RECENT, FLAGGED or the like."""
        await self._simple("NOOP")
        return await self._search(criterion)

    async def add_flag(self, uids: Sequence[int], flag: str) -> None:
        await self._ask("STORE", self._protocol.store(_uid_set(uids), "+FLAGS.SILENT", f"({flag})", by_uid=True))

    async def move(self, uids: Sequence[int], folder: str) -> None:
        if self.can("MOVE"):
            await self._ask("MOVE", self._protocol.move(_uid_set(uids), lib.quoted(folder), by_uid=True))
        else:
            await self._ask("COPY", self._protocol.copy(_uid_set(uids), lib.quoted(folder), by_uid=True))
            await self.delete(uids)

    async def delete(self, uids: Sequence[int], *, own_folder: bool = False) -> None:
        """A plain EXPUNGE would also take what the owner has flagged, so only our own folder gets one."""
        await self._ask("STORE", self._protocol.store(_uid_set(uids), "+FLAGS.SILENT", "(\\Deleted)", by_uid=True))
        if self.can("UIDPLUS"):
            await self._ask("EXPUNGE", self._protocol.expunge(_uid_set(uids), by_uid=True))
        elif own_folder:
            await self._ask("EXPUNGE", self._protocol.expunge())

    async def wait(self, seconds: float) -> None:
        """Return when there may be new mail, or after `seconds`."""
        if self._protocol.news.is_set():
            return
        if not self.can("IDLE"):
            await asyncio.sleep(min(seconds, POLL))
            return
        ending = asyncio.ensure_future(self._end_idle(seconds))
        try:
            await self._ask("IDLE", self._protocol.idle(), seconds)
        except ImapRefused:
            self._protocol.capabilities.discard("IDLE")
        finally:
            ending.cancel()
            self._protocol.idle_queue = asyncio.Queue()  # nobody reads it, so it would only grow

    async def _end_idle(self, seconds: float) -> None:
        await self._protocol.wait_for_idle_response()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._protocol.news.wait()
        self._protocol.idle_done()


@asynccontextmanager
async def open_imap(account: Account, tokens: Tokens | None = None) -> AsyncIterator[Imap]:
    imap = Imap(account)
    try:
        await imap.log_in(tokens)
        yield imap
    finally:
        imap.close()
