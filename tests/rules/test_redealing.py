"""Redeal what a seat cannot see, keep the public plays the same, and nothing that it is shown changes."""

import pytest

from referee.rules.cardplay.discards import Discard
from tests.games import sized
from tests.redealing import check_games


@pytest.mark.parametrize("name", "AGHJV")
def test_a_seat_is_shown_the_same(name):
    """The slow tests of the players hold this in every scenario."""
    assert check_games((name,), "auto" if name == "A" else "random", [ord(name)])


def test_a_leak_is_caught(monkeypatch):
    play = Discard.play

    def leaky(order, game, side):
        game.tell("discards", "4.3", highest=max(side.hand))
        play(order, game, side)

    monkeypatch.setattr(Discard, "play", leaky)
    with pytest.raises(AssertionError, match="Discard"):
        check_games(("A",), "random", [0])


@pytest.mark.slow
def test_the_infantry_scenarios_over_all_pairings_and_environments():
    """The first 756 games are each pairing of A, B and C in each environment. One game in ten is auto's."""
    seeds = range(sized(756, 2000))
    sections = check_games("ABC", "auto", seeds[::10]) + check_games("ABC", "random", (n for n in seeds if n % 10))
    assert {*range(17, 25), 32, 33, 36, 45} <= set(sections)
