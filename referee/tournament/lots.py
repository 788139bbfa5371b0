"""A tournament's lots: rolls of the provable dice, whose chain is committed to before anyone enters."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from referee.audit.dice.rolls import MOST_SIDES, Term, Throw, link_of
from referee.tournament.state import LotDrawn, Purpose, Tournament


@dataclass(frozen=True)
class TournamentDice:
    tournament: Tournament
    secret: bytes
    now: datetime

    def _roll(self, sides: int, purpose: Purpose, round_: int, players: list[int]) -> list[int]:
        """One die for each of the players."""
        throw, lots = Throw((Term(1, len(players), sides),)), self.tournament.lots
        lots.append(LotDrawn(dice=str(throw), purpose=purpose, round=round_, players=players, time=self.now))
        return throw.faces(link_of(self.secret, len(lots)))

    def for_seeds(self) -> list[int]:
        """A number for each entrant. Among equals, the lower is seeded first."""
        return self._roll(MOST_SIDES, "seeds", 0, list(range(len(self.tournament.entrants))))

    def toss(self, purpose: Literal["sides", "tie"], round_: int, players: list[int]) -> list[bool]:
        """Whether each player wins a toss against his opponent, which he does on a 1."""
        return [face == 1 for face in self._roll(2, purpose, round_, players)] if players else []

    def pick(self, count: int, round_: int, player: int) -> int:
        """Which of so many squads a player gets, from 0."""
        return self._roll(count, "squads", round_, [player])[0] - 1 if count > 1 else 0
