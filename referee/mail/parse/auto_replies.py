"""Mail that no person wrote: bounces, lists, absence notices, responders, and our own.

Taking a player's reply for one of these would lose his turn in silence. So only signs that a person's
client never gives are used: not X-Auto-Response-Suppress or List-Unsubscribe, which Exchange and some
relays put on ordinary mail, nor the words of the text, unless a postmaster wrote it.
"""

import quopri
import re

from referee.mail.parse.headers import MESSAGE_ID, Headers
from referee.mail.refusals import Cause, cause_of

BOUNCE = "a delivery report"

_DAEMON = re.compile(r"(?:^|[\s<\"])mail(?:er)?[-_. ]?daemon(?:[@>\"]|$)|<>$", re.IGNORECASE)
_POSTMASTER = re.compile(r"post_?master@")
_NO_REPLY = re.compile(r"(?:no|do[-_.]?not)[-_.]?reply(?:[-+][^@]*)?@")
_FAILURE = re.compile(
    r"(?:undeliverable(?: mail| message)?|unzustellbar|non remis|returned mail|delivery failure"
    r"|failure notice|mail delivery failed|undelivered mail returned to sender|delivery status notification)"
    r" ?(?:[:(]|$)",
    re.IGNORECASE,
)
_ABOUT_DELIVERY = re.compile(r"(?!re:).*(?:deliver|fail|error|return|notif)", re.IGNORECASE)
_COMPLAINT = re.compile(r"complaint about message from \S+$")  # Microsoft's abuse report has no other sign
_ABSENCE = re.compile(
    r"\[?(?:auto(?:matic|mated)?[- ]?(?:reply|response)|auto|out of (?:the )?office(?: auto ?reply| reply)?"
    r"|automatische antwort|abwesenheitsnotiz|réponse automatique|respuesta automática|risposta automatica"
    r"|resposta automática|automatisch antwoord|automatisk svar|automatiskt svar|autosvar|автоответ|自動応答)"
    r"(?: ?[:\]]| re:|(?<!auto)$)",
    re.IGNORECASE,
)
_RESPONDER_FIELDS = ("x-autoreply", "x-autorespond", "x-autoresponder", "x-autoreply-from")
_LIST_FIELDS = ("list-id", "list-post", "mailing-list", "x-mlserver")

_ACTION = re.compile(rb"^action: *+(\w++)", re.IGNORECASE | re.MULTILINE)
_LASTING = re.compile(
    rb"\b5\.\d\.\d{1,3}\b(?!\.\d)|\b55[0-4][ -]|permanent|user unknown|unknown user|no such user"
    rb"|limit for sending|answer/69585"  # Gmail's own notices may have no code
)
_PASSING = re.compile(rb"delayed|warning|will (?:be )?retr|will (?:keep|continue) |still trying|not yet been")
# Outlook gives a mail a Message-ID of its own, and keeps ours in X-Microsoft-Original-Message-ID.
_QUOTED_ID = re.compile(
    rb"\n[> ]{0,9}(?:(?:x-microsoft-)?original-)?message-id:\s{0,20}(<[^<>]{1,900}>)", re.IGNORECASE
)
_DIAGNOSIS = re.compile(rb"^(?:diagnostic-code|status):(.*+(?:\n[ \t].*+)*+)", re.IGNORECASE | re.MULTILINE)
_RETURNED = re.compile(
    rb"^[> ]{0,9}(?:received|return-path|[a-z-]{0,20}dkim-signature|arc-seal|from|subject|message-id):",
    re.IGNORECASE | re.MULTILINE,
)
_SMTP_TRANSCRIPT = re.compile(rb"\bRCPT TO: ?\S{1,200}@")
_REPORT_BYTES = 200_000  # a report and the headers that it returns come first


def why_automatic(raw: bytes, headers: Headers, sender: str, subject: str) -> str:
    """What kind of machine's mail this is; empty if a person wrote it."""
    if "x-referee-status" in headers:
        return "a referee's own mail"
    if _is_bounce(raw, headers, sender, subject):
        return BOUNCE
    precedence = headers.keyword("precedence") or headers.keyword("x-precedence")
    if precedence in ("list", "bulk", "junk") or any(name in headers for name in _LIST_FIELDS):
        return "list or bulk mail"
    if (
        headers.keyword("auto-submitted") not in ("", "no")
        or precedence == "auto_reply"
        or any(headers.keyword(name) not in ("", "no") for name in _RESPONDER_FIELDS)
        or headers.get("return-path").replace(" ", "") == "<>"
        or headers.keyword("content-type") == "multipart/report"
        or _NO_REPLY.match(sender)
        or _ABSENCE.match(subject)
        or _COMPLAINT.match(subject)
    ):
        return "an automatic reply"
    return ""


def _is_bounce(raw: bytes, headers: Headers, sender: str, subject: str) -> bool:
    return bool(
        str(headers.fields.get_param("report-type")).lower() == "delivery-status"
        or "x-failed-recipients" in headers
        or _DAEMON.search(sender or headers.get("from"))
        or _FAILURE.match(subject)
        or (_POSTMASTER.match(sender) and _ABOUT_DELIVERY.match(subject))
        or (_POSTMASTER.match(sender) and _SMTP_TRANSCRIPT.search(raw, 0, _REPORT_BYTES))
    )


def lasting_failures(raw: bytes, headers: Headers) -> tuple[str, ...]:
    """The Message-IDs that a delivery report quotes, if it says that the server has given up."""
    report = raw[headers.end : headers.end + _REPORT_BYTES]
    if actions := {action.lower() for action in _ACTION.findall(report)}:
        lasting = b"failed" in actions
    else:
        quoted = _QUOTED_ID.search(report)
        notice = (headers.get("subject").encode() + report[: quoted.start() if quoted else None]).lower()
        failed = "x-failed-recipients" in headers or _LASTING.search(notice)
        lasting = bool(failed) and not _PASSING.search(notice)
    if not lasting:
        return ()
    ids = [b"".join(found.split()).decode("latin-1") for found in _QUOTED_ID.findall(report)]
    return tuple(dict.fromkeys(filter(MESSAGE_ID.fullmatch, ids + headers.ids("in-reply-to"))))


def bounce_cause(raw: bytes, headers: Headers) -> Cause:
    """Judged by the report's own words. The mail that it returns may hold any words, in a name or in table talk."""
    report = raw[headers.end : headers.end + _REPORT_BYTES]
    if returned := _RETURNED.search(report):
        report = report[: returned.start()]
    notice = cause_of(quopri.decodestring(report).decode("latin-1"), Cause.RECIPIENT)
    if not (diagnosis := b" ".join(_DIAGNOSIS.findall(report))):
        return notice
    # Beside a diagnosis, the prose is often general advice that names every possible cause.
    return cause_of(diagnosis.decode("latin-1"), notice if notice is Cause.QUOTA else Cause.RECIPIENT)
