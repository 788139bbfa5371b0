"""Trying everything that the daemon will need, and saying what to mend."""

import os
import shutil
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from referee.daemon.account.probe import Probed, probe, tagged
from referee.daemon.backup.folder import BACKUP
from referee.daemon.error_text import describe
from referee.daemon.fetcher import HANDLED, INBOX, own_folder
from referee.daemon.settings import CORRECTIONS_FILE, SETTINGS_FILE, Settings, add_setting
from referee.desk.upfront.host_figures import load_figures
from referee.mail.transport.account import MailError
from referee.mail.transport.imap import Imap, open_imap
from referee.mail.transport.smtp import Smtp
from referee.reports.override_check import override_faults
from referee.rules.loading.corrections_file import corrections_in_words
from referee.store import inbox
from referee.store.database import SQLITE_FILE, Database
from referee.store.files import owned_by_root
from referee.store.keys import KEY_FILE

ROOM = 100_000_000
CAUSES = 4  # shown for one template
OK, NOTE, WRONG = "ok", "note", "WRONG"


class Doctor:
    def __init__(self, state: Path, say: Callable[[str, str], None], patience: float) -> None:
        self._state, self._say, self._patience = state, say, patience
        self._settings = Settings.load(state)
        self._imap, self._smtp = self._settings.accounts()
        self._tokens = self._settings.tokens(state)

    async def examine(self) -> None:
        for check in (self._folder, self._templates, self._corrections, self._store, self._mailbox, self._round_trip):
            try:
                await check()
            except Exception as error:
                self._say(WRONG, describe(error))

    async def _folder(self) -> None:
        for path in (self._state / KEY_FILE, self._state / SETTINGS_FILE):
            if os.name == "posix" and path.exists() and path.stat().st_mode & 0o077:
                self._say(WRONG, f"Others can read {path}. Run: chmod 600 {path}")
        for path in owned_by_root(self._state):
            if not path.stat().st_mode & 0o044 or path.name.startswith(SQLITE_FILE):
                cure = f"chown --reference={self._state} {path}"
                self._say(WRONG, f"{path} belongs to root, so the referee cannot use it. Run: {cure}")
        if self._state.exists() and shutil.disk_usage(self._state).free < ROOM:
            self._say(WRONG, f"The disk of {self._state} has under 100 MB free. Make room.")
        if not self._settings.host_address:
            self._say(NOTE, "No host_address is set, so you will get no warnings and no digest.")

    async def _templates(self) -> None:
        folder = self._state / "templates"
        for name, causes in override_faults(folder).items():
            more = f"; and {len(causes) - CAUSES} more" * (len(causes) > CAUSES)
            cure = "Where it fails, the shipped wording is used. Mend or remove it, and restart."
            self._say(WRONG, f"The template {folder / name} does not fit: {'; '.join(causes[:CAUSES])}{more}. {cure}")

    async def _corrections(self) -> None:
        data, fault = load_figures(self._state / CORRECTIONS_FILE)
        if fault:
            self._say(WRONG, f"{fault}. Until it is mended, new games have the shipped figures.")
        elif count := len(corrections_in_words(data)):
            self._say(OK, f"Figures that {CORRECTIONS_FILE} corrects for new games: {count}.")

    async def _store(self) -> None:
        url = self._settings.database_url.get_secret_value()
        with closing(Database.open(self._state, url)) as database, database.reading() as session:
            self._say(OK, "The database opens, and the keys are its own.")
            if aside := inbox.count(session, aside=True):
                self._say(NOTE, f"Mails set aside: {aside}. See `referee queue`.")

    async def _mailbox(self) -> None:
        async with open_imap(self._imap, self._tokens) as imap:
            self._say(OK, f"Logged in to IMAP at {self._imap}, over TLS.")
            if not imap.can("IDLE"):
                self._say(NOTE, "The server has no IDLE, so answers may take ten seconds longer.")
            for name in [HANDLED, *[BACKUP] * self._settings.mailbox_backup]:
                if not await own_folder(imap, await imap.folders(), name):
                    self._say(WRONG, f"The server will not make the folder {name}. Make it by hand.")

    async def _round_trip(self) -> None:
        address = self._settings.address
        with closing(Smtp(self._smtp, address, self._tokens)) as smtp:
            await smtp.connect()
            self._say(OK, f"Logged in to SMTP at {self._smtp}, over TLS.")
            try:
                async with open_imap(self._imap, self._tokens) as imap:
                    if await self._try_address(smtp, imap) and self._settings.reply_tags:
                        await self._try_tags(smtp, imap)
            except MailError as error:
                raise MailError(f"No test mail could be tried. {error}") from None

    async def _try_address(self, smtp: Smtp, imap: Imap) -> bool:
        address = self._settings.address
        found = await probe(self._state, self._settings, smtp, imap, address, self._patience)
        self._report(address, found, "Check that it is this mailbox's address.")
        if found.folder and found.sender != address:
            self._say(
                NOTE,
                f"The provider changes the referee's From to {found.sender}. Replies still arrive, but a new mail to "
                f"that address may not be read. Add {address} to the addresses that the account may send as.",
            )
        return bool(found.folder)

    async def _try_tags(self, smtp: Smtp, imap: Imap) -> None:
        address = tagged(self._settings.address)
        found = await probe(self._state, self._settings, smtp, imap, address, self._patience)
        if found.folder or "reply_tags" in self._settings.model_fields_set:
            return self._report(address, found, "Set reply_tags = false, or have +tags delivered to the inbox.")
        add_setting(self._state, "reply_tags = false")
        return self._say(
            NOTE,
            f"A test mail to {address} {found.outcome}. So reply_tags = false is now in {SETTINGS_FILE}, and a reply "
            "is known by its subject and Message-ID. Restart the referee if it is running.",
        )

    def _report(self, address: str, found: Probed, cure: str) -> None:
        cure = "" if found.folder == INBOX else "Set up SPF and DKIM." if found.folder else cure
        self._say(WRONG if cure else OK, f"A test mail to {address} {found.outcome}. {cure}".strip())
