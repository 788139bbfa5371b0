"""How the automatic player values mouse-holing."""

from referee.players.auto.evaluation.aims import unpinned
from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.scorers.melee import brawl
from referee.players.auto.scoring import Scorers
from referee.scenarios.ortona.rules import MouseHole

KEPT_CHARGE = 2.0  # what a demo charge might have done later

scorers = Scorers()


@scorers.scores(MouseHole)
def mouse_hole(now: Situation, order: MouseHole) -> float:
    group, breacher = now.find(order.man)
    men = [man for man in unpinned(group) if man is not breacher and man.weapon and not man.weapon.spec.ordnance]
    passes = sum(now.odds.below(man.morale) for man in men) / max(len(men), 1)
    pins = (1 - passes) * sum(now.pin(group, man) for man in men)
    gain = passes * brawl(now, group, men, now.groups[order.target]) - pins
    return gain - now.cost(order.card) - KEPT_CHARGE * bool(breacher.secondary)
