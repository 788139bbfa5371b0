"""From an order to the shortest words that read back as it."""

from contextlib import suppress

from referee.orders.errors import Ambiguous, Unreadable
from referee.orders.grammar.topics import spell
from referee.orders.grammar.writer import NAMED, NUMBERED, UNNAMED, Writer
from referee.orders.names import Names
from referee.orders.reading import read
from referee.rules.engine import Table
from referee.rules.model.questions import Illegal, Order
from referee.rules.sequence.action import Action


def write(order: Order, table: Table) -> str:
    """A legal order, in words. A line-up has one group after another, parted by semicolons."""
    texts = spellings(order, table)
    for text in texts[:-1]:
        with suppress(Unreadable, Illegal, Ambiguous):
            if read(text, table) == order:
                return text
    return texts[-1]


def spellings(order: Order, table: Table) -> list[str]:
    """Its exact notation, shortest first: with its cards left out, named, and numbered."""
    assert table.asked
    names = Names(table.game, table.asked)
    actor = f"{order.group}: " if isinstance(order, Action) else ""
    return list(dict.fromkeys(actor + spell(order, Writer(names, detail)) for detail in (UNNAMED, NAMED, NUMBERED)))
