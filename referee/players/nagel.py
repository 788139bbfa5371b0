"""Nagel's defender as a player. It chooses nothing: his system is a rule object, rules/variants/nagel."""

from random import Random

from referee.players.player import Decision
from referee.rules.model.questions import Decline, Order


def nagel(decision: Decision, random: Random) -> Order:
    return Decline()
