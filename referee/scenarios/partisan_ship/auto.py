"""How the automatic player values the orders of Partisan Ship."""

from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.scoring import URGED, Scorers
from referee.scenarios.partisan_ship.rules import SEATS_IN_A_BOAT, LaunchBoat, Paddle

scorers = Scorers()


@scorers.scores(LaunchBoat)
def launch(now: Situation, order: LaunchBoat) -> float:
    """A boat is a bad place to wait, so one is filled at a time; and men who are left behind bring the break nearer."""
    own, men = now.view.own, len(now.own(order.group).men)
    waiting = any(aim.get("afloat") for aim in own.aims)
    breaks = len(own.losses) + men - SEATS_IN_A_BOAT >= own.breaks_at
    return -1.0 if waiting or breaks else URGED - abs(men - SEATS_IN_A_BOAT) / 2


@scorers.scores(Paddle)
def paddle(now: Situation, order: Paddle) -> float:
    return URGED + 1
