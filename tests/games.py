"""Seeded games of every kind, and tables laid out in the judge's words."""

from random import Random

from referee.judge import read_cases
from referee.judge.trial import Trial
from referee.play.chairs import Chair, Sitting
from referee.play.match import Match
from referee.players.memory import Memory
from referee.rules.forces import troop_types
from referee.rules.scenario import SCENARIOS, agree
from referee.rules.table import Table

CONDITIONS = [(), ("night",), ("jungle",), ("desert",)]


def varied_terms(seed):
    """Consecutive seeds go through the scenarios, conditions and pairings."""
    scenarios = list(SCENARIOS.values())
    scenario = scenarios[seed % len(scenarios)]
    conditions = CONDITIONS[seed // len(scenarios) % len(CONDITIONS)]
    pairings = scenario.pairings()
    nations = pairings[(seed // (len(scenarios) * len(CONDITIONS)) + 5 * (seed % 12)) % len(pairings)]
    chance = Random(seed)
    troops = tuple(chance.choice(list(troop_types(nation))) if chance.random() < 0.3 else "" for nation in nations)
    return agree(scenario, nations, troops, conditions)


def table_at(position):
    """A recorded table at the start of a turn; `draws:` lines stack the pile."""
    trial = Trial(read_cases(f"case: a position\n{position}")[0])
    trial.lay_out()
    table = Table(trial.game, trial.game.shuffler)
    table.go_on()
    return table


def match_at(position):
    return Match(table_at(position), Sitting([Chair(), Chair()]), [Memory(0), Memory(1)])
