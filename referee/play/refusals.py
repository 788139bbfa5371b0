"""Reading one line at the table, or saying why not and what would work."""

import re
from itertools import islice

from referee.orders import Ambiguous, Unreadable, read, write
from referee.orders.errors import Misspelt
from referee.orders.idioms import rephrase
from referee.orders.names import bare
from referee.orders.words import tidy
from referee.play.outcome import Refusal
from referee.play.parsing.script import LineRefused
from referee.rules.engine import Table
from referee.rules.men.crews import Arrange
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
    if isinstance(error, Misspelt):
        mended = re.sub(r"[\w'-]+", lambda word: error.right if bare(word[0]) == error.wrong else word[0], line)
        return Refusal("unreadable", line, error.why, "", [mended])
    return Refusal("unreadable", line, error.why, "", error.meant or nearest(line, table))


def nearest(line: str, table: Table) -> list[str]:
    """The legal orders that share most of its opening words."""
    words = rephrase(tidy(line)).split()

    def likeness(text: str) -> tuple[bool, ...]:
        theirs = tidy(text).split()
        return theirs[:2] == words[:2], theirs[:1] == words[:1], theirs[1:2] == words[1:2]

    orders = (each for each in islice(table.options(), 80) if "order" in words or not isinstance(each, Arrange))
    legal = sorted((write(order, table) for order in orders), key=likeness, reverse=True)
    alike = [text for text in legal if likeness(text) == likeness(legal[0])]
    return alike[: 1 if table.asked and table.asked.kind == "deploy" else SHOWN]
