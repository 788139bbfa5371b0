"""The benchmark's arithmetic and its refusals."""

import io
import pkgutil
from contextlib import closing
from importlib import import_module

import pytest
import typer

import bench
from bench.earlier import CHECKOUT, EarlierAuto, NoSuchPlayer, OutOfStep, play_half
from bench.players import changed, contest, margin
from referee.players.player_list import PLAYERS
from referee.rules.model.terms import SCENARIOS, agree


def test_the_margin_is_wilsons():
    assert margin(81, 263) == pytest.approx(
        (0.2553, 0.3662), abs=0.0001
    )  # Newcombe's example, Statistics in Medicine 17


@pytest.mark.parametrize(("scenario", "opponent", "played"), [("A", "random", [1, 1]), ("K", "nagel", [0, 0])])
def test_sides_alternate_where_the_opponent_can_take_them(scenario, opponent, played):
    assert contest(SCENARIOS[scenario], PLAYERS["random"], PLAYERS[opponent], 2, 0).played == played


@pytest.mark.parametrize("setting", ["pin", "pin=much", "luck=1"])
def test_a_bad_weight_is_refused_with_an_example(setting):
    with pytest.raises(typer.BadParameter, match=r"pin=0\.3"):
        changed([setting])


def test_an_unknown_revision_is_refused():
    with pytest.raises(NoSuchPlayer, match="no-such-revision"):
        EarlierAuto("no-such-revision")


@pytest.mark.slow
@pytest.mark.skipif(not (CHECKOUT / ".git").exists(), reason="needs the repository")
def test_it_plays_against_a_revision():
    with closing(EarlierAuto("HEAD")) as earlier:
        assert contest(SCENARIOS["A"], PLAYERS["random"], earlier, 2, 0)[:2] == ([0, 0], [1, 1])
    assert earlier.seconds > 0


@pytest.mark.parametrize("sent", ["", '[[0, "deploy", [[1], [2]]], "pass"]'])
def test_a_game_that_the_other_revision_sees_differently_stops(sent):
    with pytest.raises(OutOfStep, match="turn 0"):
        terms = agree(SCENARIOS["A"], ("german", "american"))
        play_half(terms, 0, PLAYERS["random"], [], io.StringIO(sent), io.StringIO(), lambda table: None)


@pytest.mark.parametrize("name", [module.name for module in pkgutil.iter_modules(bench.__path__)])
def test_each_benchmark_can_be_imported(name):
    assert import_module(f"bench.{name}").__doc__
