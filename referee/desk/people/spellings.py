"""One mailbox under several spellings of its address, such as bob.ray@ and bobray+games@.

A linked spelling may answer the mail of the other's games, and nothing more. All our mail still goes to the address
that holds the seat, and only a reply to a confirmation that was sent there makes a link.
"""

import re
import unicodedata

from referee.desk.context import Context
from referee.store import key_values

_SAME_DOMAINS = {"googlemail.com": "gmail.com", "me.com": "icloud.com", "mac.com": "icloud.com"} | dict.fromkeys(
    ("protonmail.com", "pm.me"), "proton.me"
)


def are_alike(one: str, other: str) -> bool:
    """Whether two addresses may well be one mailbox."""
    (name, domain), (other_name, other_domain) = _bare(one), _bare(other)
    related = f".{domain}".endswith(f".{other_domain}") or f".{other_domain}".endswith(f".{domain}")
    return name == other_name and related


def _bare(address: str) -> tuple[str, str]:
    name, _, domain = address.rpartition("@")
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name.partition("+")[0].casefold()))
    return re.sub("(?<=[aou])e", "", letters), _SAME_DOMAINS.get(domain, domain)  # ö is also written oe


def _row(context: Context, address: str) -> str:
    return f"spellings {context.tx.keys.derive('spellings', address)[:16].hex()}"


def _entry(context: Context, address: str, spelling: str) -> str:
    return context.tx.keys.derive("spelling", address, spelling)[:16].hex()


def is_linked(context: Context, address: str, spelling: str) -> bool:
    return _entry(context, address, spelling) in (key_values.get(context.tx.session, _row(context, address)) or "")


def link(context: Context, address: str, spelling: str) -> None:
    session, row = context.tx.session, _row(context, address)
    entries = {*(key_values.get(session, row) or "").split(), _entry(context, address, spelling)}
    key_values.put(session, row, " ".join(sorted(entries)))


def forget(context: Context, address: str) -> None:
    key_values.drop(context.tx.session, _row(context, address))
