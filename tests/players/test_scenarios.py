"""Every scenario is played to its end by each player, with the redealing property held in every game."""

import pytest

from referee.rules.model.terms import SCENARIOS
from tests.games import OFFICIAL, cover, sections_applied, sized, varied_terms
from tests.redealing import check_varied_game

# The rulebook's sections that a scenario's games must bring into play.
SECTIONS = {"E": {29}, "F": {25, 28, 30}, "H": {27, 34, 35}, "I": {37}, "J": {38}, "L": {26, 40}, "N": {47}, "V": {48}}


def games(name):
    """The player and seed of each game of a scenario."""
    random, auto = (16, 4) if name in OFFICIAL else (4, 1)
    counts = {"random": sized(random, 100), "auto": sized(auto, 100)}
    return [(player, seed) for player, count in counts.items() for seed in range(count)]


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize(("name", "player", "seed"), [(name, *game) for name in SCENARIOS for game in games(name)])
def test_every_game_finishes_and_leaks_nothing(name, player, seed):
    check_varied_game((name,), player, seed)


@pytest.mark.slow
@pytest.mark.parametrize("name", SCENARIOS)
def test_its_games_bring_its_sections_into_play(name):
    """This one does not rotate, so every scenario is played to its end on every commit."""
    further = [("random", seed) for seed in range(100, 200)]  # played only while a rare section is missing
    played = (sections_applied(varied_terms(seed, (name,)), player, seed) for player, seed in [*games(name), *further])
    cover(SECTIONS.get(name, {6}), played)
