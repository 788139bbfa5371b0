"""The first start after a restore. No mail is handled until the store is as new as the mailbox can make it."""

import logging
from collections.abc import Callable
from contextlib import closing, nullcontext
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from pydantic import SecretStr

from referee.daemon.backup.folder import CopyFolder
from referee.daemon.backup.lost_mail import LostMail, find_lost_mail
from referee.daemon.backup.records import SavedState
from referee.daemon.backup.recovery_key import RecoveryKey
from referee.daemon.runtime import Runtime, now
from referee.daemon.settings import TOKEN_FILE, Settings
from referee.mail.transport.account import Account, MailError
from referee.mail.transport.imap import Imap, ImapRefused, open_imap
from referee.store import inbox, key_values
from referee.store.database import LOBBY, Database, Tx
from referee.store.journal import changes

log = logging.getLogger(__name__)


def _restored(database: Database) -> datetime | None:
    with database.reading() as session:
        return key_values.moment(session, key_values.RESTORED)


async def catch_up(
    state: Path, settings: Settings, database: Database, account: Account, new_runtime: Callable[[], Runtime]
) -> None:
    """Does nothing unless the store was restored. It may change the settings, so `new_runtime` must read them again."""
    with database.transaction("catching up") if database.shared else nullcontext():  # the other workers wait
        if not _restored(database):
            return
        try:
            async with open_imap(account, settings.tokens(state)) as imap:
                exact = await _take_newer_copy(state, settings, database, imap)
                taken = _restored(database) or now()
                with closing(new_runtime()) as runtime:
                    lost = await find_lost_mail(runtime, imap, taken, exact)
                    await runtime.write(partial(_finish, runtime, taken, lost), LOBBY)
        except MailError as error:
            raise MailError(
                f"After a restore, the referee cannot start until it has read its mailbox. {error}"
            ) from None


async def _take_newer_copy(state: Path, settings: Settings, database: Database, imap: Imap) -> bool:
    """Returns whether the store now has all that the copy's referee had told anyone."""
    folder = CopyFolder(RecoveryKey.of(database.keys))
    try:
        await folder.open(imap)
    except ImapRefused:
        if imap.selected:
            raise
        return False  # the mailbox allows no such folder
    with database.reading() as session:
        position = changes.position(session)
    found = await folder.find(download=False)
    if found.newest and found.newest.record not in (position.record, *position.attempts):
        found = await folder.find(download=True)
    if found.fault:
        log.warning("%s", found.fault)
    held = bool(found.newest and found.newest.record in (position.record, *position.attempts))
    newer = bool(found.newest and not held and found.newest.number > position.number)
    # A store that has never saved a record has no number to compare: release 0.1.0 may have run after the copy.
    if newer and (position.record or found.saved.newest.taken > (_restored(database) or now())):
        if found.saved.files.digest() != position.files:
            _replace_files(state, settings, found.saved)
        found.saved.fill(state, settings.database_url.get_secret_value(), database.keys, found.position, replace=True)
        return found.exact
    highest = max(found.highest, position.last_number)
    with database.transaction() as tx:
        changes.move_to(tx.session, position.model_copy(update={"number": highest, "last_number": highest}))
    return held and found.exact


def _replace_files(state: Path, settings: Settings, saved: SavedState) -> None:
    """The settings by which this referee reaches its mailbox and database stay as they are, since they work."""
    names = [name for name in Settings.model_fields if name.startswith(("imap_", "smtp_", "database_", "oauth_"))]
    values = {name: getattr(settings, name) for name in names}
    kept = {
        name: value.get_secret_value() if isinstance(value, SecretStr) else str(value) for name, value in values.items()
    }
    saved.files.unpack(state, but=TOKEN_FILE)
    saved.files.apply_settings(state, kept)


def _finish(runtime: Runtime, taken: datetime, lost: LostMail | None, tx: Tx) -> None:
    paused, gone = runtime.desk.mail_lost(tx, taken, now(), lost.letters, lost.games) if lost else ([], [])
    for letter in lost.letters if lost else ():
        inbox.first_sight(tx, letter.fingerprint)  # so that it is not played a second time
    if paused or gone:
        names = (", ".join(each) or "none" for each in (paused, gone))
        log.warning("The restore is not exact. Games paused: %s. Games lost: %s. Their players are told.", *names)
    exact = not (paused or gone or (lost and (lost.letters or lost.games is None)))
    log.info("Restored as of %s UTC.", f"{taken:%Y-%m-%d %H:%M}")
    facts = {"taken": taken, "whole": exact, "certain": not lost, "paused": paused, "gone": gone}
    runtime.tell_host(tx, "restored", timedelta(), **facts, blind=bool(lost and lost.games is None))
    key_values.drop(tx.session, key_values.RESTORED)
    changes.ask_for_snapshot(tx.session)
