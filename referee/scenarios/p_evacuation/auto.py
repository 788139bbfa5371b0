"""How the automatic player picks who starts wounded."""

from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.evaluation.worth import man_worth
from referee.players.auto.scoring import Scorers

scorers = Scorers()


@scorers.prefers("casualty")
def casualty(now: Situation, answer: str) -> float:
    return -next(man_worth(man) for man in now.named("group").men if answer == f"wound {man.name}")
