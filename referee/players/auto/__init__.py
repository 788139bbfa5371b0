"""The automatic player."""

from random import Random

from referee.players.haphazard import haphazard
from referee.players.player import Decision
from referee.rules.asking import Order


def auto(decision: Decision, random: Random) -> Order:
    if decision.kind == "turn":
        return haphazard(decision, random)
    return next(decision.options())
