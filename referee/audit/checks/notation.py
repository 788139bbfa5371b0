"""All that the verifier asks of today's order reader.

Only the exact notation, as the referee itself writes it, means the same in every release. So each answer says whether
the words were exact: only then can a difference be a failure. Words that cannot be read today are not checked.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from typing import NamedTuple

from referee.orders.buying import read_design, write_design
from referee.orders.errors import Ambiguous, Unreadable
from referee.orders.names import Names, roll
from referee.orders.reading import read
from referee.orders.words import tidy
from referee.orders.writing import spellings
from referee.play.parsing import conditionals
from referee.play.standing_orders import settings
from referee.play.standing_orders.model import Standing, usual
from referee.rules.engine import Table
from referee.rules.model.questions import Illegal, Order
from referee.rules.model.state import Side

_SETTING = re.compile(r"(?i)\b(?:standing|ask)\b")


class Reading(NamedTuple):
    order: Order
    exact: bool


def read_today(words: str, table: Table) -> Reading | None:
    """The legal order that today's reader takes the words for, if any."""
    assert table.asked
    with suppress(Unreadable, Illegal, Ambiguous):
        order = read_design([words], table.asked) if table.asked.kind == "design" else read(words, table)
        return Reading(order, spells(words, order, table)) if table.allows(order) else None
    return None


def spells(words: str, order: Order, table: Table) -> bool:
    """Whether the words are the exact notation of this order."""
    assert table.asked
    exact = ["; ".join(write_design(order))] if table.asked.kind == "design" else spellings(order, table)
    return any(words.casefold() in (each.casefold(), tidy(each)) for each in exact)


def condition_today(test: str, table: Table) -> bool | None:
    assert table.asked
    with suppress(Unreadable, Illegal, AssertionError):
        return conditionals.holds(test, Names(table.game, table.asked))
    return None


def is_setting(line: str) -> bool:
    return bool(_SETTING.search(line))


def settings_today(
    before: Standing, lines: list[str], side: Side, defaults: Callable[[], Standing] = usual
) -> tuple[Standing | None, bool]:
    """The standing orders that these typed lines leave, if they can be read, and whether they were all exact."""
    after, exact = deepcopy(before), True
    for part in (part.strip() for line in lines for part in line.split(";") if is_setting(part)):
        if not settings.is_setting(part):
            return None, False
        try:
            settings.change(after, part, roll(side), defaults)
        except Unreadable:
            return None, False
        exact &= part.casefold() in (each.casefold() for each in (*after.lines(), "ask all", "ask nothing"))
    return after, exact
