"""Raw mail to a `Letter`. Nothing here raises: a mail that cannot be read says why in `fault`."""

import hashlib
import logging
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from referee.limits import UnreadableMail
from referee.mail.message import Letter
from referee.mail.parse import mime
from referee.mail.parse.auto_replies import BOUNCE, bounce_cause, lasting_failures, why_automatic
from referee.mail.parse.body import literal_lines, opened, read_body
from referee.mail.parse.headers import Headers, is_address, words
from referee.mail.parse.wrapped import ENCRYPTED
from referee.mail.quoting.separate import Writing
from referee.mail.quoting.signature import signature_lines

log = logging.getLogger(__name__)

UNEXPECTED = "The referee could not read your mail. Send your orders again, as plain text."
_DELIVERY_FIELDS = ("delivered-to", "x-original-to", "envelope-to", "x-envelope-to", "x-delivered-to")


def read_envelope(raw: bytes) -> Letter:
    """The headers alone, for routing: `lines`, `fingerprint`, `bounced` and `fault` are empty."""
    raw = mime.as_received(raw)
    return _envelope(raw, Headers(raw))


def read_letter(raw: bytes) -> Letter:
    raw = mime.as_received(raw)
    headers = Headers(raw)
    letter = _envelope(raw, headers)
    if letter.automatic == BOUNCE:
        letter = replace(letter, bounced=lasting_failures(raw, headers), bounce_cause=bounce_cause(raw, headers))
    contents = [raw[headers.end :]]
    try:
        outer = mime.parse(raw)
        mail = opened(outer)
        writing = read_body(mail)
        contents = [part.content for part in mail.leaves()] if mail is outer else contents
        letter = with_writing(letter, writing)
    except UnreadableMail as error:
        letter = replace(letter, fault=str(error))
    except Exception as error:  # one mail must never stop the daemon
        log.error("Reading a mail failed with %s", type(error).__name__)  # its message may show a hand
        letter = replace(letter, fault=UNEXPECTED)
    return replace(letter, raw=raw, fingerprint=_fingerprint(letter, headers, contents))


def with_writing(letter: Letter, writing: Writing) -> Letter:
    if writing.lines[:1] == ["-----BEGIN PGP MESSAGE-----"]:
        return replace(letter, fault=ENCRYPTED)
    signature = writing.signature | signature_lines(writing.lines, letter.name)
    return replace(
        letter,
        lines=tuple(writing.lines),
        doubtful=tuple(writing.doubtful),
        unmarked_quote=tuple(writing.unmarked_quote),
        signature=frozenset(signature - {""}),
        own_breaks=writing.own_breaks,
        overflows=tuple(writing.overflows),
    )


def seed_fields(letter: Letter) -> list[str]:
    """What a player's seed is the hash of, if he picks none: his mail's Message-ID, Date and lines."""
    lines = []
    with suppress(Exception):  # a mail that cannot be read has no lines
        lines = literal_lines(mime.parse(letter.raw))
    return [letter.message_id, Headers(letter.raw).get("date"), *lines]


def _envelope(raw: bytes, headers: Headers) -> Letter:
    name, sender = headers.author()
    subject = words(headers.get("subject"))
    return Letter(
        sender=sender,
        name=name,
        recipients=headers.addresses("to", "cc"),
        delivered_to=headers.addresses(*_DELIVERY_FIELDS),
        subject=subject,
        message_id=next(iter(headers.ids("message-id")), ""),
        replies_to=tuple(dict.fromkeys(headers.ids("in-reply-to") + headers.ids("references")[::-1])),
        lines=(),
        doubtful=(),
        fingerprint="",
        automatic=why_automatic(raw, headers, sender, subject),
        bounced=(),
        fault="",
    )


def _fingerprint(letter: Letter, headers: Headers, contents: Iterable[bytes]) -> str:
    """A hash of what the sender's client wrote, and of nothing that servers add or re-encode.

    Stored, so it must not change. That is why addresses count only if they are written in ASCII.
    """

    def addresses(*fields: str) -> list[str]:
        written = (address for _, address in headers.mailboxes(*fields))
        return list(dict.fromkeys(each.lower() for each in written if each.isascii() and is_address(each)))

    sender = letter.sender if letter.sender in addresses("from") else ""
    fields = [sender, letter.message_id, headers.get("date"), letter.subject]
    fields += [" ".join(addresses("to", "cc")), " ".join(letter.replies_to)]
    digest = hashlib.sha256("\n".join(fields).encode(errors="replace"))
    for content in contents:
        digest.update(hashlib.sha256(content.replace(b"\r\n", b"\n").rstrip()).digest())
    return digest.hexdigest()
