"""Rebuilding a lost state folder from the mailbox's copy."""

from datetime import datetime
from pathlib import Path

from referee.daemon.backup.folder import BACKUP, CopyFolder, FoundCopy
from referee.daemon.backup.recovery_key import RecoveryKey
from referee.daemon.settings import Settings, SettingsError
from referee.mail.transport.account import Account
from referee.mail.transport.imap import open_imap
from referee.store.backup import check_unused
from referee.store.files import StoreError
from referee.store.keys import RootKeys


def _check(found: FoundCopy, folder: CopyFolder, partial: bool) -> None:
    if not folder.own and folder.foreign:
        why = f"That recovery key is wrong for this mailbox: the copy in {BACKUP} was made with another key."
    elif not folder.own:
        why = f"This mailbox has no copy: {BACKUP} is missing or empty. Check REFEREE_IMAP_URL, and look in the trash."
    elif found.fault and not (partial and found.newest):
        rest = (
            "run this again with --partial, which pauses the games that went on" if found.newest else "restore a file"
        )
        why = f"{found.fault} If it is in the trash, move it back. If not, {rest}."
    else:
        return
    raise StoreError(f"{why} Nothing was changed.")


async def from_mailbox(state: Path, key: RecoveryKey, *, partial: bool = False) -> tuple[datetime, bool]:
    """Returns when the copy was last saved, and whether the mailbox shows it to be the latest state."""
    check_unused(state)
    settings = Settings.load(state)
    if not settings.imap_url:
        raise SettingsError("Set REFEREE_IMAP_URL to the mailbox, such as imaps://user:password@host:993.")
    state.mkdir(mode=0o700, parents=True, exist_ok=True)  # noqa: ASYNC240 (nothing else runs)
    folder = CopyFolder(key)
    async with open_imap(Account.parse(settings.imap_url.get_secret_value(), "imap"), settings.tokens(state)) as imap:
        await folder.open(imap)
        found = await folder.find(download=True)
    _check(found, folder, partial)
    files, url = found.saved.files, settings.database_url.get_secret_value()
    keys = RootKeys.parse(files.keys)
    found.saved.fill(state, url, keys, found.position)
    files.unpack(state)
    try:
        # Never the database that the copy came from.
        files.apply_settings(state, {"database_url": url, "imap_url": settings.imap_url.get_secret_value()})
    except SettingsError as error:
        raise SettingsError(f"All is restored, but the settings need mending before `referee serve`. {error}") from None
    finally:
        keys.save(state)
    return found.saved.newest.taken, found.exact
