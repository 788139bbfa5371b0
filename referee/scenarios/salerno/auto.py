"""How the automatic player values the orders of Salerno."""

from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.scoring import Scorers

scorers = Scorers()


@scorers.prefers("orchard")
def hiding_place(now: Situation, answer: str) -> float:
    """All places score alike, so that chance picks one and the enemy cannot count on it."""
    return 0.0
