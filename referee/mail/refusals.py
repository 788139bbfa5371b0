"""Whose trouble a server's refusal is, be it given at once or in a bounce."""

import re
from enum import Enum


class Cause(Enum):
    """The values are for the host. A server's own words are never passed on, since they may quote the mail."""

    QUOTA = "the account's sending quota is spent"
    AUTHORITY = "the account is not allowed to send from this address"
    BLOCKED = "the account or its server is blocked"
    CONTENT = "the mail's content or size is refused"
    RECIPIENT = "the recipient's address takes no mail"
    UNCLEAR = "the server gives no reason that the referee knows"


# The first that fits holds.
_SIGNS = (
    (Cause.CONTENT, r"\b5\.(?:3\.4|2\.3)\b|too (?:large|big)|(?:message|mail) (?:size|length)|messagesubmissionexc"),
    (
        Cause.QUOTA,
        r"\b5\.(?:4\.5|1\.90)\b|refusequota|submissionquota|submission\.exception:quota|sending (?:limit|quota)"
        r"|limit for sending|(?:message|mail|recipient)s (?:per|an?) (?:day|hour|minute)|too many (?:messages|e?mails)",
    ),
    (Cause.BLOCKED, r"outboundspam|bad outbound sender|answer/69585"),
    (
        Cause.AUTHORITY,
        r"\b5\.1\.[78]\b|\b5\.7\.60\b|sendasdenied|not (?:authori[sz]ed|allowed) to send (?:from|as)"
        r"|sender address rejected|relay(?:ing)? (?:access )?denied|authentication (?:is )?required"
        r"|unauthenticated|\b(?:spf|dkim|dmarc)\b",
    ),
    (Cause.BLOCKED, r"client host|spamhaus|dnsbl|(?:block|black) ?list|blocked (?:ip|using)|reputation"),
    (
        Cause.RECIPIENT,
        r"\b[45]\.(?:1\.(?:[1-36]|10)|2\.[12]|4\.[147])\b|recipient address rejected|user unknown|unknown user"
        r"|invalid recipient|no such (?:user|mailbox)|does not exist"
        r"|mailbox (?:is )?(?:full|unavailable|disabled)|over quota",
    ),
    (Cause.QUOTA, r"rate limit|frequency limit"),
    (Cause.CONTENT, r"\b5\.6\.\d|\bcontent\b(?!-)|attachment|virus|malware"),
    (Cause.UNCLEAR, r"\b5\.7\.\d|\bspam\b|unsolicited|blocked"),
)
_NAMES = re.compile(r"\S{1,200}@\S{1,300}|\b\d{1,3}(?:\.\d{1,3}){3}\b")  # an address may hold any word or code


def cause_of(refusal: str, otherwise: Cause) -> Cause:
    words = _NAMES.sub("", " ".join(refusal[:4000].lower().split()))
    return next((cause for cause, signs in _SIGNS if re.search(signs, words)), otherwise)
