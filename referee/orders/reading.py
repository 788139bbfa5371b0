"""From words to one order, or to the reason why not."""

import re
from functools import lru_cache
from typing import Any

from referee.orders.cards import cards_of, without_cards
from referee.orders.errors import Ambiguous, Unreadable
from referee.orders.grammar.forms import Form
from referee.orders.grammar.topics import FORMS
from referee.orders.names import Names
from referee.orders.words import AND, CARD, ENEMY, LETTER, LONGEST, tidy
from referee.rules.engine import Table
from referee.rules.model.questions import Illegal, Order

_SURE_BREAK = re.compile(rf"(?i) ?; ?|(?:[,.]|,? (?:and then|and|then)) (?=(?:group )?{LETTER} ?:|discard[: ])")
_JOINT = re.compile(rf"(?i)[,.]?(?: and)?(?: then)? (?=(?:group |my )?{LETTER}[: ]|discard[: ])")


@lru_cache(maxsize=4096)
def _match(text: str) -> tuple[Form, tuple[Any, ...]] | None:
    if len(text) > LONGEST:
        return None
    words = tidy(text)
    return next(((form, match.groups()) for form in FORMS if (match := form.pattern.fullmatch(words))), None)


def readable(text: str) -> bool:
    """Whether it has the shape of an order, whatever the state of the game."""
    return _match(text) is not None


def shape(text: str) -> str:
    """The example of the form that the words have, or nothing."""
    found = _match(text)
    return found[0].example if found else ""


def is_line_up(line: str) -> bool:
    return shape(line).startswith("group ") and shape(_SURE_BREAK.split(line)[0]).startswith("group ")


def clauses(line: str) -> list[str]:
    """The orders on one line: each after a semicolon or a group's letter, and each card of a discard."""
    if is_line_up(line):
        return [line]
    return [each for part in _SURE_BREAK.split(line) for order in _run_together(part) for each in _discards(order)]


def _run_together(text: str) -> list[str]:
    """Such as: A advance and B fire at A."""
    if len(text) <= LONGEST and not readable(text):
        for joint in _JOINT.finditer(text):
            if readable(text[: joint.start()]):
                rest = _run_together(text[joint.end() :])
                return [text[: joint.start()], *rest] if all(map(readable, rest)) else [text]
    return [text]


def _discards(text: str) -> list[str]:
    verb, _, rest = tidy(text[:LONGEST]).partition(" ")
    cards = AND.split(rest)
    one = rf"(?:an? |the |my )?{CARD}(?: (?:on|at|onto) {ENEMY})?"
    if verb == "discard" and len(text) <= LONGEST and cards[1:] and all(re.fullmatch(one, card) for card in cards):
        return [f"discard {card}" for card in cards]
    return [text.strip()] if text.strip() else []


def read(text: str, table: Table) -> Order:
    """The one legal order that the words mean now. Raises Unreadable, Illegal or Ambiguous."""
    found = _match(text)
    if not found:
        raise Unreadable("this is not an order that the referee knows")
    if table.asked is None:
        raise Illegal("4.6", "the game is over")
    names = Names(table.game, table.asked)
    legal, refusals = [], []
    for order in dict.fromkeys(found[0].meanings(names, *found[1])):
        try:
            table.check(order)
            legal.append(order)
        except Illegal as refusal:
            refusals.append(refusal)
    if not legal:
        # A card that cannot be used at all is the least telling of the reasons.
        refusals.sort(key=lambda refusal: refusal.rule in ("2.2", "2.21", "2.22"))
        raise refusals[0] if refusals else Illegal("3.2", "there is nobody there to do that")
    return legal[0] if len(legal) == 1 else _settle(names, legal)


def _settle(names: Names, legal: list[Order]) -> Order:
    """Among cards that do the same, the lowest number; and a plain card before one that does that and more."""
    unlike: dict[object, Order] = {}
    for order in legal:
        spent = sorted(repr(sorted(names.powers(card))) for card in cards_of(order))
        unlike.setdefault((without_cards(order), tuple(spent)), order)
    orders = list(unlike.values())
    needed = [order for order in orders if not any(_spares(names, other, order) for other in orders)]
    if len(needed) > 1:
        raise Ambiguous("more than one order fits, and the choice matters", needed)
    return needed[0]


def _spares(names: Names, one: Order, other: Order) -> bool:
    """Whether the first is the same order, but keeps in hand a card that can do more."""
    if one is other or without_cards(one) != without_cards(other):
        return False
    pairs = zip(cards_of(one), cards_of(other), strict=True)
    return all(names.powers(mine) <= names.powers(theirs) for mine, theirs in pairs)
