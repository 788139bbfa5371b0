"""The orders of rules that several scenarios share: those of rules/variants/common."""

from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.scorers.moving import move
from referee.players.auto.scoring import Scorers
from referee.rules.variants.common.move_checks import HeroicMove
from referee.rules.variants.common.ruined_town import BlowWire

scorers = Scorers()


@scorers.scores(HeroicMove)
def heroic_move(now: Situation, order: HeroicMove) -> float:
    """The draw that it spares would waste about half of such moves."""
    return 1.5 * move(now, order) - now.cost(order.hero)


@scorers.scores(BlowWire)
def blow_wire(now: Situation, order: BlowWire) -> float:
    """A Movement card does the same, and keeps the charge."""
    return now.own(order.group).wire * 1.5 - 2 * bool(now.held("movement")) - 1
