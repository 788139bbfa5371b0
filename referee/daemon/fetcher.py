"""Reading the mailbox into the store, and keeping it tidy.

A mail is stored with its folder's cursor in one transaction, and only afterwards moved to the handled
folder, once the mailbox's copy has it too. So after a restore, whatever the store lacks is still in the inbox.
"""

import logging
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial
from itertools import groupby
from typing import NoReturn, TypeVar

from referee.daemon.error_text import describe
from referee.daemon.mailbox_filter import Ownership
from referee.daemon.runtime import Runtime, now
from referee.limits import MAX_BYTES
from referee.mail.parse.read import read_envelope
from referee.mail.transport.account import Account, MailError
from referee.mail.transport.imap import BATCH, Folder, Imap, ImapRefused, Summary, find_folder, open_imap
from referee.store import downtime, inbox, key_values
from referee.store.database import LOBBY, Tx
from referee.store.inbox import Unfiled

log = logging.getLogger(__name__)

INBOX = "INBOX"
HANDLED = "Referee-handled"
ROUND = 30.0  # seconds between looks at the other folders
PURGE = 3600.0
# Some servers hold back IDLE's notice for half a second. Mail comes in runs, so ask sooner after one.
QUICK_WAITS = (0.005, 0.01, 0.01, 0.02, 0.02, 0.04, 0.08, 0.16, 0.32)
BATCH_BYTES = 4_000_000
PATIENCE = 900.0
T = TypeVar("T")


def _batches(uids: Sequence[int]) -> Iterator[Sequence[int]]:
    return (uids[start : start + BATCH] for start in range(0, len(uids), BATCH))


def _by_weight(mails: Sequence[Summary]) -> Iterator[list[Summary]]:
    group: list[Summary] = []
    for mail in mails:
        if group and sum(other.size for other in group) + mail.size > BATCH_BYTES:
            yield group
            group = []
        group.append(mail)
    if group:
        yield group


async def own_folder(imap: Imap, folders: Sequence[Folder], wanted: str) -> str | None:
    """Find or make a folder. Some servers allow new folders only beneath the inbox."""
    names = [wanted, f"{INBOX}{folders[0].separator if folders else '.'}{wanted}"]
    if found := [folder.name for folder in folders if folder.name in names]:
        return found[0]
    for name in names:
        try:
            await imap.create(name)
        except ImapRefused:
            continue
        return name
    return None


class Fetcher:
    def __init__(self, runtime: Runtime, account: Account) -> None:
        self._runtime, self._account = runtime, account
        self._ours = Ownership(runtime.settings, account.user, runtime.desk)
        self._withheld: dict[tuple[str, int], float] = {}

    async def run(self) -> NoReturn:
        async with open_imap(self._account, self._runtime.tokens) as self._imap:
            await self._runtime.write(self._load)
            self._purge_at = 0.0
            while True:
                await self._runtime.gate.may_read()
                await self._round()
                await self._watch(time.monotonic() + ROUND)

    def _load(self, tx: Tx) -> None:
        self._cursors = inbox.cursors(tx.session)
        self._began = key_values.moment(tx.session, key_values.BEGAN) or now()
        self._since = (self._began - timedelta(days=2)).date()  # a server's days are in its own zone

    async def _find_folders(self) -> None:
        self._folders = await self._imap.folders()
        self._handled = await own_folder(self._imap, self._folders, HANDLED)

    def _cursor(self, folder: str, validity: int) -> int:
        """A new UIDVALIDITY starts the folder afresh; the worker knows the repeats."""
        known, uid = self._cursors.get(folder, (validity, 0))
        return uid if known == validity else 0

    async def _advance(self, folder: str, validity: int, uid: int) -> None:
        if self._cursors.get(folder) != (validity, uid):
            await self._runtime.write(lambda tx: inbox.advance(tx.session, folder, validity, uid))
            self._cursors[folder] = validity, uid

    async def _round(self) -> None:
        runtime, began = self._runtime, now()
        if await runtime.write(lambda tx: downtime.note_date(tx.session, began)):
            log.warning("The system's date has gone back. The games' clocks are set anew.")
            await runtime.write(self._load)
        await self._find_folders()
        self._imap.selected = ""  # select afresh, to learn of a new UIDVALIDITY
        await self._read(INBOX, self._ours.in_inbox)
        try:
            await self._other_folders()
            runtime.recovered("filing")
        except ImapRefused as refusal:  # a full mailbox, say: no reason to stop the games
            runtime.trouble("filing", str(refusal))
        await runtime.write(lambda tx: downtime.note_in_touch(tx.session, began))
        runtime.read_until = began
        runtime.mailbox_read.set()
        runtime.recovered("fetcher")

    async def _other_folders(self) -> None:
        if spam := find_folder(self._folders, "\\junk"):
            await self._read_changed(spam, self._ours.in_spam)
        if sent := find_folder(self._folders, "\\sent"):
            await self._read_changed(sent, self._ours.in_sent, store=False)
        if not self._handled:
            raise ImapRefused(f"{self._account} will not make the folder {HANDLED}. Make it by hand.")
        refused = await self._file(self._handled)
        if time.monotonic() >= self._purge_at:
            await self._purge(self._handled)
            self._purge_at = time.monotonic() + PURGE
        if refused:
            raise ImapRefused(
                f"{self._account} will not move handled mail from {refused[0].folder} to {HANDLED}. "
                "Make room in the mailbox, or move that mail by hand."
            )

    async def _watch(self, until: float) -> None:
        waits: Iterator[float] = iter(())
        while (left := until - time.monotonic()) > 0:
            if await self._read(INBOX, self._ours.in_inbox):
                waits = iter(QUICK_WAITS)
                until = min(until, time.monotonic() + ROUND / 10)  # file it soon
            await self._imap.wait(min(next(waits, left), left))

    async def _read_changed(self, folder: str, ours: Callable[[bytes], bool], *, store: bool = True) -> None:
        validity, last = await self._imap.status(folder)
        if last > self._cursor(folder, validity):
            await self._read(folder, ours, store=store)
        await self._advance(folder, validity, max(last, self._cursor(folder, validity)))

    async def _read(self, folder: str, ours: Callable[[bytes], bool], *, store: bool = True) -> bool:
        """Take our share of a folder's new mail, and say if there was any. Of the rest, read headers only."""
        imap, found = self._imap, False
        await imap.select(folder)
        for uids in _batches(await imap.after(self._cursor(folder, imap.validity), self._since)):
            summaries = await self._fetch(uids, imap.summaries)
            mails = await self._runtime.run(partial(self._choose, [summaries[u] for u in sorted(summaries)], ours))
            for group in _by_weight(mails):
                sizes = {mail.uid: mail.size for mail in group if store and mail.size <= MAX_BYTES}
                whole = await self._fetch(list(sizes), partial(imap.contents, size=sum(sizes.values())))
                await self._runtime.write(partial(self._take, folder, group, whole if store else None), repeatable=True)
                self._cursors[folder], found = (imap.validity, group[-1].uid), True
                self._runtime.mail_in.set()
            await self._advance(folder, imap.validity, uids[-1])
        return found

    async def _fetch(
        self, uids: Sequence[int], fetch: Callable[[Sequence[int]], Awaitable[dict[int, T]]]
    ) -> dict[int, T]:
        """A mail that the server withholds is waited for, but not so long that it stops every game."""
        found: dict[int, T] = {}
        with suppress(ImapRefused):
            found = await fetch(uids) if uids else {}
        for uid in [uid for uid in uids if uid not in found]:
            with suppress(ImapRefused):
                found |= await fetch([uid])
            if uid not in found:
                await self._pass_over(self._imap.selected, uid)
        return found

    async def _pass_over(self, folder: str, uid: int) -> None:
        if self._withheld.setdefault((folder, uid), time.monotonic()) + PATIENCE > time.monotonic():
            raise MailError(f"{self._account} did not hand over mail {uid} of {folder}.")
        log.error("Mail %d of %s cannot be fetched, and is passed over.", uid, folder)
        runtime = self._runtime
        await runtime.write(lambda tx: runtime.tell_host(tx, "withheld", timedelta(hours=1), folder=folder, uid=uid))

    def _choose(self, mails: list[Summary], ours: Callable[[bytes], bool]) -> list[Summary]:
        chosen = []
        for mail in mails:
            try:
                if mail.arrived >= self._began and ours(mail.header):
                    chosen.append(mail)
            except Exception as error:  # it may be personal, so it stays where it is
                log.error("The mail with UID %d could not be judged, and is left: %s", mail.uid, describe(error))
        return chosen

    def _take(self, folder: str, mails: list[Summary], whole: dict[int, bytes] | None, tx: Tx) -> None:
        validity = self._imap.validity
        for mail in mails:
            if whole is not None:
                if mail.uid not in whole and mail.size <= MAX_BYTES:
                    continue
                self._store(tx, mail, whole.get(mail.uid, mail.header))
            inbox.note_unfiled(tx.session, folder, validity, mail.uid)
        inbox.advance(tx.session, folder, validity, mails[-1].uid)
        tx.wake_workers()

    def _store(self, tx: Tx, mail: Summary, raw: bytes) -> None:
        letter = read_envelope(mail.header)
        try:
            lane = self._runtime.desk.lane(letter)
        except Exception as error:  # it will break the desk again when handled, and be set aside
            log.error("No lane was found for a mail: %s", describe(error))
            lane = LOBBY
        inbox.add(tx, raw, lane=lane, sender=letter.sender, arrived=mail.arrived, size=mail.size)
        self._runtime.mails.labels("fetched").inc()

    async def _file(self, handled: str) -> list[Unfiled]:
        """Returns the mail that the server refused to move. That goes to the back of the line, for the next round."""
        imap, runtime = self._imap, self._runtime
        names = {INBOX, *(folder.name for folder in self._folders)}
        refused: list[Unfiled] = []

        def note(tx: Tx) -> None:
            inbox.note_filed(tx.session, mails[-1].id)
            for mail in refused:
                inbox.note_unfiled(tx.session, mail.folder, mail.validity, mail.uid)

        while not refused and (mails := await runtime.write(lambda tx: inbox.unfiled(tx.session, BATCH))):
            if not await runtime.gate.all_saved():
                break
            for (folder, validity), group in groupby(mails, lambda mail: (mail.folder, mail.validity)):
                if folder in names:
                    await imap.select(folder)
                    if imap.validity == validity:  # or else these numbers now belong to other mail
                        run = {mail.uid: mail for mail in group}
                        left = await self._apply(partial(imap.move, folder=handled), list(run))
                        refused += [run[uid] for uid in left]
            await runtime.write(note)
            await self._advance(handled, *await imap.status(handled))
        return refused

    async def _apply(self, command: Callable[[Sequence[int]], Awaitable[None]], uids: Sequence[int]) -> list[int]:
        """Run a command on a batch or, if that is refused, on each mail. Returns the mail that it failed on."""
        with suppress(ImapRefused):
            await command(uids)
            return []
        left = []
        for uid in uids:
            try:
                await command([uid])
            except ImapRefused:
                left += [uid] if await self._imap.exists(uid) else []
        return left

    async def _purge(self, handled: str) -> None:
        imap = self._imap
        await imap.select(handled)
        # On Gmail, deleting from a folder only takes its label off.
        trash = find_folder(self._folders, "\\trash") if imap.can("X-GM-EXT-1") else None
        remove = partial(imap.move, folder=trash) if trash else partial(imap.delete, own_folder=True)
        for uids in _batches(await imap.before(now().date() - timedelta(self._runtime.settings.keep_days))):
            if left := await self._apply(remove, uids):
                log.warning("%d old mails could not be deleted from %s.", len(left), handled)
