"""Whole games under every house rule at once."""

import pytest

from referee.orders.house import with_house
from referee.players.player_list import PLAYERS
from referee.players.simulation import play
from referee.rules.cardplay.card_count import all_there
from referee.rules.model.terms import SCENARIOS
from referee.rules.sequence.turn import EndTurn
from tests.games import cover, sized, varied_terms
from tests.positions import position
from tests.reports.playing import REPORTS

EVERY = "fischer, editor's reshuffle, hidden deployment, urrah"
SEEDS = range(sized(1, 10) * len(SCENARIOS))


def rules_applied(seeds, player):
    applied = set()

    def watch(table, order, events):
        assert all_there(table.game)
        own = [event for event in events if not event.rule[:1].isdigit() and event.rule]
        applied.update(event.rule for event in own)
        REPORTS.story(own, [side.nation for side in table.game.sides], 0)

    for seed in seeds:
        assert play(with_house(varied_terms(seed), EVERY), [PLAYERS[player]], seed, watch).game.result
    return applied


def test_a_few_random_games_finish_with_every_card():
    assert {"Fischer 1", "Fischer 3", "Editor's reshuffle"} <= rules_applied(range(4), "random")


@pytest.mark.slow
@pytest.mark.rotated(each="player")
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("player", ["random", "auto"])
def test_every_scenario_finishes(player, seed):
    rules_applied([seed], player)  # it asserts the result; a short game may meet no house rule


@pytest.mark.slow
@pytest.mark.parametrize("player", ["random", "auto"])
def test_each_player_comes_to_use_fischer_5(player):
    cover({"Fischer 5"}, (rules_applied([seed], player) for seed in SEEDS))


def test_one_of_three_who_resigns_at_his_goal_leaves_the_others_to_play_on():
    table = position(
        "scenario J german vs american vs russian house rules last turn",
        "german A: Wolff, Schultz, Bernhoff, Beck | chit 4, advancing",
        "american A: Myers",
        "russian A: Vakuta",
        "german hand: woods",
        "german> A: woods",
    )
    table.write_off(0)
    table.answer(EndTurn(draws=False))
    assert table.game.sides[0].out and not table.game.result
