"""Positions written as in docs/cases.md, and what auto does in them."""

from random import Random

from referee.judge import read_cases
from referee.judge.run_case import CaseRun
from referee.players.player import Decision
from referee.players.player_list import PLAYERS

OPEN = "german vs american"
SQUAD = "german A: 1, 4, 6, 8, 9"
ENEMY = "american A: 4, 5, 6"


def table_for(lines):
    trial = CaseRun(read_cases("\n".join(["case: a position", *lines]))[0])
    trial.lay_out()
    return trial.table


def choice(table):
    return PLAYERS["auto"](Decision(table), Random(0))
