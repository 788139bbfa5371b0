"""One game's mail, from .eml files and mboxes."""

import email
import email.policy
import html
import mailbox
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from referee import audit
from referee.desk.intake.reply_tokens import named_tokens
from referee.mail.message import Letter
from referee.mail.parse.headers import Headers
from referee.mail.parse.read import read_envelope, read_letter
from referee.saved_mail.lines import joined

_REPORTS = ("invited", "your-move", "waiting", "finished")
LARGEST = 32 * 2**20


@dataclass
class Received:
    seat: int
    report: int  # its number; 0 for a mail that is no new report
    message_id: str
    answers: str  # the Message-ID of his mail, if it answers one
    status: str
    text: str
    heads: list[audit.Head]  # of this game, signed or not; the referee's own comes last
    files: list[bytes]


@dataclass
class Sent:
    seat: int
    letter: Letter
    lines: list[str]  # as the desk reads them


@dataclass
class Saved:
    received: list[Received] = field(default_factory=list)
    sent: list[Sent] = field(default_factory=list)


class NoMail(audit.AuditError):
    pass


def read_folder(folder: Path, verdict: audit.Verdict) -> Saved:
    saved, game = Saved(), verdict.head.game
    try:
        for _, raw in saved_files(folder):
            _sort(raw, game, len(verdict.seats), saved)
    except OSError as error:
        raise audit.AuditError(f"the saved mail cannot be read: {error.strerror}") from None
    if not saved.received:
        raise NoMail(f"no mail from the referee about game {game} is there: save it as .eml files or mbox")
    return saved


def saved_files(folder: Path) -> Iterator[tuple[Path, bytes]]:
    """Each file, and of an mbox each mail."""
    for path in sorted(each for each in folder.rglob("*") if each.is_file()) if folder.is_dir() else [folder]:
        with path.open("rb") as file:
            raw = file.read(LARGEST)
        if raw.startswith(b"From "):
            with closing(mailbox.mbox(path, create=False)) as box:
                yield from ((path, box.get_bytes(key)) for key in box.iterkeys())
        else:
            yield path, raw.removeprefix(b"\xef\xbb\xbf")


def _sort(raw: bytes, game: str, seats: int, saved: Saved) -> None:
    envelope, headers = read_envelope(raw), Headers(raw)
    ours = bool(headers.get("x-referee-status"))
    places = [envelope.message_id] if ours else [*envelope.replies_to[:1], *envelope.recipients]
    marks = (mark for text in (*places, envelope.subject, *envelope.replies_to) for mark in named_tokens(text))
    mark = next(marks, None)
    if not mark or mark.game != game or mark.seat >= seats:
        return
    if ours:
        text, files = contents(raw, ".audit.json")
        heads = [head for head in audit.find_heads(text) if head.game == game]
        answers, status = "".join(envelope.replies_to[:1]), headers.get("x-referee-status").strip()
        report = mark.report if status in _REPORTS else 0
        saved.received.append(Received(mark.seat, report, envelope.message_id, answers, status, text, heads, files))
    elif not envelope.automatic:
        letter = read_letter(raw)
        saved.sent.append(Sent(mark.seat, letter, joined(letter.lines)))


def contents(raw: bytes, suffix: str) -> tuple[str, list[bytes]]:
    """Its text and its files of one kind. Some clients keep only the HTML."""
    with suppress(Exception):  # the library has many ways to fail on a damaged file, which then proves nothing
        message = email.message_from_bytes(raw, policy=email.policy.default)
        if body := message.get_body(("plain", "html")):
            text = body.get_content()
            parts = (part for part in message.walk() if (part.get_filename() or "").endswith(suffix))
            files = [data for part in parts if isinstance(data := part.get_payload(decode=True), bytes)]
            return html.unescape(re.sub("<[^<>]*>", "", text)) if body.get_content_subtype() == "html" else text, files
    return "", []
