"""A plainer form of a mail that was blocked for its content."""

import email
from email.message import Message
from email.utils import parseaddr, parsedate_to_datetime

from referee.mail.compose import compose
from referee.mail.message import OPENING, OutgoingMail
from referee.mail.parse.headers import Headers, words

_FORM = "X-Referee-Form"
TEXT_ONLY, NOTICE_ONLY = "text-only", "notice-only"


def next_form(raw: bytes) -> str | None:
    """First the HTML and the attachments go, and then the text. None if only the notice is left."""
    headers = Headers(raw)
    if headers.get(_FORM) == NOTICE_ONLY:
        return None
    return TEXT_ONLY if headers.keyword("content-type").startswith("multipart/") else NOTICE_ONLY


def simplified(raw: bytes, form: str, notice: str) -> bytes:
    """One of our own mails in that form, in the same thread and with the same marks. `notice` says what is missing."""
    headers = Headers(raw)
    own = {name: value for name, value in headers.fields.items() if name.startswith("X-Referee-")} | {_FORM: form}
    if form == TEXT_ONLY:
        notice += "\n\n" + _text(email.message_from_bytes(raw)).partition(OPENING)[2].strip()
    else:
        own["X-Referee-Status"] = "info"
    draft = OutgoingMail(
        headers.get("to"),
        words(headers.get("subject")),
        notice,
        headers.get("message-id"),
        reply_to=headers.get("reply-to"),
        references=tuple(headers.ids("references")),
        headers=own,
    )
    name, sender = parseaddr(headers.get("from"))
    return compose(draft, sender, words(name), parsedate_to_datetime(headers.get("date")))


def _text(mail: Message) -> str:
    content = next(part for part in mail.walk() if not part.is_multipart()).get_payload(decode=True)
    return content.decode() if isinstance(content, bytes) else ""
