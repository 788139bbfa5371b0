"""An outgoing mail as the bytes to send: CRLF, 7-bit but for an address that needs more, and the same every time.

It uses the standard library's older classes. The newer ones decode encoded words that a player put in his name,
and fold a long Message-ID into one that no reply can match.
"""

import base64
import hashlib
import quopri
import re
from datetime import datetime
from email.header import Header
from email.message import Message
from email.policy import Compat32
from email.utils import format_datetime, formataddr
from html import escape

from referee.mail.message import CLOSING, OPENING, Attachment, OutgoingMail
from referee.mail.parse.headers import MESSAGE_ID, is_address
from referee.mail.quoting.markers import FRAME, preview_line

_LONGEST_LINE = 900
_MAX_NAME = 100
_MAX_FILE_NAME = 70
_MAX_REFERENCES = 20
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_FIELD_NAME = re.compile(r"[A-Za-z][A-Za-z0-9-]{0,60}")
_CONTENT_TYPE = re.compile(r"[\w.+-]+/[\w.+-]+(?:; ?charset=[\w-]+)?", re.ASCII)
_BODY_TAG = re.compile(r"<body\b[^>]*>", re.IGNORECASE)
_FRAME_STYLE = "color:#767676;font:12px sans-serif"


class _Verbatim(Compat32):
    """Writes each field as it is given, which is already folded."""

    def fold_binary(self, name: str, value: str) -> bytes:
        return f"{name}: {value}\n".replace("\n", self.linesep).encode()


def compose(draft: OutgoingMail, sender: str, sender_name: str, date: datetime) -> bytes:
    """Adds the opening and closing lines where the draft lacks them.

    Raises ValueError for an address, Message-ID, header name or content type that is not one.
    """
    preview = preview_line(_single_line(draft.preview))
    body = _text_part("plain", f"{preview}\n{_framed_text(draft.text)}".lstrip())
    if draft.html:
        body = _multipart("alternative", [body, _text_part("html", _framed_html(draft.html, preview))])
    if draft.attachments:
        body = _multipart("mixed", [body, *map(_attached_part, draft.attachments)])
    for name, value in _fields(draft, sender, sender_name, date):
        body[name] = value
    return body.as_bytes(policy=_Verbatim(linesep="\r\n", mangle_from_=False))


def _fields(draft: OutgoingMail, sender: str, sender_name: str, date: datetime) -> list[tuple[str, str]]:
    if not MESSAGE_ID.fullmatch(draft.message_id):
        raise ValueError("A Message-ID must be printable ASCII in angle brackets")
    references = [found for found in draft.references if MESSAGE_ID.fullmatch(found)]  # others wrote these
    del references[1 : 1 - _MAX_REFERENCES]
    fields = {
        "From": _mailbox(sender_name, _address(sender)),
        "To": _address(draft.to),
        "Reply-To": draft.reply_to and _address(draft.reply_to),
        "Subject": _unstructured("Subject", draft.subject),
        "Date": format_datetime(date),
        "Message-ID": draft.message_id,
        "In-Reply-To": "".join(references[-1:]),
        "References": "\n ".join(references),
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
    return " ".join(_CONTROL.sub(" ", text.encode(errors="replace").decode()).split())


def _is_literal(text: str) -> bool:
    """Whether text can stand in a header as it is, with no client decoding it into something else."""
    return text.isascii() and "=?" not in text and max(map(len, text.split(" "))) <= _LONGEST_LINE


def _mailbox(name: str, address: str) -> str:
    name = _single_line(name)[:_MAX_NAME].strip()
    return formataddr((name, address)) if _is_literal(name) else f"{_unstructured('From', name)}\n <{address}>"


def _unstructured(name: str, text: str) -> str:
    text = _single_line(text)
    return Header(text, "us-ascii" if _is_literal(text) else "utf-8", header_name=name).encode(splitchars=" ")


def _defused(text: str) -> str:
    """A name or table talk must not pass for our opening or closing when it is quoted back."""
    return FRAME.sub(lambda found: f"({found[0][1:-1]})", text)


def _framed_text(text: str) -> str:
    inner = text.strip("\r\n").removeprefix(OPENING).removesuffix(CLOSING).strip("\r\n")
    return f"{OPENING}\n\n{_defused(inner)}\n\n{CLOSING}\n"


def _framed_html(html: str, preview: str) -> str:
    start, stop = html.find(OPENING), html.rfind(CLOSING)
    if 0 <= start < stop and not re.sub(r"(?s)<head.*</head>|<[^<>]*>|\s", "", html[:start]):
        start += len(OPENING)
        return html[:start] + _defused(html[start:stop]) + html[stop:]
    html = _defused(html)
    body = _BODY_TAG.search(html)
    start = body.end() if body else 0
    stop = html.rfind("</body>") if "</body>" in html else len(html)
    opening, closing = (f'<div style="{_FRAME_STYLE}">{line}</div>' for line in (OPENING, CLOSING))
    hidden = f'<div style="display:none;mso-hide:all">{escape(preview)} </div>' if preview else ""
    return f"{html[:start]}{hidden}{opening}\n{html[start:stop]}\n{closing}{html[stop:]}"


def _text_part(subtype: str, text: str) -> Message:
    text = re.sub(r"\r\n?", "\n", text.encode(errors="replace").decode())
    part = Message()
    part.add_header("Content-Type", f"text/{subtype}", charset="utf-8")
    if text.isascii() and "\0" not in text and max(map(len, text.split("\n"))) <= _LONGEST_LINE:
        part.set_payload(text)
    else:
        part["Content-Transfer-Encoding"] = "quoted-printable"
        part.set_payload(quopri.encodestring(text.encode()).decode())
    return part


def _attached_part(attachment: Attachment) -> Message:
    if not _CONTENT_TYPE.fullmatch(attachment.content_type):
        raise ValueError(f"{attachment.content_type!r} is not a content type")
    part = Message()
    part["Content-Type"] = attachment.content_type
    part.add_header("Content-Disposition", "attachment", filename=_single_line(attachment.name)[:_MAX_FILE_NAME])
    part["Content-Transfer-Encoding"] = "base64"
    part.set_payload(base64.encodebytes(attachment.content).decode())
    return part


def _multipart(subtype: str, parts: list[Message]) -> Message:
    whole = Message()
    contents = "".join(str(leaf.get_payload()) for part in parts for leaf in part.walk() if not leaf.is_multipart())
    boundary = "=_" + hashlib.sha256(f"{subtype}{contents}".encode()).hexdigest()[:32]  # no text holds its own hash
    whole.add_header("Content-Type", f"multipart/{subtype}", boundary=boundary)
    for part in parts:
        whole.attach(part)
    return whole
