"""Choosing which parts of a mail hold the sender's text, and reading them."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from referee import limits
from referee.mail.message import CLOSING, OPENING
from referee.mail.parse import wrapped
from referee.mail.parse.characters import letters_of, one_line
from referee.mail.parse.html_text import read_html
from referee.mail.parse.mime import MimePart
from referee.mail.quoting.clean_line import tidy
from referee.mail.quoting.separate import Writing, separate
from referee.text_files import decode

_TEXT_KINDS = ("text/plain", "text/html")
_PICTURE = re.compile(rb"data:image/[\w+.-]{1,20};base64,[A-Za-z0-9+/=\r\n]*+(?=[\"'])")
_QUOTE_MARK = re.compile(r"(?m)^>")
_SAME_START = 4  # letters: after a word or two, the plain text may add the target of a link
_MAX_ATTACHED_TEXT = 20_000  # bytes: a longer file is not a turn


@dataclass
class _Version:
    """The plain text of a mail, or its HTML."""

    text: str = ""
    own_breaks: bool = True
    left_out: bool = False
    links: list[str] = field(default_factory=list)
    drawn_quote: list[str] = field(default_factory=list)


def opened(mail: MimePart) -> MimePart:
    """The mail itself, or the one inside it if it is all in a signed S/MIME file."""
    signed = next((part for part in mail.leaves() if part.get_content_type() in wrapped.SMIME), None)
    return wrapped.signed_mail(signed) if signed is not None and not _shown(mail, "text/plain") else mail


def read_body(mail: MimePart) -> Writing:
    """What the writer saw, which is the HTML if there is any."""
    plain_parts, rich_parts = _shown(mail, "text/plain"), _shown(mail, "text/html")
    plain = _version(plain_parts)
    writing = _read(plain)
    if rich_parts != plain_parts:
        try:
            rich = _version(rich_parts)
            writing = _truer(plain, writing, rich, _read(rich))
        except limits.UnreadableMail:
            if not writing.lines:
                raise
    if not (writing.lines or writing.doubtful or writing.unmarked_quote):
        writing = _read_wrapped(mail, has_text=bool(plain_parts))
    attached = b"\n".join(p.content for p in mail.leaves() if p.attached and p.get_content_type() == "text/plain")
    if 0 < len(attached) <= _MAX_ATTACHED_TEXT:  # Exchange makes a file of any text below a photo
        with suppress(limits.UnreadableMail):
            extra = separate(decode(attached))
            writing.doubtful += [line for line in extra.lines + extra.doubtful if line]
    return writing


def literal_lines(mail: MimePart) -> list[str]:
    """His lines in the plain text, or in the HTML where that is empty, a stand-in or the same but for its breaks.

    Seeds are hashes of these, and players check old seeds against their saved mail. So this must not change.
    """
    parts = _shown(mail, "text/plain"), _shown(mail, "text/html")
    plain = separate(_version(parts[0], literal=True).text, literal=True)
    with suppress(limits.UnreadableMail):
        rich = separate(_version(parts[1], literal=True).text, literal=True)
        if _is_stand_in(plain, rich) or _letters(plain) == _letters(rich):
            plain = rich
    return (_read_wrapped(mail, has_text=True) if plain == Writing() else plain).lines


def as_written(mail: MimePart) -> list[str]:
    """Its text, untidied and with its quotes: from the plain parts, then from the HTML. Each only if it can be read."""
    texts = []
    for kind in _TEXT_KINDS:
        with suppress(limits.UnreadableMail):
            texts.append(_version(_shown(mail, kind)).text)
    return texts


def _shown(part: MimePart, preferred: str) -> list[MimePart]:
    """The text parts that a client would show, one after another."""
    if not part.children:
        return [part] if part.get_content_type() in _TEXT_KINDS and not part.attached else []
    choices = [shown for child in part.children if (shown := _shown(child, preferred))]
    if part.get_content_type() == "multipart/alternative" and choices:
        return next((shown for shown in choices if any(p.get_content_type() == preferred for p in shown)), choices[0])
    return [leaf for shown in choices for leaf in shown]


def _letters(writing: Writing) -> str:
    return "".join("".join(writing.lines).split())


def _is_stand_in(plain: Writing, rich: Writing) -> bool:
    """Whether the plain text is empty, or only says that the mail is in HTML."""
    letters = _letters(plain)
    points_to_html = len(plain.lines) <= 3 and "html" in letters.lower() and "html" not in "".join(rich.lines).lower()
    return points_to_html or not (letters or plain.doubtful)


def _truer(plain: _Version, from_plain: Writing, rich: _Version, from_rich: Writing) -> Writing:
    """The HTML, unless it is another text altogether, or draws a quote that only the plain text's marks reveal."""
    start = letters_of("".join(from_rich.lines[:1]))[:_SAME_START]
    alike = rich.text.strip() and start in letters_of(plain.text)
    unmarked = _QUOTE_MARK.search(plain.text) and not _QUOTE_MARK.search(rich.text)
    if rich.left_out or ((alike or _is_stand_in(from_plain, from_rich)) and not unmarked):
        return from_rich
    if from_rich.lines and _letters(from_rich) == _letters(from_plain):
        from_plain.lines, from_plain.own_breaks = from_rich.lines, from_rich.own_breaks
        from_plain.signature |= from_rich.signature
    return from_plain


def _read(version: _Version) -> Writing:
    writing = separate(version.text)
    writing.own_breaks = version.own_breaks
    writing.signature |= {tidy(one_line(line)) for line in version.links}
    if version.drawn_quote:
        quote = "\n".join(version.drawn_quote)
        writing.unmarked_quote += separate(
            quote if OPENING in quote else f"{OPENING}\n{quote}\n{CLOSING}"
        ).unmarked_quote
    return writing


def _version(parts: list[MimePart], *, literal: bool = False) -> _Version:
    contents = [(part, _PICTURE.sub(b"", part.content)) for part in parts]
    limits.check(sum(len(content) for _, content in contents), limits.MAX_MARKUP, "bytes of text and HTML")
    tags = sum(content.count(b"<") for part, content in contents if part.get_content_type() == "text/html")
    limits.check(tags, limits.MAX_TAGS, "HTML tags")
    version, texts = _Version(), []
    for part, content in contents:
        text = part.decoded(content)
        if part.get_content_type() == "text/html":
            html = read_html(text, literal=literal)
            text = "\n".join(html.lines)
            version.left_out |= html.left_out
            version.links += html.links
            version.drawn_quote += html.drawn_quote
        elif part.has("format", "flowed"):
            text = _unflow(text, delete_space=part.has("delsp", "yes"))
        else:
            version.own_breaks = False
        texts.append(text)
    version.text = "\n".join(texts)
    return version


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
        if part.content.startswith(wrapped.TNEF_START):
            return separate(wrapped.tnef_text(part.content))
        if part.get_content_type() in ("application/pgp-encrypted", *wrapped.SMIME):
            raise limits.UnreadableMail(wrapped.ENCRYPTED)
    if not has_text:
        raise limits.UnreadableMail("Your mail holds only attachments. Type your orders in the mail itself.")
    return Writing()
