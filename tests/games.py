"""Seeded games of every kind, and tables laid out in the judge's words."""

import os
from functools import cache
from random import Random

import pytest

from referee.judge import read_cases
from referee.judge.run_case import CaseRun
from referee.play.held import HeldOrders, SeatOrders
from referee.play.match import Match
from referee.players.memory import Memory
from referee.players.player_list import PLAYERS
from referee.players.simulation import play
from referee.rules.engine import Table
from referee.rules.model.forces import troop_types
from referee.rules.model.terms import SCENARIOS, agree

ENVIRONMENTS = [(), ("night",), ("jungle",), ("desert",), ("night", "jungle"), ("night", "desert")]
OFFICIAL = {name: each for name, each in SCENARIOS.items() if name.isupper()}  # the rulebook's, A to X
NEWSLETTER = {name: each for name, each in SCENARIOS.items() if name not in OFFICIAL}
SWEEP = [pytest.mark.slow, pytest.mark.rotated]


def sized(usual, full):
    """How many games a slow test plays. The usual ones are the first of the full set."""
    return full if os.environ.get("REFEREE_GAMES") == "full" else usual


@cache
def settings(name):
    """Each pairing of a scenario in each environment that it permits. All come once before any comes twice."""
    scenario, found = SCENARIOS[name], []
    pairings = Random(name).sample(scenario.pairings(), len(scenario.pairings()))
    for lap in range(len(ENVIRONMENTS)):
        for at, nations in enumerate(pairings):
            own = agree(scenario, nations).conditions
            permitted = [each for each in ENVIRONMENTS if {*own} <= {*each}]
            if lap < len(permitted):
                found.append((nations, permitted[(at + lap + ord(name[0])) % len(permitted)]))
    return found


def varied_terms(seed, among=tuple(SCENARIOS)):
    """Consecutive seeds go through the scenarios and their settings. Line troops are often changed for others."""
    name, chance = among[seed % len(among)], Random(seed)
    nations, conditions = settings(name)[seed // len(among) % len(settings(name))]
    troops = tuple(
        chance.choice(list(troop_types(nation))) if part.troops == "line" and chance.random() < 0.6 else ""
        for nation, part in zip(nations, SCENARIOS[name].sides, strict=True)
    )
    return agree(SCENARIOS[name], nations, troops, conditions)


def table_at(position):
    """A recorded table at the start of a turn; `draws:` lines stack the pile."""
    trial = CaseRun(read_cases(f"case: a position\n{position}")[0])
    trial.lay_out()
    table = Table(trial.game, trial.game.shuffler)
    table.go_on()
    return table


def match_at(position):
    table = table_at(position)
    seats = range(len(table.game.sides))
    return Match(table, HeldOrders([SeatOrders() for _ in seats]), [Memory(seat) for seat in seats])


def swept(cases, quick=1):
    """The first `quick` cases run with the quick tests, and the rest in the rotation. A tuple is several parameters."""
    rows = [case if isinstance(case, tuple) else (case,) for case in cases]
    return [pytest.param(*row, marks=SWEEP if at >= quick else ()) for at, row in enumerate(rows)]


def seeds(quick, slow):
    return swept(range(slow), quick)


def rules_applied(terms, player, seed):
    """Play a game to its end. Returns the rules that it applied."""
    found = set()
    play(terms, [PLAYERS[player]], seed, lambda table, order, events: found.update(*(each.rules() for each in events)))
    return found


def sections_applied(terms, player, seed):
    return {int(rule.split(".")[0]) for rule in rules_applied(terms, player, seed) if rule[0].isdigit()}


def cover(wanted, games):
    """Take from `games`, each a collection of what came up in one game, until all that is wanted has come up."""
    missing = set(wanted)
    for found in games:
        if not (missing := missing - set(found)):
            return
    pytest.fail(f"never came up: {missing}")
