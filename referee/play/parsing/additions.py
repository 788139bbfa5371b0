"""New orders that come with a player's answer, joined to the turn that he was asked about."""

import re
from collections.abc import Sequence
from dataclasses import replace

from referee.play.lines import OrderLine
from referee.play.parsing.script import is_order, rank
from referee.play.query import Slot

_AMENDS = re.compile(r"(?i)\b(?:instead|but|not|rather|only|actually|change|make|no|sorry)\b|n't")


def gives_order(slot: Slot) -> bool:
    return bool(slot.why) or any(map(is_order, slot.choices))


def merged(earlier: Sequence[Slot], new: Sequence[Slot], agreed: bool) -> list[Slot]:
    """In the order of play. He is asked about each new order, unless he has `agreed` and it can replace no other."""
    subjects = {_subject(choice) for slot in earlier for choice in slot.choices}
    plain = agreed and all(_subject(choice) not in subjects for slot in new for choice in slot.choices)
    plain &= not any(_AMENDS.search(slot.typed) for slot in new)
    added = [replace(slot, why=slot.why or "added") if gives_order(slot) and not plain else slot for slot in new]
    return sorted([*earlier, *added], key=lambda slot: rank(slot.choices[0]) if slot.choices else 1)


def _subject(line: OrderLine) -> str:
    """Its group, or else its verb."""
    return line.exact.split()[0].lower()
