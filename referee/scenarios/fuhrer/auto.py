"""How the automatic player values the orders of Find der Führer."""

from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.scoring import Scorers
from referee.scenarios.fuhrer.rules import SearchBuildings

scorers = Scorers()


@scorers.scores(SearchBuildings)
def search(now: Situation, order: SearchBuildings) -> float:
    """The lower red numbers, which a group needs further in, are the commoner ones."""
    return 0.3 + 0.4 * now.own(order.group).chit
