"""The embedded server's mailboxes: pymap's in-memory ones, with every change written through to a file.

pymap reports each change of a folder to its table of modification numbers, before it answers the client
or wakes another. That table is where the writing is done. Mail shows hands, so it is stored encrypted.
"""

import secrets
import sqlite3
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from pymap.backend.dict.mailbox import MailboxData, MailboxSet, Message, _ModSequenceMapping
from pymap.concurrent import Event
from pymap.mime import MessageContent
from pymap.parsing.specials import ObjectId
from pymap.parsing.specials.flag import Flag
from pymap.selected import SelectedMailbox

from referee.mail.transport.account import MailError

FORMAT = 1
_TABLES = f"""
PRAGMA journal_mode=WAL;
PRAGMA synchronous=NORMAL;
PRAGMA foreign_keys=ON;
CREATE TABLE IF NOT EXISTS folder (id INTEGER PRIMARY KEY, owner, name, validity, last_uid);
CREATE TABLE IF NOT EXISTS mail (
    folder REFERENCES folder ON DELETE CASCADE, uid, arrived, flags, sealed, PRIMARY KEY (folder, uid)
);
PRAGMA user_version={FORMAT};
"""


class Spool:
    def __init__(self, kept: tuple[Path, bytes] | None) -> None:
        if kept:
            kept[0].touch(mode=0o600)
        self.db = sqlite3.connect(kept[0] if kept else ":memory:")
        if self.db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
            raise MailError("The embedded server's mail was stored by a newer release. Upgrade Referee.")
        self.db.executescript(_TABLES)
        self._cipher = AESGCM(kept[1] if kept else secrets.token_bytes(32))
        self._owners: dict[str, _Folders] = {}

    def close(self) -> None:
        self.db.close()

    def folders(self, owner: str) -> MailboxSet:
        if owner not in self._owners:
            self._owners[owner] = _Folders(self, owner)
        return self._owners[owner]

    def seal(self, raw: bytes) -> bytes:
        nonce = secrets.token_bytes(12)
        return nonce + self._cipher.encrypt(nonce, raw, None)

    def open(self, sealed: bytes) -> bytes:
        return self._cipher.decrypt(sealed[:12], sealed[12:], None)


class _Changes(_ModSequenceMapping):
    def __init__(self, spool: Spool, folder: int, messages: dict[int, Message]) -> None:
        super().__init__()
        self._spool, self._folder, self._messages = spool, folder, messages

    def update(self, uids: Iterable[int]) -> None:
        uids = list(uids)
        for uid in uids:
            if uid in self._messages:
                self._write(self._messages[uid])
        super().update(uids)

    def _write(self, mail: Message) -> None:
        flags, key = b" ".join(map(bytes, mail.permanent_flags)), (self._folder, mail.uid)
        with self._spool.db as db:
            if db.execute("UPDATE mail SET flags = ? WHERE folder = ? AND uid = ?", (flags, *key)).rowcount:
                return
        del self._messages[mail.uid]  # nobody may see a UID that a restart could give out again
        sealed = self._spool.seal(bytes(mail._content or b""))
        with self._spool.db as db:
            db.execute("INSERT INTO mail VALUES (?, ?, ?, ?, ?)", (*key, str(mail.internal_date), flags, sealed))
            db.execute("UPDATE folder SET last_uid = ?2 WHERE id = ?1", key)
        self._messages[mail.uid] = mail

    def expunge(self, uids: Iterable[int]) -> None:
        uids = list(uids)
        with self._spool.db as db:
            db.executemany("DELETE FROM mail WHERE folder = ? AND uid = ?", [(self._folder, u) for u in uids])
        super().expunge(uids)


class _Folder(MailboxData):
    def __init__(self, folders: MailboxSet, spool: Spool, number: int, validity: int, last_uid: int) -> None:
        super().__init__(folders._content_cache, folders._thread_cache)
        self.number, self._uid_validity, self._max_uid = number, validity, last_uid
        self._mod_sequences = _Changes(spool, number, self._messages)
        stored = "SELECT uid, arrived, flags, sealed FROM mail WHERE folder = ? ORDER BY uid"
        for uid, arrived, flags, sealed in spool.db.execute(stored, (number,)):
            content = MessageContent.parse(spool.open(sealed))
            self._messages[uid] = Message(
                uid,
                datetime.fromisoformat(arrived),
                map(Flag, flags.split()),
                email_id=self._content_cache.add(content),
                thread_id=self._thread_cache.add(content),
                content=content,
            )

    async def move(self, uid: int, destination: MailboxData, *, recent: bool = False) -> int | None:
        """pymap deletes first, and a kill just then would lose the mail."""
        new_uid = await self.copy(uid, destination, recent=recent)
        await self.delete([uid])
        return new_uid

    async def update_selected(self, selected: SelectedMailbox, *, wait_on: Event | None = None) -> SelectedMailbox:
        """pymap's IDLE would sleep through mail that came just before it."""
        behind = selected.mod_sequence != self._mod_sequences.highest
        return await super().update_selected(selected, wait_on=None if behind else wait_on)


class _Folders(MailboxSet):
    def __init__(self, spool: Spool, owner: str) -> None:
        super().__init__()
        self._spool, self._owner = spool, owner
        stored = "SELECT name, id, validity, last_uid FROM folder WHERE owner = ?"
        for name, *folder in spool.db.execute(stored, (owner,)).fetchall():
            self._set[name] = _Folder(self, spool, *folder)
        self._inbox = self._set.pop("INBOX") if "INBOX" in self._set else self._create("INBOX")

    def _create(self, name: str) -> _Folder:
        validity = 1 + secrets.randbelow(2**31 - 1)
        with self._spool.db as db:
            row = db.execute("INSERT INTO folder VALUES (NULL, ?, ?, ?, 0)", (self._owner, name, validity))
        return _Folder(self, self._spool, row.lastrowid or 0, validity, 0)

    async def add_mailbox(self, name: str) -> ObjectId:
        if name in self._set:
            raise ValueError(name)
        self._set[name] = self._create(name)
        return self._set[name].mailbox_id

    async def delete_mailbox(self, name: str) -> None:
        await super().delete_mailbox(name)
        with self._spool.db as db:
            db.execute("DELETE FROM folder WHERE owner = ? AND name = ?", (self._owner, name))

    async def rename_mailbox(self, before: str, after: str) -> None:
        await super().rename_mailbox(before, after)
        names = [(name, folder.number) for name, folder in self._set.items() if isinstance(folder, _Folder)]
        with self._spool.db as db:
            db.executemany("UPDATE folder SET name = ? WHERE id = ?", names)
        if not isinstance(self._inbox, _Folder):
            self._inbox = self._create("INBOX")
