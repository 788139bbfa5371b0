"""Taking mail addresses out of what people have written."""

import re
from dataclasses import replace
from typing import Any

from referee import audit
from referee.store.people import Person

WITHHELD = "(address withheld)"
_ADDRESS = re.compile(r"[\w.+%'-]{0,64} ?[@\uff20\ufe6b] ?(?:[\w-]{1,63}\.){1,8}[^\W\d_][\w-]+")


def without_addresses(text: str) -> str:
    return _ADDRESS.sub(WITHHELD, text)


def public_name(name: str) -> str:
    """A name from a log. Release 0.1.0 logged a mail's display name even if that was an address."""
    return without_addresses(Person(address="", name=name).shown)


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _cleaned(each) for name, each in value.items()}
    if isinstance(value, list):
        return [_cleaned(each) for each in value]
    return without_addresses(value) if isinstance(value, str) else value


def public_verdict(verdict: audit.Verdict) -> audit.Verdict:
    """The game with no address in its names or public entries. A finished replay is compressed, and past cleaning."""
    entries = [replace(each, event=replace(each.event, facts=_cleaned(each.event.facts))) for each in verdict.entries]
    return replace(
        verdict, seats=[replace(each, name=public_name(each.name)) for each in verdict.seats], entries=entries
    )
