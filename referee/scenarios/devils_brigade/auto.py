"""When the automatic player feigns surrender."""

from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.scoring import Scorers

KILLS_FIRST = 0.5  # the chance of a black number

scorers = Scorers()


@scorers.prefers("feign")
def feign(now: Situation, answer: str) -> float:
    """It can be done only once, so only when the fight is much the worse chance."""
    hopeless = now.odds.outfights(now.facts["own"] - now.facts["theirs"]) < KILLS_FIRST / 2
    return (answer == "feign surrender") == hopeless
