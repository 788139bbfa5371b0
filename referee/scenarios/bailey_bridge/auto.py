"""How the automatic player values the orders of Bailey Bridge."""

from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.scoring import Scorers
from referee.scenarios.bailey_bridge.rules import MendBridge

scorers = Scorers()


@scorers.scores(MendBridge)
def mend_bridge(now: Situation, order: MendBridge) -> float:
    return 1.0
