"""Reading one line at the table, or saying why not and what would work."""

from referee.orders.errors import Ambiguous, Unreadable
from referee.orders.reading import read
from referee.orders.writing import write
from referee.play.outcome import Refusal
from referee.play.parsing.script import LineRefused
from referee.reader.choice import suggestions
from referee.rules.engine import Table
from referee.rules.model.questions import Illegal, Order

SHOWN = 6


def order_for(line: str, table: Table, words: str = "") -> Order:
    """The order that a line means now. A refusal quotes `words`, if the player wrote it in other words."""
    try:
        return read(line, table)
    except (Unreadable, Illegal, Ambiguous) as error:
        raise LineRefused(explain(words or line, error, table)) from None


def explain(line: str, error: Unreadable | Illegal | Ambiguous, table: Table) -> Refusal:
    if isinstance(error, Ambiguous):
        return Refusal("ambiguous", line, error.why, "", [write(order, table) for order in error.choices[: 2 * SHOWN]])
    if isinstance(error, Illegal):
        return Refusal("illegal", line, error.why, error.rule, nearest(line, table))
    return Refusal("unreadable", line, error.why, "", nearest(line, table))


def nearest(line: str, table: Table) -> list[str]:
    """The legal orders that are most like it."""
    return suggestions(line, table, 1 if table.asked and table.asked.kind == "deploy" else SHOWN)
