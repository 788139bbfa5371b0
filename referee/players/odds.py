"""The chances of a draw, worked out from the cards that a seat has not seen."""

from collections.abc import Sequence

from referee.rules.cards import CARDS
from referee.rules.view import ManView, View

SIGNED = {number: card.signed for number, card in CARDS.items()}


def unseen(view: View, gone: Sequence[int]) -> list[int]:
    """The cards that might be drawn next: the pile, and whatever the enemy holds or has discarded face down."""
    seen = {*gone, *(card.number for card in view.hand), *(card.number for card, _ in view.discarding)}
    return [number for number in CARDS if number not in seen]


def thresholds(man: ManView) -> tuple[int, int]:
    """The lowest result that has any effect on him, and the lowest that removes him (6.51 to 6.53)."""
    if man.pinned:
        removed = min(man.panic, man.kia)
        return removed, removed
    return min(man.morale, man.kia), man.kia


def chances(man: ManView, strength: int, unseen: Sequence[int]) -> tuple[float, float]:
    """That one draw pins him, and that it removes him. A wound (33.1) counts as removing him."""
    results = [strength + SIGNED[number] for number in unseen or CARDS]
    shaken, removed = (sum(result >= least for result in results) for least in thresholds(man))
    return (shaken - removed) / len(results), removed / len(results)


class Odds:
    """The same sums for many questions about one set of unseen cards."""

    def __init__(self, unseen: Sequence[int]) -> None:
        self.cards = [CARDS[number] for number in unseen or CARDS]
        counts = [0] * 14
        for card in self.cards:
            counts[card.signed + 6] += 1
        self._at_least = [sum(counts[index:]) / len(self.cards) for index in range(14)]

    def at_least(self, signed: int) -> float:
        return self._at_least[0 if signed < -6 else 13 if signed > 7 else signed + 6]

    def below(self, number: int) -> float:
        """Colour ignored, as for a morale check (20.21)."""
        return self.at_least(1 - number) - self.at_least(number) if number > 0 else 0.0

    def red_in(self, column: int) -> float:
        column = min(max(column, 1), 10)  # 20.4
        return sum(column in card.red_columns for card in self.cards) / len(self.cards)

    def chances(self, man: ManView, strength: int) -> tuple[float, float]:
        shaken, removed = thresholds(man)
        gone = self.at_least(removed - strength)
        return self.at_least(shaken - strength) - gone, gone
