"""How the automatic player picks which enemy group lands where."""

from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.evaluation.worth import man_worth
from referee.players.auto.scoring import Scorers

scorers = Scorers()


@scorers.prefers("landing")
def landing(now: Situation, answer: str) -> float:
    """Paratroops assemble on a leader, so their leaders come down as far from the goal as the chits allow."""
    group = next(each for each in now.enemies if answer == f"land {each.spot.letter}")
    weight = sum(man_worth(man) + 10 * bool(man.leads) for man in group.men)
    return weight if now.facts["high"] < 3 else -weight
