"""The ways of giving one legal order, and what a player taps for each.

The legal orders are a sample: of two like cards they use one, and they name only a few of the men. So each is written
again with another card or man, and kept if the referee reads that as a legal order of the same kind. The notation's
writer is told every card, man and group in an order, so no kind of order needs code here.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import fields
from itertools import islice, product
from typing import NamedTuple

from referee.orders.errors import Ambiguous, Unreadable
from referee.orders.grammar.topics import spell
from referee.orders.grammar.writer import NUMBERED, Writer
from referee.orders.names import Names
from referee.orders.reading import read
from referee.rules.engine import Table
from referee.rules.model.questions import Illegal, Order
from referee.rules.model.state import Spot
from referee.rules.sequence.action import Action

MOST_WAYS = 48
MOST_MEN = 4  # an order that names more has no other ways by man
Swap = Mapping[int, int]


class Way(NamedTuple):
    order: Order
    text: str  # in the exact notation, with each card's number
    cards: list[int]
    men: list[int]
    groups: list[Spot]
    other_man: bool

    @property
    def spends(self) -> set[str]:
        """The taps that no other order of the same mail may use."""
        return {*(f"c{card}" for card in self.cards), *(f"m{man}" for man in self.men)}


class _NotingWriter(Writer):
    """Writes an order with some cards and men swapped for others, and notes all that it names."""

    def __init__(self, names: Names, cards: Swap, men: Swap) -> None:
        super().__init__(names, NUMBERED)
        self._cards, self._men = cards, men
        self.named_cards, self.named_men, self.named_groups = list[int](), list[int](), list[Spot]()

    def card(self, card: int, kind: str = "") -> str:
        self.named_cards.append(self._cards.get(card, card))
        return super().card(self.named_cards[-1], kind)

    def men(self, numbers: Iterable[int]) -> str:
        swapped = [self._men.get(number, number) for number in numbers]
        self.named_men += swapped
        return super().men(swapped)

    def enemy(self, spot: Spot) -> str:
        self.named_groups.append(spot)
        return super().enemy(spot)

    def spot(self, spot: Spot) -> str:
        self.named_groups.append(spot)
        return super().spot(spot)


def written(order: Order, table: Table, cards: Swap | None = None, men: Swap | None = None) -> Way:
    assert table.asked
    side, writer = table.asked.side, _NotingWriter(Names(table.game, table.asked), cards or {}, men or {})
    text = (f"{order.group}: " if isinstance(order, Action) else "") + spell(order, writer)
    values = [getattr(order, field.name) for field in fields(order)]
    own = [group.spot for group in (*side.groups, *side.forming) if group.letter in values]
    groups = list(dict.fromkeys(own + writer.named_groups))
    return Way(order, text, writer.named_cards, writer.named_men, groups, bool(men))


def other_ways(way: Way, table: Table) -> Iterator[Way]:
    """The same order with one other card, one other man, or both."""
    swaps = product([{}, *_other_men(way, table)], [{}, *_other_cards(way, table)])
    for men, cards in islice(swaps, 1, MOST_WAYS):
        other = written(way.order, table, cards, men)
        with suppress(Unreadable, Illegal, Ambiguous):
            if type(order := read(other.text, table)) is type(way.order):
                yield other._replace(order=order)


def _other_cards(way: Way, table: Table) -> Iterator[Swap]:
    assert table.asked
    hand = sorted(table.asked.side.hand)
    kinds = {card: {face.kind for face in table.game.cards[card].faces} for card in hand}
    for used, card in product(way.cards, hand):
        if card not in way.cards and kinds[card] & kinds.get(used, set()):
            yield {used: card}


def _other_men(way: Way, table: Table) -> Iterator[Swap]:
    assert table.asked
    side = table.asked.side
    # In a turn, what a Hero or a panic leads to depends on the man, and those orders are listed for each.
    if len(way.men) > MOST_MEN or (table.asked.kind == "turn" and not isinstance(way.order, Action)):
        return
    for men in (*(group.men for group in side.groups), side.muster.men):
        numbers = [man.number for man in men]
        for named, man in product(way.men, numbers):
            if named in numbers and man not in way.men:
                yield {named: man}
