"""Raw mail to a `Letter`. Nothing here raises: a mail that cannot be read says why in `fault`."""

import hashlib
import logging
from collections.abc import Iterable
from dataclasses import replace

from referee.mail.message import Letter
from referee.mail.parse import mime
from referee.mail.parse.auto_replies import BOUNCE, lasting_failures, why_automatic
from referee.mail.parse.body import read_body
from referee.mail.parse.headers import Headers, words
from referee.mail.parse.limits import UnreadableMail

log = logging.getLogger(__name__)

UNEXPECTED = "The referee could not read your mail. Send your orders again, as plain text."
_DELIVERY_FIELDS = ("delivered-to", "x-original-to", "envelope-to", "x-envelope-to", "x-delivered-to")


def read_envelope(raw: bytes) -> Letter:
    """The headers alone, for routing: `lines`, `fingerprint`, `bounced` and `fault` are empty."""
    return _envelope(Headers(with_line_feeds(raw)))


def read_letter(raw: bytes) -> Letter:
    raw = with_line_feeds(raw)
    headers = Headers(raw)
    letter = _envelope(headers)
    if letter.automatic == BOUNCE:
        letter = replace(letter, bounced=lasting_failures(raw, headers))
    try:
        mail = mime.parse(raw, headers)
        writing = read_body(mail)
    except UnreadableMail as error:
        fault = str(error)
    except Exception as error:  # one mail must never stop the daemon
        log.error("Reading a mail failed with %s", type(error).__name__)  # its message may show a hand
        fault = UNEXPECTED
    else:
        return replace(
            letter,
            lines=tuple(writing.lines),
            doubtful=tuple(writing.doubtful),
            unmarked_quote=tuple(writing.unmarked_quote),
            fingerprint=_fingerprint(letter, headers, (part.content for part in mail.leaves())),
        )
    return replace(letter, fault=fault, fingerprint=_fingerprint(letter, headers, [raw[headers.end :]]))


def with_line_feeds(raw: bytes) -> bytes:
    """A mail saved on an old Mac ends its lines with CR alone."""
    return raw if b"\n" in raw else raw.replace(b"\r", b"\n")


def _envelope(headers: Headers) -> Letter:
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
        automatic=why_automatic(headers, sender, subject),
        bounced=(),
        fault="",
    )


def _fingerprint(letter: Letter, headers: Headers, contents: Iterable[bytes]) -> str:
    """A hash of what the sender's client wrote, and of nothing that servers add or re-encode."""
    fields = [letter.sender, letter.message_id, headers.get("date"), letter.subject]
    fields += [" ".join(letter.recipients), " ".join(letter.replies_to)]
    digest = hashlib.sha256("\n".join(fields).encode(errors="replace"))
    for content in contents:
        digest.update(hashlib.sha256(content.replace(b"\r\n", b"\n").rstrip()).digest())
    return digest.hexdigest()
