"""The benchmark's arithmetic and its refusals."""

import pytest
import typer

from bench.earlier import NoSuchPlayer, earlier_auto
from bench.players import changed, contest, margin
from referee.players import PLAYERS
from referee.rules.model.terms import SCENARIOS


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
        earlier_auto("no-such-revision")
