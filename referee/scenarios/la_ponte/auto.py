"""How the automatic player names Lt. Bouakkaz."""

from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.scoring import Scorers

scorers = Scorers()


@scorers.prefers("vow")
def vow(now: Situation, answer: str) -> float:
    """Either, so that the opponent cannot tell."""
    return 0.0
