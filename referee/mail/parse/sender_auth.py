"""Whether a mail really comes from the domain in its From: by the provider's word, or by DKIM.

A domain is aligned if it is the sender's own or a parent of it. DMARC also accepts a child or a
sibling, but telling those from strangers needs the list of public suffixes; the provider's own
`dmarc=pass` covers them.
"""

import logging
import re
from collections.abc import Callable
from datetime import datetime
from itertools import takewhile

from referee.limits import MAX_BYTES, MAX_HEADER_BYTES
from referee.mail.parse.headers import Headers

MICROSOFT = "microsoft"  # the provider whose Authentication-Results names no server
_SPLITTING = ("messagingengine.com", "icloud.com")  # these write several such headers, with SPF's result in the last
_SPF = re.compile(r"\s*spf ?=")
_CLOCK_ERROR = 36_000  # seconds, as dkimpy allows
_MAX_SIGNATURES = 5  # each costs a DNS query
_TOKEN = re.compile(r'\\.|[()"]|[^\\()"]++')
_PROPERTY = re.compile(r"(?<!\S)([\w.-]++) ?= ?(\S*+)")
_IDENTITIES = {"dmarc": ("header.from",), "dkim": ("header.d", "header.i"), "spf": ("smtp.mailfrom",)}
_SILENT = logging.Logger(__name__, logging.CRITICAL)  # dkimpy logs the headers, and a seat's mark with them


def vouched(raw: bytes, sender: str, provider: str) -> bool:
    """Whether the topmost Authentication-Results is the provider's, and passes the sender's domain.

    `provider` is the server name in that header, or its domain (mx.google.com), or `MICROSOFT`.
    """
    headers, provider = Headers(raw), provider.lower()
    if not _is_author(headers, sender):
        return False
    return any(_passes(clause, sender) for clause in _results(headers, provider)) or same_tenant(raw, sender, provider)


def same_tenant(raw: bytes, sender: str, provider: str) -> bool:
    """Microsoft neither signs nor checks mail within one organisation. It labels it, and strips an outsider's label."""
    headers = Headers(raw)
    if provider.lower() != MICROSOFT or not _is_author(headers, sender):
        return False
    from_outside = any(map(_SPF.match, _results(headers, MICROSOFT)))
    return headers.all("x-ms-exchange-organization-authas") == ["Internal"] and not from_outside


def signed(raw: bytes, sender: str, arrived: datetime, dnsfunc: Callable[..., bytes | None]) -> bool:
    """Whether an aligned domain signed From and the whole body, by a signature that had not expired on arrival.

    `dnsfunc(name, timeout=seconds)` gives a TXT record, and is asked only for the `key_names`.
    """
    return any(
        _in_time(tags, arrived) and _verifies(raw, index, dnsfunc) for index, tags in _signatures(raw, sender).items()
    )


def key_names(raw: bytes, sender: str) -> set[bytes]:
    return {f"{tags['s']}._domainkey.{tags['d']}.".encode() for tags in _signatures(raw, sender).values()}


def _results(headers: Headers, provider: str) -> list[str]:
    """The clauses that the provider wrote. Any further header may be the sender's own, under the provider's name."""
    fields = [_without_comments(value).lower().split(";") for value in headers.all("authentication-results")[:12]]
    if provider == MICROSOFT:
        return fields[0] if fields and "=" in fields[0][0] else []
    ours = list(takewhile(lambda field: provider and _within(field[0].strip().partition(" ")[0], provider), fields))
    last = 0
    if any(_within(provider, name) for name in _SPLITTING):
        last = next((index for index, field in enumerate(ours) if any(map(_SPF.match, field))), 0)
    return [clause for field in ours[: last + 1] for clause in field[1:]]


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


def _signatures(raw: bytes, sender: str) -> dict[int, dict[str, str]]:
    """The tags of each signature that would prove the sender, by its place among all."""
    headers, found = Headers(raw), {}
    if len(raw) > MAX_BYTES or headers.end > MAX_HEADER_BYTES or not _is_author(headers, sender):
        return {}
    for index, signature in enumerate(headers.all("dkim-signature")[:_MAX_SIGNATURES]):
        pairs = (tag.partition("=") for tag in signature.lower().replace(" ", "").split(";"))
        tags = {name: value for name, _, value in pairs}
        whole_body = "l" not in tags  # with a length, anyone can add orders below the signed text
        if (
            whole_body
            and "s" in tags
            and "from" in tags.get("h", "").split(":")
            and _aligned(tags.get("d", ""), sender)
        ):
            found[index] = tags
    return found


def _in_time(tags: dict[str, str], arrived: datetime) -> bool:
    if "x" not in tags:
        return True
    return bool(re.fullmatch("[0-9]{1,12}", tags["x"])) and arrived.timestamp() <= int(tags["x"]) + _CLOCK_ERROR


def _verifies(raw: bytes, index: int, dnsfunc: Callable[..., bytes | None]) -> bool:
    """As dkimpy's `verify`, but for the expiry, which that holds against the present. Gmail's is after 7 days."""
    import dkim  # large, and most hosts check no signatures

    try:
        mail = dkim.DKIM(raw, logger=_SILENT)
        header = [field for field in mail.headers if field[0].lower() == b"dkim-signature"][index]
        tags = dkim.parse_tag_value(header[1])
        dkim.validate_signature_fields({name: value for name, value in tags.items() if name != b"x"})
        names = [name.strip().lower() for name in tags[b"h"].split(b":")]
        return bool(mail.verify_sig(tags, names, header, dnsfunc))
    except Exception:  # dkimpy lets many kinds of error out on damaged mail
        return False
