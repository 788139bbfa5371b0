"""A `Draft` as the bytes to send: 7-bit, CRLF, and the same every time.

The standard library's writer parses each header again, which is slow, decodes encoded words that a
player put in his name, and folds a long Message-ID into one that no reply can match.
"""

import base64
import binascii
import hashlib
import re
from datetime import datetime
from email.utils import format_datetime
from urllib.parse import quote

from referee.mail.message import CLOSING, OPENING, Attachment, OutgoingMail
from referee.mail.parse.headers import MESSAGE_ID, is_address
from referee.mail.quoting.markers import FRAME

_WIDTH = 76
_WORD_BYTES = 39  # in one encoded word, so that it fits a line after "Subject: "
_MAX_NAME = 100
_MAX_REFERENCES = 20
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_FIELD_NAME = re.compile(r"[A-Za-z][A-Za-z0-9-]{0,60}")
_CONTENT_TYPE = re.compile(r"[\w.+-]+/[\w.+-]+(?:; ?charset=[\w-]+)?", re.ASCII)
_BODY_TAG = re.compile(r"<body\b[^>]*>", re.IGNORECASE)
_FRAME_STYLE = "color:#767676;font:12px sans-serif"


def compose(draft: OutgoingMail, sender: str, sender_name: str, date: datetime) -> bytes:
    """Adds the opening and closing lines where the draft lacks them.

    Raises ValueError for an address, Message-ID, header name or content type that is not one.
    """
    body = _text_part("plain", _framed_text(draft.text))
    if draft.html:
        body = _multipart("alternative", [body, _text_part("html", _framed_html(draft.html))])
    if draft.attachments:
        body = _multipart("mixed", [body, *map(_attached_part, draft.attachments)])
    head = "".join(f"{name}: {value}\r\n" for name, value in _fields(draft, sender, sender_name, date))
    return head.encode("ascii") + body


def _fields(draft: OutgoingMail, sender: str, sender_name: str, date: datetime) -> list[tuple[str, str]]:
    if not MESSAGE_ID.fullmatch(draft.message_id):
        raise ValueError("A Message-ID must be printable ASCII in angle brackets")
    references = [found for found in draft.references if MESSAGE_ID.fullmatch(found)]  # others wrote these
    del references[1 : 1 - _MAX_REFERENCES]
    fields = {
        "From": f"{_display_name(sender_name)}<{_address(sender)}>",
        "To": _address(draft.to),
        "Reply-To": draft.reply_to and _address(draft.reply_to),
        "Subject": _unstructured("Subject", draft.subject),
        "Date": format_datetime(date),
        "Message-ID": draft.message_id,
        "In-Reply-To": "".join(references[-1:]),
        "References": "\r\n ".join(references),
        "Auto-Submitted": "auto-replied" if references else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",  # not All: we want to hear of bounces
        "MIME-Version": "1.0",
    }
    taken = {name.lower() for name in fields} - {"auto-submitted"} | {"cc", "bcc"}
    for name, value in draft.headers.items():
        if not _FIELD_NAME.fullmatch(name) or name.lower() in taken or name.lower().startswith("content-"):
            raise ValueError(f"A draft cannot set the header {name!r}")
        fields["Auto-Submitted" if name.lower() == "auto-submitted" else name] = _unstructured(name, value)
    return [(name, value) for name, value in fields.items() if value]


def _address(address: str) -> str:
    if not is_address(address):
        raise ValueError("A mail needs one plain address, such as name@example.org")
    return address


def _single_line(text: str) -> str:
    return " ".join(_CONTROL.sub(" ", text).split())


def _is_literal(text: str) -> bool:
    """Whether text can stand in a header as it is, with no client decoding it into something else."""
    return text.isascii() and "=?" not in text


def _display_name(name: str) -> str:
    name = _single_line(name)[:_MAX_NAME]
    if not _is_literal(name):
        return _encoded_words(name) + "\r\n "
    return name and '"' + re.sub(r'["\\]', r"\\\g<0>", name) + '" '


def _unstructured(name: str, text: str) -> str:
    text = _single_line(text)
    words = text.split(" ")
    if not _is_literal(text) or max(map(len, words)) > 900:
        return _encoded_words(text)
    lines = [f"{name}: {words[0]}"]
    for word in words[1:]:
        if len(lines[-1]) + 1 + len(word) > _WIDTH:
            lines.append("")
        lines[-1] += " " + word
    return "\r\n".join(lines)[len(name) + 2 :]


def _encoded_words(text: str) -> str:
    chunks = [b""]
    for character in text:
        data = character.encode(errors="replace")
        if len(chunks[-1]) + len(data) > _WORD_BYTES:
            chunks.append(b"")
        chunks[-1] += data
    return "\r\n ".join(f"=?utf-8?b?{base64.b64encode(chunk).decode()}?=" for chunk in chunks)


def _defused(text: str) -> str:
    """A name or table talk must not pass for our opening or closing when it is quoted back."""
    return FRAME.sub(lambda found: f"({found[0][1:-1]})", text)


def _framed_text(text: str) -> str:
    inner = text.strip("\r\n").removeprefix(OPENING).removesuffix(CLOSING).strip("\r\n")
    return f"{OPENING}\n\n{_defused(inner)}\n\n{CLOSING}\n"


def _framed_html(html: str) -> str:
    start, stop = html.find(OPENING), html.rfind(CLOSING)
    if 0 <= start < stop and not re.sub(r"(?s)<head.*</head>|<[^<>]*>|\s", "", html[:start]):
        start += len(OPENING)
        return html[:start] + _defused(html[start:stop]) + html[stop:]
    html = _defused(html)
    body = _BODY_TAG.search(html)
    start = body.end() if body else 0
    stop = html.rfind("</body>") if "</body>" in html else len(html)
    opening, closing = (f'<div style="{_FRAME_STYLE}">{line}</div>' for line in (OPENING, CLOSING))
    return f"{html[:start]}{opening}\n{html[start:stop]}\n{closing}{html[stop:]}"


def _text_part(subtype: str, text: str) -> bytes:
    data = text.encode(errors="replace").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    encoding = "7bit"
    if not data.isascii() or b"\0" in data or max(map(len, data.split(b"\n"))) > 900:
        encoding, data = "quoted-printable", binascii.b2a_qp(data)
    head = f"Content-Type: text/{subtype}; charset=utf-8\nContent-Transfer-Encoding: {encoding}\n\n"
    return (head.encode() + data).replace(b"\n", b"\r\n")


def _attached_part(attachment: Attachment) -> bytes:
    if not _CONTENT_TYPE.fullmatch(attachment.content_type):
        raise ValueError(f"{attachment.content_type!r} is not a content type")
    name = _single_line(attachment.name)[:_MAX_NAME].encode(errors="replace")[:255]
    escaped = quote(name, safe="")
    filename = f'filename="{escaped}"' if escaped.encode() == name else f"filename*=utf-8''{escaped}"
    head = (
        f"Content-Type: {attachment.content_type}\nContent-Transfer-Encoding: base64\n"
        f"Content-Disposition: attachment;\n {filename}\n\n"
    )
    return (head.encode() + base64.encodebytes(attachment.content)).replace(b"\n", b"\r\n")


def _multipart(subtype: str, parts: list[bytes]) -> bytes:
    boundary = "=_" + hashlib.sha256(b"".join(parts)).hexdigest()[:32]  # no part can hold its own hash
    head = f'Content-Type: multipart/{subtype};\r\n boundary="{boundary}"\r\n'
    mark = f"\r\n--{boundary}".encode()
    return head.encode() + b"".join(mark + b"\r\n" + part for part in parts) + mark + b"--\r\n"
