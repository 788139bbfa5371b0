"""How the automatic player values an air attack."""

from referee.players.auto.evaluation.aims import unpinned
from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.scoring import Scorers
from referee.scenarios.beaches.support import AirAttack

scorers = Scorers()


@scorers.scores(AirAttack)
def air_attack(now: Situation, order: AirAttack) -> float:
    """Each unpinned enemy is pinned unless he draws under his Morale."""
    men = [(group, man) for group in now.enemies for man in unpinned(group)]
    return sum((1 - now.odds.below(man.morale)) * now.pin(group, man) for group, man in men) - now.cost(order.card)
