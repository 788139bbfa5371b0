"""Keeping the mailbox's copy up to date.

A save reads the changed rows as they stand at one moment, notes the record's id in the database, stores its pieces,
and only then clears the changes. After a kill the same changes are saved again, in a record with a higher number.
"""

import asyncio
import hashlib
import logging
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import NoReturn

from sqlmodel import select

from referee.daemon.backup import chain, records, rivals
from referee.daemon.backup.files import FileWatcher
from referee.daemon.backup.folder import BACKUP, BEHIND, FOLLOWED, CopyFolder
from referee.daemon.backup.pieces import SNAPSHOT, CutRecord, PieceLabel
from referee.daemon.backup.recovery_key import RecoveryKey
from referee.daemon.error_text import describe
from referee.daemon.runtime import POLL, Runtime, now
from referee.mail.transport.account import Account
from referee.mail.transport.imap import Imap, ImapRefused, open_imap
from referee.store import downtime, key_values, schema
from referee.store.database import Tx, is_outage
from referee.store.files import StoreError
from referee.store.journal import changes, rows
from referee.store.journal.changes import EVERYTHING, CopyPosition
from referee.store.outbox import Outgoing

log = logging.getLogger(__name__)

PART = "backup"  # its name among the daemon's parts, and the lane that guards the position
LOOK, LOOK_AT_ALL = 4.0, 120.0  # seconds between looks for another referee's pieces, and for missing ones
ANSWER_WITHIN = 10.0  # seconds for an elder referee to show that it runs
LAST_SAVE = 5.0  # seconds, at a stop
HOUR = 3600.0
# A new snapshot is due when the changes outweigh both the last one and the first figure. A record counts as
# at least the second, so that the folder never has very many mails.
LEAST_CHANGES, LEAST_RECORD = 8_000_000, 16_000
FAILURES = 2  # in a row, before play goes on unsaved
KEPT_ATTEMPTS = 8


@dataclass(frozen=True)
class _Unsaved:
    """The store as it was at one moment."""

    position: CopyPosition
    change_ids: list[int]
    outbox: frozenset[int]
    files: str
    snapshot: bool
    record: CutRecord  # empty if there is nothing to save


def _can_wait(table: str, key: str) -> bool:
    """These change at every look at the mailbox, and no mail depends on them."""
    return table in ("cursor", "unfiled") or (table, key) == ("fact", f'["{downtime.IN_TOUCH}"]')


class Saver:
    def __init__(self, state: Path, runtime: Runtime, account: Account) -> None:
        self._runtime, self._account, self._gate = runtime, account, runtime.gate
        self._state = state
        self._folder = CopyFolder(RecoveryKey.of(runtime.database.keys))
        self._files = FileWatcher(state, runtime.database.keys)
        self._revision = schema.revisions()[-1]
        self._failures = self._failed_logins = 0
        self._foreign_seen: int | None = None  # the highest UID of another referee's that has been judged
        self._room = 0  # bytes of changes until the next snapshot
        self._snapshot_at = self._saved_at = 0.0
        self._whole = False  # whether the folder has the chain on which the next record builds
        self._cause = ""  # of the last failure
        self._unfollowed: list[int] = []

    async def run(self) -> NoReturn:
        gate, logged_in = self._gate, False
        try:
            if not self._runtime.settings.mailbox_backup:
                await self._keep_none()
            await gate.mailbox_answers.wait()
            gate.mailbox_answers.clear()
            async with open_imap(self._account, self._runtime.tokens) as imap:
                logged_in = True
                await self._keep_up(imap)
        except rivals.OtherReferee as other:
            gate.reset()
            self._runtime.halt(other)
            await asyncio.Future()
            raise
        except asyncio.CancelledError:  # on PostgreSQL, another worker may lead before this one does again
            gate.reset()
            raise
        except Exception as error:
            gate.fail()
            if logged_in:
                gate.mailbox_answers.set()
            if not is_outage(error):
                self._cause = describe(error)
                self._failures += logged_in
                self._failed_logins = 0 if logged_in else self._failed_logins + 1
                if self._failures > FAILURES or self._failed_logins > FAILURES + 1:
                    await self._go_on_unsaved()
            raise

    async def _keep_none(self) -> NoReturn:
        """Remove the copy, since a restore from it would be out of date."""
        self._gate.bypass()
        if (await self._runtime.write(lambda tx: changes.position(tx.session))).record:
            async with open_imap(self._account, self._runtime.tokens) as imap:
                await self._folder.open(imap)
                await self._folder.remove(list(self._folder.own))
            await self._runtime.write(lambda tx: changes.move_to(tx.session, CopyPosition()))
        self._runtime.recovered(PART)
        while True:
            await self._runtime.write(lambda tx: changes.ask_for_snapshot(tx.session))  # which drops the changes
            await asyncio.sleep(LOOK_AT_ALL)

    async def _go_on_unsaved(self) -> None:
        if not self._gate.bypassed:
            self._gate.bypass()
            log.error("The mailbox does not take the backup. Play goes on without it. %s", self._cause)
            tell = partial(self._runtime.tell_host, notice="unsaved", quiet=timedelta(days=7))
            await self._runtime.write(partial(tell, cause=self._cause, folder=BACKUP))

    async def _keep_up(self, imap: Imap) -> NoReturn:
        folder = self._folder
        self._ours = await self._runtime.write(self._label)
        if not await folder.open(imap):
            self._foreign_seen = None
        await self._check_chain()
        self._unfollowed = await folder.unfollowed()
        if self._failures >= FAILURES:
            await folder.flag(self._unfollowed, BEHIND)
            await self._go_on_unsaved()
        await self._tidy()
        if self._foreign_seen is None:
            await self._wait_for_elder()
        await self._save(always=True)  # any other referee sees this record
        look_at, look_at_all = time.monotonic() + LOOK, time.monotonic() + LOOK_AT_ALL
        while True:
            await self._pause()
            if time.monotonic() >= look_at_all:
                await folder.look(whole=True)
                await self._check_chain()
                look_at_all = time.monotonic() + LOOK_AT_ALL
            elif time.monotonic() >= look_at:
                await folder.look()
                look_at = time.monotonic() + LOOK
            await self._save(always=await self._answer_others())

    async def _pause(self) -> None:
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL):
                    await self._gate.wanted.wait()
        except asyncio.CancelledError:  # so that a restore after a clean stop repeats no mail
            with suppress(Exception):
                async with asyncio.timeout(LAST_SAVE):
                    await self._save()
            raise

    def _label(self, tx: Tx) -> PieceLabel:
        address = hashlib.sha256(self._runtime.settings.address.encode()).hexdigest()[:8]
        began = key_values.moment(tx.session, key_values.BEGAN) or now()
        return PieceLabel(address, int(began.timestamp()), self._folder.key.id, 0, "", "")

    def _others(self, after: int) -> list[PieceLabel]:
        found = self._folder.foreign.items()
        return [label for uid, label in found if uid > after and label.address == self._ours.address]

    async def _wait_for_elder(self) -> None:
        """If an elder referee has written here since this one did, touch no mail until it has had time to answer."""
        self._foreign_seen = max(self._folder.foreign, default=0)
        if any(rivals.is_elder(other, self._ours) for other in self._others(max(self._folder.own, default=0))):
            log.warning(
                "%s holds the copy of an earlier referee at this address. To get its games back, stop this one and "
                "run `referee restore --from-mailbox`.",
                BACKUP,
            )
            await self._store(await asyncio.to_thread(self._read, True, True), release=False)
            await asyncio.sleep(ANSWER_WITHIN)
            await self._folder.look()
            await self._answer_others()

    async def _answer_others(self) -> bool:
        """Returns whether a later referee has written, who must be shown that this one runs."""
        others = self._others(self._foreign_seen or 0)
        self._foreign_seen = max(self._folder.foreign, default=0)
        if any(rivals.is_elder(other, self._ours) for other in others):
            raise rivals.elder_is_running()
        if others:
            log.warning("Another referee was started on this mailbox, with the same address. It will stop.")
            await self._runtime.write(
                partial(self._runtime.tell_host, notice="second_referee", quiet=timedelta(days=1))
            )
        return bool(others)

    async def _check_chain(self) -> None:
        position, sizes = await self._runtime.write(lambda tx: changes.position(tx.session)), self._folder.sizes
        rivals.check_same_keys(self._folder.own, position)
        self._chain = chain.back_from(chain.whole_records(self._folder.own), position.record)
        self._whole = bool(self._chain) and position.revision == self._revision
        *later, first = [sum(sizes[uid] for uid in record.uids) for record in self._chain] or [0]
        self._room = max(first, LEAST_CHANGES) - sum(max(size, LEAST_RECORD) for size in later)

    async def _tidy(self) -> None:
        """Remove what came before the chain's snapshot, and the parts of records that were cut short."""
        own, oldest = self._folder.own, self._chain[-1].label.number if self._chain else 0
        whole = chain.whole_records(own)
        try:
            await self._folder.remove(
                [u for u, each in own.items() if each.number < oldest or each.record not in whole]
            )
            self._runtime.recovered("pruning")
        except ImapRefused as refusal:  # no reason to stop saving
            self._runtime.trouble("pruning", str(refusal))

    async def _save(self, *, always: bool = False) -> None:
        """While nobody waits for it, a record may be out of date as it arrives. So a second one follows."""
        if self._gate.bypassed:
            await self._store(await asyncio.to_thread(self._read, True, not self._whole), release=False)
            self._gate.bypassed, always = False, True
        moment = time.monotonic()
        due = self._room < 0 and moment >= self._snapshot_at
        if due:  # if the mailbox has no room for two snapshots, changes are saved meanwhile
            self._snapshot_at = moment + HOUR
        self._gate.start_save()
        always = always or moment > self._saved_at + HOUR
        await self._store(await asyncio.to_thread(self._read, always, due or not self._whole), release=True)
        self._failures = self._failed_logins = 0
        self._runtime.recovered(PART)

    def _read(self, always: bool, snapshot: bool) -> _Unsaved:
        database = self._runtime.database
        with database.reading() as session:
            position, pending = changes.position(session), changes.pending(session)
            outbox = frozenset(session.connection().scalars(select(Outgoing.id)))
            files, digest = self._files.current()  # after the rows, which may need a new scenario
            changed = [(table, key) for _, table, key in pending]
            snapshot = snapshot or any(table == EVERYTHING for table, _ in changed)
            with_files, record = snapshot or digest != position.files, CutRecord(self._state, database.keys)
            if always or with_files or not all(_can_wait(*each) for each in changed):
                heading = records.RecordHeading(
                    revision=self._revision, taken=now(), files=files if with_files else None
                )
                source = session.connection(), database.keys
                lines = rows.every_row(*source) if snapshot else rows.changed_rows(*source, changed)
                for packed in records.pack(heading, lines):
                    record.write(packed)
        return _Unsaved(position, [number for number, _, _ in pending], outbox, digest, snapshot, record)

    async def _store(self, unsaved: _Unsaved, *, release: bool) -> None:
        """With `release`, the mail that waits for this save may leave as soon as the mailbox has it."""
        folder, before = self._folder, unsaved.position
        rivals.check_same_keys(folder.own, before)
        if not unsaved.record:
            return self._gate.finish_save(unsaved.outbox)
        previous = SNAPSHOT if unsaved.snapshot else before.record
        label = replace(self._ours, number=before.last_number + 1, record=secrets.token_hex(12), previous=previous)
        arrived = [each.record for each in folder.own.values() if each.number > before.number]
        attempts = tuple(dict.fromkeys([*arrived, *before.attempts[-KEPT_ATTEMPTS:], label.record]))
        trying = before.model_copy(update={"last_number": label.number, "attempts": attempts})
        await self._runtime.write(partial(_move, before, trying, []), PART)
        uids = await folder.add(unsaved.record, label, behind=self._gate.bypassed)
        try:
            rivals.check_same_keys(folder.own, trying, before=max(uids))
        except rivals.OtherReferee:
            with suppress(Exception):
                await folder.remove(uids)
            raise
        await folder.flag(self._unfollowed, FOLLOWED)
        self._unfollowed, self._saved_at = uids, time.monotonic()
        if release:
            self._gate.finish_save(unsaved.outbox)
        saved = {"record": label.record, "number": label.number, "revision": self._revision, "files": unsaved.files}
        confirm = partial(_move, trying, trying.model_copy(update=saved), unsaved.change_ids)
        await self._runtime.write(confirm, PART, repeatable=True)
        self._room -= max(sum(folder.sizes[uid] for uid in uids), LEAST_RECORD)
        if unsaved.snapshot:
            self._snapshot_at = 0.0
            await self._check_chain()
            await self._tidy()
        return None


def _move(old: CopyPosition, new: CopyPosition, saved: list[int], tx: Tx) -> None:
    if changes.position(tx.session) != old:
        raise StoreError("Another worker has saved to the mailbox meanwhile.")
    changes.move_to(tx.session, new)
    changes.clear(tx.session, saved)
