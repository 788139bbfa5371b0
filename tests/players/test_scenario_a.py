import pytest

from referee.players.player_list import PLAYERS
from referee.players.simulation import run
from referee.rules.model.terms import SCENARIOS, agree


@pytest.mark.slow
@pytest.mark.rotated(each="name")
@pytest.mark.parametrize("first", range(0, 504, 21))
@pytest.mark.parametrize("name", ["auto", "random"])
def test_five_hundred_games(name, first):
    line_ups = [agree(SCENARIOS["A"], nations) for nations in SCENARIOS["A"].pairings()]
    results = run(line_ups, [PLAYERS[name]], 21, first, pytest.fail)
    assert (results.finished, results.errors) == (21, 0)
