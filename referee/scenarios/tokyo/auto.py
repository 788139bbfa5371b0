"""How the automatic player values the orders of Oh No! There Goes Tokyo!"""

from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.scoring import URGED, Scorers
from referee.rules.movement.ranges import CLOSEST
from referee.rules.view import GroupView
from referee.scenarios.tokyo.attacks import HELPER, Grapple, Hurl, Maul, Roar

scorers = Scorers()


def _group_at(now: Situation, order: Maul | Hurl) -> GroupView:
    return next(group for group in now.view.sides[order.target.seat].groups if group.spot == order.target)


@scorers.scores(Roar)
def roar(now: Situation, order: Roar) -> float:
    return 3 * URGED


@scorers.scores(Maul)
def maul(now: Situation, order: Maul) -> float:
    """It costs no card and kills one man, so a Fire card is better against a crowd."""
    return 2 * URGED if any(man.machine for man in _group_at(now, order).men) else 2.0


@scorers.scores(Hurl)
def hurl(now: Situation, order: Hurl) -> float:
    distance = next(aim.range for aim in now.own(order.group).aims if aim.target == order.target)
    return 1.5 * (distance + _group_at(now, order).cover + 1) / (CLOSEST + 1)


@scorers.scores(Grapple)
def grapple(now: Situation, order: Grapple) -> float:
    """Worth it only if the men are the stronger even when a third of them fail their checks."""
    going = [man for man in now.own(order.group).men if man.number in dict(order.men)]
    own = max(man.combat for man in going) + HELPER * (len(going) - 1) * 2 // 3
    theirs = max(man.combat for side in now.view.enemies for group in side.groups for man in group.men)
    return (own - theirs) / 2
