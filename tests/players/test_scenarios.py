"""Every scenario is played to its end by each player, with the redealing property held in every game."""

import pytest

from referee.rules.model.terms import SCENARIOS
from tests.games import OFFICIAL, sized
from tests.redealing import check_games

# The rulebook's sections that a scenario's games must bring into play.
SECTIONS = {"E": {29}, "F": {25, 28, 30}, "H": {27, 34, 35}, "I": {37}, "J": {38}, "L": {26, 40}, "N": {47}, "V": {48}}


@pytest.mark.slow
@pytest.mark.parametrize("name", SCENARIOS)
def test_every_game_finishes_and_leaks_nothing(name):
    random, auto = (16, 4) if name in OFFICIAL else (4, 1)
    sections = check_games((name,), "random", range(sized(random, 100)))
    sections += check_games((name,), "auto", range(sized(auto, 100)))
    assert SECTIONS.get(name, {6}) <= set(sections)
