"""One game of a series. The score travels in the terms, from each game to its rematch."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from referee.rules.model.hooks import Special
from referee.rules.model.state import Game


@dataclass(frozen=True)
class BestOf(Special):
    name = "series"
    holds = "all"
    about = """This is game {{ it.won|length + 1 }} of the best of {{ it.games }}. After each, "rematch" offers the
        next, with the sides swapped.{% if it.decider %} In a deciding game, whoever was first within one win of the
        series is the {{ it.decider }}.{% endif %}"""
    games: int
    decider: Literal["", "attacker", "defender"] = ""
    won: list[int] = field(default_factory=list)  # for each earlier win, the seat that its winner has in this game

    def check_figures(self) -> None:
        if self.games < 3 or not self.games % 2:
            raise ValueError('a series has an odd number of "games", from 3')

    @property
    def needed(self) -> int:
        return self.games // 2 + 1

    def after(self, winners: Sequence[int]) -> Self:
        return replace(self, won=[*self.won, *winners])

    @property
    def over(self) -> bool:
        return any(self.won.count(seat) == self.needed for seat in self.won)

    @property
    def first_to_match_point(self) -> int | None:
        """The seat that has the `decider` role, if the next game must decide the series."""
        if not self.decider or len(self.won) != self.games - 1 or self.over:
            return None
        return 1 - self.won[-1]  # the other has just drawn level

    def remarks(self, game: Game, seat: int) -> list[str]:
        now = self.after(game.result.winners) if game.result else self
        own, theirs = now.won.count(seat), len(now.won) - now.won.count(seat)
        score = f"In the best of {self.games}, you have won {own} and lost {theirs}."
        if now.over:
            return [f"{score} The series is {'yours' if own > theirs else 'theirs'}."]
        return [f'{score} Reply "rematch" for the next game.' if game.result else score]
