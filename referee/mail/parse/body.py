"""Choosing which parts of a mail hold the sender's text, and reading them."""

import re
from contextlib import suppress
from dataclasses import replace

from referee.mail.parse import limits
from referee.mail.parse.html_text import html_to_text
from referee.mail.parse.mime import MimePart
from referee.mail.parse.tnef import is_tnef, tnef_text
from referee.mail.quoting.separate import Writing, separate

_TEXT_KINDS = ("text/plain", "text/html")
_SEALED_KINDS = ("application/pgp-encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_PICTURE = re.compile(rb"data:image/[\w+.-]{1,20};base64,[A-Za-z0-9+/=\r\n]*+(?=[\"'])")
_MAX_ATTACHED_TEXT = 20_000  # bytes: a longer file is not a turn


def read_body(mail: MimePart) -> Writing:
    plain, rich = _shown(mail, "text/plain"), _shown(mail, "text/html")
    writing = _read(plain)
    if rich != plain:
        writing = _better(writing, rich)
    if writing == Writing():
        writing = _read_wrapped(mail, has_text=bool(plain))
    attached = b"\n".join(p.content for p in mail.leaves() if p.attached and p.kind == "text/plain")
    if 0 < len(attached) <= _MAX_ATTACHED_TEXT:  # Exchange makes a file of any text below a photo
        with suppress(limits.UnreadableMail):
            extra = _read([MimePart("text/plain", {}, True, attached, ())])
            writing.doubtful += [line for line in extra.lines + extra.doubtful if line]
    return writing


def as_written(mail: MimePart) -> list[str]:
    """Its text, untidied and with its quotes: from the plain parts, then from the HTML. Each only if it can be read."""
    texts = []
    for kind in _TEXT_KINDS:
        with suppress(limits.UnreadableMail):
            texts.append(_joined(_shown(mail, kind)))
    return texts


def _shown(part: MimePart, preferred: str) -> list[MimePart]:
    """The text parts that a client would show, one after another."""
    if not part.children:
        return [part] if part.kind in _TEXT_KINDS and not part.attached else []
    choices = [shown for child in part.children if (shown := _shown(child, preferred))]
    if part.kind == "multipart/alternative" and choices:
        return next((shown for shown in choices if any(p.kind == preferred for p in shown)), choices[0])
    return [leaf for shown in choices for leaf in shown]


def _better(plain: Writing, parts: list[MimePart]) -> Writing:
    """The plain text, unless it is empty or a stand-in. HTML that says the same has truer line breaks."""
    try:
        rich = _read(parts)
    except limits.UnreadableMail:
        if plain.lines:
            return plain
        raise
    letters = "".join("".join(plain.lines).split())
    stand_in = len(plain.lines) <= 3 and "html" in letters.lower() and "html" not in "".join(rich.lines).lower()
    if not (letters or plain.doubtful) or stand_in:
        return rich
    if letters == "".join("".join(rich.lines).split()):
        return replace(plain, lines=rich.lines)
    return plain


def _read(parts: list[MimePart]) -> Writing:
    return separate(_joined(parts))


def _joined(parts: list[MimePart]) -> str:
    parts = [replace(part, content=_PICTURE.sub(b"", part.content)) for part in parts]
    limits.check(sum(len(part.content) for part in parts), limits.MAX_MARKUP, "bytes of text and HTML")
    tags = sum(part.content.count(b"<") for part in parts if part.kind == "text/html")
    limits.check(tags, limits.MAX_TAGS, "HTML tags")
    return "\n".join(map(_text, parts))


def _text(part: MimePart) -> str:
    if part.kind == "text/html":
        return html_to_text(part.text())
    if part.parameters.get("format", "").lower() == "flowed":
        return _unflow(part.text(), delete_space=part.parameters.get("delsp", "").lower() == "yes")
    return part.text()


def _unflow(text: str, delete_space: bool) -> str:
    """Rejoin the lines of format=flowed (RFC 3676): one that ends in a space goes on at the same depth."""
    pieces: list[str] = []
    flowing, above = None, ""
    for line in text.replace("\r\n", "\n").split("\n"):
        content = line.lstrip(">")
        marks = line[: len(line) - len(content)]
        content = content.removeprefix(" ")
        if above and not marks and flowing is None:
            pieces.append("\n>")  # the quoted line had ended, so this is not its overflow
        above = marks
        if marks != flowing or content == "-- " or content.startswith(">"):
            pieces.append(f"\n{marks} " if marks else "\n")
        flowing = marks if content.endswith(" ") and content != "-- " else None
        pieces.append(content[:-1] if delete_space and flowing is not None else content)
    return "".join(pieces)


def _read_wrapped(mail: MimePart, has_text: bool) -> Writing:
    """For a mail that shows no text: what winmail.dat holds, or the reason why there is none."""
    for part in mail.leaves():
        if is_tnef(part.content):
            return separate(tnef_text(part.content))
        if part.kind in _SEALED_KINDS:
            raise limits.UnreadableMail("Your mail is encrypted or sealed. Send it again as ordinary mail.")
    if not has_text:
        raise limits.UnreadableMail("Your mail holds only attachments. Type your orders in the mail itself.")
    return Writing()
