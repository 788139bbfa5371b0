"""The mailbox's folder of pieces.

Two standard flags say what the pieces themselves cannot. A full mailbox still takes a flag.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from referee.daemon.backup import chain, pieces
from referee.daemon.backup.pieces import CutRecord, PieceLabel
from referee.daemon.backup.records import SavedState
from referee.daemon.backup.recovery_key import RecoveryKey
from referee.daemon.fetcher import own_folder
from referee.mail.transport.imap import BATCH, Imap, ImapRefused, find_folder
from referee.store.journal.changes import CopyPosition

BACKUP = "Referee-backup"
FOLLOWED = "\\Answered"  # a later record was saved, so a restore can tell when the last is missing
BEHIND = "\\Flagged"  # play went on after this record without being saved
_EVER = date(1970, 1, 2)
_TRIES = 3


def _batches(uids: Sequence[int], size: int = BATCH) -> Iterator[Sequence[int]]:
    return (uids[start : start + size] for start in range(0, len(uids), size))


@dataclass(frozen=True)
class FoundCopy:
    """The newest whole chain in the folder."""

    newest: PieceLabel | None
    highest: int  # the highest number of any piece
    fault: str  # why a later chain cannot be used
    behind: bool
    saved: SavedState  # empty if only the labels were read

    @property
    def exact(self) -> bool:
        return bool(self.newest and not self.fault and not self.behind)

    @property
    def position(self) -> CopyPosition:
        """That of a store which holds this copy."""
        record = self.newest.record if self.newest else ""
        return CopyPosition(record=record, number=self.highest, last_number=self.highest)


class CopyFolder:
    """It remembers the labels from one connection to the next."""

    def __init__(self, key: RecoveryKey) -> None:
        self.key = key
        self.own: dict[int, PieceLabel] = {}  # by UID
        self.foreign: dict[int, PieceLabel] = {}  # made with other keys
        self.sizes: dict[int, int] = {}  # of every mail there
        self._validity = 0

    async def open(self, imap: Imap) -> bool:
        """Make the folder if need be, and read its labels. Returns whether earlier UIDs still hold."""
        self._imap, folders = imap, await imap.folders()
        if not (name := await own_folder(imap, folders, BACKUP)):
            raise ImapRefused(f"The mail server will not make the folder {BACKUP}. Make it by hand.")
        # On Gmail, deleting from a folder only takes its label off.
        self._name, self._trash = name, find_folder(folders, "\\trash") if imap.can("X-GM-EXT-1") else None
        await imap.select(name)
        same, self._validity = imap.validity == self._validity, imap.validity
        if not same:
            self._forget(list(self.sizes))
        await self.look(whole=True)
        return same

    def _forget(self, uids: Sequence[int]) -> None:
        for uid in uids:
            for known in self.own, self.foreign, self.sizes:
                known.pop(uid, None)

    async def look(self, *, whole: bool = False) -> None:
        """Read the labels of new pieces. With `whole`, also notice those that are gone."""
        if whole:
            uids = await self._imap.matching("ALL")
            self._forget(list(self.sizes.keys() - set(uids)))
        else:
            uids = await self._imap.after(max(self.sizes, default=0), _EVER)
        for batch in _batches([uid for uid in uids if uid not in self.sizes]):
            for uid, mail in (await self._imap.summaries(batch)).items():
                if label := PieceLabel.read(mail.header, self.key):
                    (self.own if label.key == self.key.id else self.foreign)[uid] = label
                self.sizes[uid] = mail.size

    async def add(self, record: CutRecord, label: PieceLabel, *, behind: bool) -> list[int]:
        """Store a record's pieces, and read the label of any that came in between. Returns their UIDs."""
        for part, mail in pieces.write(record, label, self.key):
            uid = await self._imap.append(self._name, mail, f"\\Seen {BEHIND}" if behind else "\\Seen")
            if uid and uid - 1 == max(self.sizes, default=0):
                self.own[uid], self.sizes[uid] = part, len(mail)
            else:
                await self.look()
        uids = [uid for uid, found in self.own.items() if found.record == label.record]
        if not uids:
            raise ImapRefused(f"The mail server took a mail for {BACKUP}, but does not show it there.")
        return uids

    async def unfollowed(self) -> list[int]:
        return [uid for uid in await self._imap.matching("UNANSWERED") if uid in self.own]

    async def flag(self, uids: Sequence[int], flag: str) -> None:
        """Where the server keeps no flags, a restore still has the handled mail to go by."""
        with suppress(ImapRefused):
            for batch in _batches([uid for uid in uids if uid in self.own]):
                await self._imap.add_flag(batch, flag)

    async def remove(self, uids: Sequence[int]) -> None:
        for batch in _batches(uids):
            await (self._imap.move(batch, self._trash) if self._trash else self._imap.delete(batch, own_folder=True))
            self._forget(batch)

    async def find(self, *, download: bool) -> FoundCopy:
        """A referee that is still running may prune the folder meanwhile, so a fault is looked at again."""
        opened: dict[int, bytes | None] = {}
        for _ in range(_TRIES):
            followed, behind = await self._imap.matching("ANSWERED"), await self._imap.matching("FLAGGED")
            await self.look(whole=True)
            if download:
                await self._download(opened)
            found = self._choose(opened if download else None, set(followed), set(behind))
            if not found.fault:
                break
        return found

    async def _download(self, opened: dict[int, bytes | None]) -> None:
        for batch in _batches([uid for uid in self.own if uid not in opened], 10):
            mails = await self._imap.contents(batch, sum(self.sizes[uid] for uid in batch))
            opened |= {uid: pieces.read(mail, self.own[uid], self.key) for uid, mail in mails.items()}

    def _choose(self, opened: dict[int, bytes | None] | None, followed: set[int], behind: set[int]) -> FoundCopy:
        usable = {uid: label for uid, label in self.own.items() if opened is None or opened.get(uid)}
        records = chain.whole_records(usable)
        found = chain.newest_whole(records)
        last = found[0] if found else None
        later = [uid for uid, label in self.own.items() if not last or label.number > last.label.number]
        fault = ""
        if changed := [self.own[uid].number for uid in later if opened and opened.get(uid, b"") is None]:
            fault = f'A piece of the copy has been changed or damaged: "Referee backup {min(changed)}" in {BACKUP}.'
        elif last is not next(iter(records.values()), None) or (self.own and not last):
            after = f'after "Referee backup {last.label.number}"' if last else "in its first record"
            fault = f"A piece of the copy is missing from {BACKUP}, {after}."
        elif last and followed.intersection(last.uids):
            fault = (
                f'The newest piece of the copy is missing from {BACKUP}, after "Referee backup {last.label.number}".'
            )
        saved = [b"".join(opened[uid] or b"" for uid in record.uids) for record in found] if opened else []
        highest = max((label.number for label in self.own.values()), default=0)
        is_behind = bool(last and behind.intersection(last.uids))
        return FoundCopy(last.label if last else None, highest, fault, is_behind, SavedState(saved))
