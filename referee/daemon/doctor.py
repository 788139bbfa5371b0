"""Trying everything that the daemon will need, and saying what to mend."""

import asyncio
import os
import secrets
import shutil
import time
from collections.abc import Callable
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from referee.daemon.error_text import describe
from referee.daemon.fetcher import HANDLED, INBOX, handled_folder
from referee.daemon.runtime import now
from referee.daemon.settings import CORRECTIONS_FILE, SETTINGS_FILE, Settings
from referee.desk.upfront.host_figures import load_figures
from referee.mail.compose import compose
from referee.mail.message import OutgoingMail
from referee.mail.transport.account import MailError
from referee.mail.transport.imap import BATCH, Imap, find_folder, open_imap
from referee.mail.transport.smtp import Never, NotHisFault, NotNow, Smtp
from referee.reports.override_check import override_faults
from referee.reports.templates import Templates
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
            if not await handled_folder(imap, await imap.folders()):
                self._say(WRONG, f"The server will not make the folder {HANDLED}. Make it by hand.")

    async def _round_trip(self) -> None:
        address = self._settings.address
        with closing(Smtp(self._smtp, address, self._tokens)) as smtp:
            await smtp.connect()
            self._say(OK, f"Logged in to SMTP at {self._smtp}, over TLS.")
            try:
                async with open_imap(self._imap, self._tokens) as imap:
                    await self._probe(smtp, imap, address, "Check that it is this mailbox's address.")
                    tagged = address.replace("@", "+doctor@")
                    await self._probe(smtp, imap, tagged, "Replies go to +tags: have them delivered here.")
            except MailError as error:
                raise MailError(f"No test mail could be tried. {error}") from None

    async def _probe(self, smtp: Smtp, imap: Imap, to: str, cure: str) -> None:
        settings, began = self._settings, time.monotonic()
        subject, _, text = Templates(self._state / "templates").render("host/probe.txt").partition("\n")
        message_id = f"<{secrets.token_hex(12)}@{to.partition('@')[2]}>"
        subject += f" {message_id[1:25]}"  # some providers replace the Message-ID
        draft = OutgoingMail(to, subject, text.lstrip(), message_id, headers={"X-Referee-Status": "info"})
        folders = [name for name in (INBOX, find_folder(await imap.folders(), "\\junk")) if name]
        marks = {folder: (await imap.status(folder))[1] for folder in folders}
        try:
            await smtp.send(to, compose(draft, settings.address, settings.name, now()))
        except NotHisFault as refusal:
            return self._say(WRONG, f"A test mail to {to} was refused ({refusal}).")
        except (Never, NotNow) as refusal:
            return self._say(WRONG, f"A test mail to {to} was refused ({refusal}). {cure}")
        while time.monotonic() - began < self._patience:
            for folder, mark in marks.items():
                if await _take_probe(imap, folder, mark, message_id[1:25].encode()):
                    if folder == INBOX:
                        return self._say(OK, f"A test mail to {to} came in {time.monotonic() - began:.1f} s.")
                    return self._say(WRONG, f"A test mail to {to} went to {folder}. Set up SPF and DKIM.")
            await asyncio.sleep(0.3)
        return self._say(WRONG, f"A test mail to {to} did not come in {self._patience:g} s. {cure}")


async def _take_probe(imap: Imap, folder: str, after: int, token: bytes) -> bool:
    await imap.select(folder)
    uids = (await imap.after(after, (now() - timedelta(days=2)).date()))[-BATCH:]
    mails = await imap.summaries(uids) if uids else {}
    found = [uid for uid, mail in mails.items() if token in mail.header]
    if found:
        await imap.delete(found)
    return bool(found)
