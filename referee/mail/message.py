"""Mail as the desk sees it: what was read from one, and what is needed to write one."""

from dataclasses import dataclass, field

from referee.mail.refusals import Cause

# The first and last line of every mail of ours. They show what is quoted when a client marks nothing.
OPENING = "[Referee: write your orders above this line]"
CLOSING = "[Referee: end of message]"


@dataclass(frozen=True)
class Letter:
    """An incoming mail. Addresses are in lower case, and every string is safe to encode."""

    sender: str  # empty if From holds no single usable address
    name: str  # the display name, on one line
    recipients: tuple[str, ...]  # To and Cc
    delivered_to: tuple[str, ...]  # Delivered-To, X-Original-To and the like
    subject: str
    message_id: str  # with its angle brackets; empty if there was none
    replies_to: tuple[str, ...]  # In-Reply-To first, then References from newest to oldest
    lines: tuple[str, ...]  # the sender's own new text, tidied; an empty line where he left a gap or a quote
    doubtful: tuple[str, ...]  # unquoted lines below a signature or a quote header, which may be his or not
    fingerprint: str  # equal for one mail delivered twice: a hash of sender, id and content
    automatic: str  # why this is a bounce, a list's mail or a responder's; empty if a person wrote it
    bounced: tuple[str, ...]  # for a lasting failure report: the Message-IDs it quotes
    fault: str  # why the text could not be read, for the sender to act on; empty if it could
    unmarked_quote: tuple[str, ...] = ()  # our mail quoted with no marks, tidied: he may have typed inside it
    signature: frozenset[str] = frozenset()  # those of `lines` and `doubtful` in a signature, footer, banner or link
    own_breaks: bool = False  # each line ends where he ended it, as in HTML and flowed text; else his program may have
    overflows: tuple[tuple[str, str], ...] = ()  # a line that may be the end of a quoted one, and the two together
    bounce_cause: Cause = Cause.RECIPIENT  # whose trouble it was that they `bounced`
    raw: bytes = field(default=b"", repr=False, compare=False)  # the mail as it came


@dataclass(frozen=True)
class Attachment:
    name: str
    content_type: str
    content: bytes


@dataclass(frozen=True)
class OutgoingMail:
    """An outgoing mail."""

    to: str
    subject: str
    text: str
    message_id: str
    html: str = ""
    reply_to: str = ""
    references: tuple[str, ...] = ()  # oldest first; the last is also In-Reply-To
    headers: dict[str, str] = field(default_factory=dict)
    attachments: tuple[Attachment, ...] = ()
    preview: str = ""  # a line for the inbox to show, above the opening
