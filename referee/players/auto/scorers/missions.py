"""The orders that only the newsletter's scenarios have."""

from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.scorers.moving import flanking_gain, move
from referee.players.auto.scoring import scores
from referee.rules.variants.common.move_checks import HeroicMove
from referee.rules.variants.common.ruined_town import BlowWire
from referee.scenarios.bailey_bridge.rules import MendBridge
from referee.scenarios.iwo_jima.terrain import TunnelFlank


@scores(HeroicMove)
def heroic_move(now: Situation, order: HeroicMove) -> float:
    """The draw that it spares would waste about half of such moves."""
    return 1.5 * move(now, order) - now.cost(order.hero)


@scores(MendBridge)
def mend_bridge(now: Situation, order: MendBridge) -> float:
    return 1.0


@scores(BlowWire)
def blow_wire(now: Situation, order: BlowWire) -> float:
    """A Movement card does the same, and keeps the charge."""
    return now.own(order.group).wire * 1.5 - 2 * bool(now.held("movement")) - 1


@scores(TunnelFlank)
def tunnel_flank(now: Situation, order: TunnelFlank) -> float:
    if any(group.flanks for group in now.view.own.groups):
        return 0.0
    return flanking_gain(now, now.own(order.group), now.groups[order.target]) - now.cost(order.card)
