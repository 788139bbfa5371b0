"""A test mail from the referee to itself."""

import asyncio
import secrets
import time
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from referee.daemon.fetcher import INBOX
from referee.daemon.runtime import now
from referee.daemon.settings import Settings
from referee.mail.compose import compose
from referee.mail.message import OutgoingMail
from referee.mail.parse.read import read_envelope
from referee.mail.transport.account import MailError
from referee.mail.transport.imap import BATCH, Imap, find_folder
from referee.mail.transport.smtp import Never, NotHisFault, NotNow, Smtp
from referee.reports.templates import Templates


@dataclass(frozen=True)
class Probed:
    outcome: str  # the end of a sentence that begins "A test mail to ADDRESS"
    folder: str = ""  # where it arrived, if it did
    sender: str = ""  # its From on arrival


def tagged(address: str) -> str:
    return address.replace("@", "+doctor@")


async def probe(state: Path, settings: Settings, smtp: Smtp, imap: Imap, to: str, patience: float) -> Probed:
    """Raises MailError if nothing can be learnt about that address."""
    began = time.monotonic()
    subject, _, text = Templates(state / "templates").render("host/probe.txt").partition("\n")
    token = secrets.token_hex(12)  # in the subject, since some providers replace the Message-ID
    message_id = f"<{token}@{to.partition('@')[2]}>"
    draft = OutgoingMail(to, f"{subject} {token}", text.lstrip(), message_id, headers={"X-Referee-Status": "info"})
    folders = [name for name in (INBOX, find_folder(await imap.folders(), "\\junk")) if name]
    marks = {folder: (await imap.status(folder))[1] for folder in folders}
    try:
        await smtp.send(to, compose(draft, settings.address, settings.name, now()))
    except (NotHisFault, NotNow) as refusal:
        raise MailError(f"The provider refused one to {to} ({refusal}).") from None
    except Never as refusal:
        return Probed(f"was refused ({refusal})")
    while time.monotonic() - began < patience:
        for folder, mark in marks.items():
            if header := await _take(imap, folder, mark, token):
                outcome = f"came in {time.monotonic() - began:.1f} s" if folder == INBOX else f"went to {folder}"
                return Probed(outcome, folder, read_envelope(header).sender)
        await asyncio.sleep(0.3)
    return Probed(f"did not come in {patience:g} s")


async def _take(imap: Imap, folder: str, after: int, token: str) -> bytes | None:
    """Delete the test mail, and return its header. Its bounce may have the same subject, but not our own field."""
    await imap.select(folder)
    uids = (await imap.after(after, (now() - timedelta(days=2)).date()))[-BATCH:]
    for uid, mail in (await imap.summaries(uids) if uids else {}).items():
        if token.encode() in mail.header and b"\nx-referee-status:" in b"\n" + mail.header.lower():
            await imap.delete([uid])
            return mail.header
    return None
