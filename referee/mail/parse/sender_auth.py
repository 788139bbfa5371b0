"""Whether a mail really comes from the domain in its From: by the provider's word, or by DKIM.

A domain is aligned if it is the sender's own or a parent of it. DMARC also accepts a child or a
sibling, but telling those from strangers needs the list of public suffixes; the provider's own
`dmarc=pass` covers them.
"""

import logging
import re
from collections.abc import Callable

import dkim

from referee.mail.parse.headers import Headers
from referee.mail.parse.limits import MAX_BYTES, MAX_HEADER_BYTES

MICROSOFT = "microsoft"  # the provider whose Authentication-Results names no server
_MAX_SIGNATURES = 5  # each costs a DNS query
_TOKEN = re.compile(r'\\.|[()"]|[^\\()"]++')
_PROPERTY = re.compile(r"(?<!\S)([\w.-]++) ?= ?(\S*+)")
_IDENTITIES = {"dmarc": ("header.from",), "dkim": ("header.d", "header.i"), "spf": ("smtp.mailfrom",)}
_SILENT = logging.Logger(__name__, logging.CRITICAL)  # dkimpy logs the headers, and a seat's mark with them


def vouched(raw: bytes, sender: str, provider: str) -> bool:
    """Whether the topmost Authentication-Results is the provider's, and passes the sender's domain.

    `provider` is the server name in that header, or its domain (mx.google.com), or `MICROSOFT`.
    """
    headers = Headers(raw)
    if not _is_author(headers, sender):
        return False
    clauses = _without_comments(headers.get("authentication-results")).lower().split(";")
    if provider.lower() == MICROSOFT:
        ours = "=" in clauses[0]
    else:
        ours = bool(provider) and _within(clauses.pop(0).strip().partition(" ")[0], provider.lower())
    return ours and any(_passes(clause, sender) for clause in clauses)


def signed(raw: bytes, sender: str, dnsfunc: Callable[..., bytes | None] | None = None) -> bool:
    """Whether an aligned domain signed From and the whole body. Blocks while it asks the DNS.

    `dnsfunc(name, timeout=seconds)` gives a TXT record. A failed look-up counts as unsigned.
    """
    headers = Headers(raw)
    if len(raw) > MAX_BYTES or headers.end > MAX_HEADER_BYTES or not _is_author(headers, sender):
        return False
    signatures = headers.all("dkim-signature")[:_MAX_SIGNATURES]
    return any(_covers(tags, sender) and _verifies(raw, n, dnsfunc) for n, tags in enumerate(signatures))


def _is_author(headers: Headers, sender: str) -> bool:
    return bool(sender) and len(headers.all("from")) == 1 and headers.author()[1] == sender.lower()


def _within(name: str, domain: str) -> bool:
    return name == domain or ("." in domain and name.endswith("." + domain))


def _aligned(identity: str, sender: str) -> bool:
    return _within(sender.lower().rpartition("@")[2], identity.rpartition("@")[2])


def _without_comments(value: str) -> str:
    """Comments and quoted strings repeat what the sender chose, so nothing in them is a result."""
    kept, depth, quoted = [], 0, False
    for token in _TOKEN.findall(value):
        if token == '"' and not depth:
            quoted = not quoted
        elif quoted:
            kept.append(re.sub(r"[;=\s]", "_", token))
        elif token in "()":
            depth = max(0, depth + (1 if token == "(" else -1))
            kept.append(" ")
        elif not depth:
            kept.append(token)
    return "".join(kept)


def _passes(clause: str, sender: str) -> bool:
    pairs = _PROPERTY.findall(clause)
    if not pairs or pairs[0][1] != "pass":
        return False
    properties = dict(reversed(pairs))
    identities = [properties[name] for name in _IDENTITIES.get(pairs[0][0], ()) if name in properties]
    return bool(identities) and _aligned(identities[0], sender)


def _covers(signature: str, sender: str) -> bool:
    pairs = (tag.partition("=") for tag in signature.lower().replace(" ", "").split(";"))
    tags = {name: value for name, _, value in pairs}
    whole_body = "l" not in tags  # with a length, anyone can add orders below the signed text
    return whole_body and "from" in tags.get("h", "").split(":") and _aligned(tags.get("d", ""), sender)


def _verifies(raw: bytes, index: int, dnsfunc: Callable[..., bytes | None] | None) -> bool:
    try:
        return bool(dkim.DKIM(raw, logger=_SILENT).verify(index, dnsfunc or dkim.get_txt))
    except Exception:  # dkimpy lets many kinds of error out on damaged mail, as does the resolver
        return False
