"""From words to one order, or to the reason why not."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from referee.orders.cards import cards_of, without_cards
from referee.orders.errors import Ambiguous, Unreadable
from referee.orders.grammar import FORMS, Form
from referee.orders.names import Names
from referee.orders.words import CARD, CARD_WORDS, ENEMY, LETTER, LONGEST, tidy
from referee.rules.asking import Illegal, Order
from referee.rules.table import Table

VERBS = {re.sub(r"^.: ", "", form.example).split()[0] for form in FORMS} | {"retreat", "sideways", "accept", "ford"}
VOCABULARY = sorted(VERBS | CARD_WORDS | {"with", "without", "check", "combat", "mines", "turn", "their", "weapon"})


@lru_cache(maxsize=4096)
def _match(text: str) -> tuple[Form, tuple[Any, ...]] | None:
    if len(text) <= LONGEST:
        words = tidy(text)
        for form in FORMS:
            if match := form.pattern.fullmatch(words):
                return form, match.groups()
    return None


def readable(text: str) -> bool:
    """Whether it has the shape of an order, whatever the state of the game."""
    return _match(text) is not None


def shape(text: str) -> str:
    """The example of the form that the words have, or nothing."""
    found = _match(text)
    return found[0].example if found else ""


def clauses(line: str) -> list[str]:
    """The orders on one line: each after a semicolon or a group's letter, and each card of a discard."""
    if (
        re.match(rf"group {LETTER} ?[:=]", line, re.IGNORECASE)
        and (found := _match(line))
        and found[0].example[1] != ":"
    ):
        return [line]
    parts = []
    for part in re.split(rf"(?i) ?; ?|[,.] (?={LETTER} ?:|discard )", line):
        cards = re.split(r" \+ |, and |, | and ", tidy(part).removeprefix("discard "))
        one = rf"(?:an? |the )?{CARD}(?: (?:on|at|onto) {ENEMY})?"
        if tidy(part).startswith("discard ") and len(cards) > 1 and all(re.fullmatch(one, card) for card in cards):
            parts += [f"discard {card}" for card in cards]
        elif part.strip():
            parts.append(part.strip())
    return parts


def near_misses(text: str) -> list[str]:
    """What unreadable words may have been meant as."""
    words = tidy(text[:LONGEST]).split()
    spelt = [
        next(iter(get_close_matches(word, VOCABULARY, 1, 0.75)), word) if len(word) > 2 else word for word in words
    ]
    mended = re.sub(rf"\b{LETTER}\b", lambda letter: letter[0].upper(), " ".join(spelt))
    turned = re.sub(rf"^(.*) ({LETTER.upper()})$", r"\2: \1", mended)
    for guess in mended, turned, f"A: {mended}":
        if readable(guess):
            return [guess]
    examples = [form.example for form in FORMS]
    verb = next((word for word in spelt if word in VERBS), "")
    return [each for each in examples if verb and verb in each.split()[:2]] or get_close_matches(
        mended, examples, 2, 0.4
    )


def read(text: str, table: Table) -> Order:
    """The one legal order that the words mean now. Raises Unreadable, Illegal or Ambiguous."""
    found = _match(text)
    if not found:
        raise Unreadable("this is not an order that the referee knows", near_misses(text))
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
