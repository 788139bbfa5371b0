"""The chances of a draw, worked out from the cards that a seat has not seen."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from referee.rules.shipped import CARDS
from referee.rules.view import ManView, View

SIGNED = {number: card.signed for number, card in CARDS.items()}


def unseen(view: View, gone: Sequence[int]) -> list[int]:
    """The cards that might be drawn next: the pile, and whatever the enemy holds or has discarded face down."""
    seen = {*gone, *(card.number for card in view.hand), *(card.number for card, _ in view.discarding)}
    return [number for number in CARDS if number not in seen]


def chances(man: ManView, strength: int, unseen: Sequence[int]) -> tuple[float, float]:
    """That one draw pins him, and that it removes him. A wound (33.1) counts as removing him."""
    return DrawOdds(unseen).chances(man, strength)


class DrawOdds:
    """For many questions about one set of unseen cards."""

    def __init__(self, unseen: Sequence[int]) -> None:
        self._cards = unseen or list(CARDS)  # with none left, a shuffle comes first
        self._fights: dict[int, float] = {}
        counts = Counter(map(SIGNED.__getitem__, self._cards))
        self._at_least = [total / len(self._cards) for total in accumulate(counts[n] for n in range(7, -7, -1))]

    def at_least(self, signed: int) -> float:
        return self._at_least[0 if signed > 7 else 13 if signed < -6 else 7 - signed]

    def below(self, number: int) -> float:
        """Colour ignored, as for a morale check (20.21)."""
        return self.at_least(1 - number) - self.at_least(number) if number > 0 else 0.0

    def hits(self, rung: int, black_only: bool) -> float:
        """That ordnance hits (25.3, 25.6)."""
        chance = self.below(rung) if rung > 0 else self.below(2 - rung) - self.below(1 - rung)
        return chance / (1 + black_only)  # each number is red about as often as black

    def red_in(self, column: int) -> float:
        column = min(max(column, 1), 10)  # 20.4
        return sum(column in CARDS[number].red_columns for number in self._cards) / len(self._cards)

    def outfights(self, lead: int) -> float:
        """That a man whose Close Combat Value is this much the higher wins outright (20.7)."""
        if lead not in self._fights:
            draws = ((self.at_least(n) - self.at_least(n + 1), n) for n in range(-6, 7))
            self._fights[lead] = sum(chance * self.at_least(n - lead + 1) for chance, n in draws)
        return self._fights[lead]

    def chances(self, man: ManView, strength: int) -> tuple[float, float]:
        if man.pinned:
            return 0.0, self.at_least(min(man.panic, man.kia) - strength)  # 6.53
        killed = self.at_least(man.kia - strength)  # 6.51
        return self.at_least(min(man.morale, man.kia) - strength) - killed, killed  # 6.52
