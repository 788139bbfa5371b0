"""How the automatic player values the orders of Iwo Jima."""

from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.scorers.moving import flanking_gain
from referee.players.auto.scoring import Scorers
from referee.scenarios.iwo_jima.terrain import TunnelFlank

scorers = Scorers()


@scorers.scores(TunnelFlank)
def tunnel_flank(now: Situation, order: TunnelFlank) -> float:
    if any(group.flanks for group in now.view.own.groups):
        return 0.0
    return flanking_gain(now, now.own(order.group), now.groups[order.target]) - now.cost(order.card)
