"""Choosing among the exact lines that a clause may mean, by what is legal."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, permutations

from referee.orders.cards import cards_of, without_cards
from referee.orders.errors import Ambiguous, Unreadable
from referee.orders.reading import read
from referee.orders.words import LONGEST
from referee.orders.writing import write
from referee.reader.mentions import find_mentions
from referee.reader.scene import Scene
from referee.rules.combat.casualties import Panic
from referee.rules.engine import Table
from referee.rules.men.crews import Arrange
from referee.rules.men.rally import Rally
from referee.rules.model.cards import RALLY_ALL
from referee.rules.model.questions import Illegal, Order

# Reasons that are true of a wrong guess at the group or card, and so tell least about what he meant.
_SHALLOW = ("3.2", "4.2", "2.2", "2.21", "2.22", "3.5", "17.8")
_AIMED = re.compile(r"(?i)(?:\b(?:at|his|their|enemy)|'s) (?:group )?[a-z]\b")
_MOST_LOOKED_AT = 120  # legal orders, for suggestions


def legal(lines: Iterable[str], table: Table, first: bool = False) -> list[Order]:
    """The legal orders that these lines mean; with `first`, those of the first line that means any."""
    found: list[Order] = []
    for line in lines:
        with suppress(Unreadable, Illegal):
            try:
                found.append(read(line, table))
            except Ambiguous as several:
                found += several.choices
        if first and found:
            break
    return list(dict.fromkeys(found))


def most_telling(lines: Sequence[str], table: Table) -> str:
    """Of lines that are all refused, the one whose reason goes deepest."""

    def depth(line: str) -> int:
        try:
            read(line, table)
        except Illegal as refusal:
            return 1 if refusal.rule in _SHALLOW else 2
        except (Unreadable, Ambiguous):
            return 0
        return 3

    return max(lines, key=depth)


def distinct(orders: Sequence[Order], scene: Scene, kept: Collection[int] = ()) -> list[Order]:
    """Without those that do the same as another at a higher price, or spend a card that he says he keeps."""
    orders = [order for order in orders if not set(cards_of(order)) & set(kept)] or orders
    best: list[Order] = []
    for order in sorted(orders, key=lambda order: sorted(cards_of(order))):
        if not any(_as_cheap(other, order, scene) for other in best):
            best = [*(other for other in best if not _as_cheap(order, other, scene)), order]
    return sorted(best, key=orders.index)


def _effect(order: Order, scene: Scene) -> tuple[object, ...]:
    if isinstance(order, Rally) and (group := scene.side.group(order.group)):
        everyone = {man.number for man in group.pinned}
        order = replace(order, men=tuple(sorted(order.men or everyone)))
    return without_cards(order)


def _as_cheap(one: Order, other: Order, scene: Scene) -> bool:
    """Whether the first does what the second does, and leaves a hand that is at least as good."""
    ours, theirs = cards_of(one), cards_of(other)
    if _effect(one, scene) != _effect(other, scene) or len(ours) != len(theirs):
        return False
    group = scene.side.group(one.group) if isinstance(one, Rally) else None
    rallies = bool(group and group.infantry == group.men)  # a vehicle's crew keeps the points that are over
    pairings = permutations(theirs) if len(theirs) < 5 else [tuple(theirs)]
    return any(all(_no_better(a, b, scene, rallies) for a, b in zip(ours, each, strict=True)) for each in pairings)


def _no_better(card: int, other: int, scene: Scene, rallies: bool) -> bool:
    if card == other or scene.is_cower(card) or scene.is_cower(other):
        return card == other or scene.is_cower(card)
    if scene.names.powers(card) <= scene.names.powers(other):
        return True
    faces, others = scene.shown(card), {face.kind: face for face in scene.shown(other)}
    face, rival = faces[0], others.get(faces[0].kind)
    if faces[1:] or not rival:
        return False
    if face.kind == "fire":
        return face.value == rival.value and face.needs >= rival.needs
    return rallies and face.value != RALLY_ALL and (rival.value == RALLY_ALL or face.value <= rival.value)


def suggestions(text: str, table: Table, most: int) -> list[str]:
    """The legal orders that have most in common with a line: its group first, then its verb and cards."""
    letters, terms = _terms(text)
    own = _terms(_AIMED.sub("", text))[0][:1]
    unasked = tuple(kind for term, kind in (("arrange", Arrange), ("panic", Panic)) if term not in terms)
    orders = (order for order in table.options() if not isinstance(order, unasked))
    texts = [write(order, table) for order in islice(orders, _MOST_LOOKED_AT)]

    def likeness(other: str) -> tuple[int, ...]:
        theirs, shared = _terms(other)
        same = bool(own) and other.startswith(f"{own[0]}:")
        return same and bool(terms & shared), same, len(terms & shared), bool({*letters} & {*theirs} and terms & shared)

    ranks = {other: likeness(other) for other in texts}
    return [other for other in texts if ranks[other] == max(ranks.values())][:most]


def _terms(text: str) -> tuple[list[str], set[str]]:
    words = find_mentions(text[:LONGEST], None)
    kept = {later for at, word in enumerate(words) if word.marked("keep", "not") for later in words[at + 1 : at + 4]}
    words = [word for word in words if word.kind == "group" or word not in kept]
    senses = {sense for word in words if word.verb for sense in word.senses}
    return [word.letter for word in words if word.kind == "group"], senses | {word.card for word in words if word.card}
