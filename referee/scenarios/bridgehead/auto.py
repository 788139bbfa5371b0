"""How the automatic player values the orders of Expand the Bridgehead."""

from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.scoring import Scorers
from referee.rules.movement.moves import ADVANCE, SIDEWAYS
from referee.scenarios.bridgehead.rules import Scout

scorers = Scorers()
FAR_ENOUGH = 4  # the chit of the goal


@scorers.scores(Scout)
def scout(now: Situation, order: Scout) -> float:
    """It costs no card, so the scouts go on whenever there is cover in hand to stop in."""
    group = now.own(order.group)
    cover = any(card.faces and card.ground and card.ground.cover[0] < 0 for card in now.view.hand)
    stuck = bool(group.ground.sideways or group.ground.two_moves) and not group.moves
    wanted = SIDEWAYS if stuck else ADVANCE
    return 2.0 if order.way == wanted and cover and group.chit < FAR_ENOUGH and not any(group.moves) else -1.0
