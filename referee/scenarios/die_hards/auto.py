"""How the automatic player values the orders of Die Hards."""

from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.scoring import Scorers
from referee.scenarios.die_hards.rules import Commandeer

scorers = Scorers()


@scorers.scores(Commandeer)
def commandeer(now: Situation, order: Commandeer) -> float:
    """A Rally card does better, since it brings back the whole crew."""
    return -1.0 if now.held("rally") else 1.5
