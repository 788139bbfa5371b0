"""Redeal what a seat cannot see, keep the public plays the same, and nothing that it is shown changes."""

import pytest

from referee.rules.cardplay.discards import Discard
from referee.rules.cardplay.events import DiscardsEvent
from tests.games import cover, sections_applied, sized, swept, varied_terms
from tests.redealing import check_varied_game


@pytest.mark.parametrize("name", swept("AGHJV", 3))
def test_a_seat_is_shown_the_same(name):
    """The slow tests of the players hold this in every scenario."""
    check_varied_game((name,), "auto" if name == "A" else "random", ord(name))


def test_a_leak_is_caught(monkeypatch):
    play = Discard.play

    def leaky(order, game, side):
        game.tell(DiscardsEvent("4.3", seat=side.seat, count=max(side.hand), shown=[]))
        play(order, game, side)

    monkeypatch.setattr(Discard, "play", leaky)
    with pytest.raises(AssertionError, match="Discard"):
        check_varied_game(("A",), "random", 0)


# The first 756 games are each pairing of A, B and C in each environment. One game in ten is auto's.
INFANTRY = [("ABC"[seed % 3], "random" if seed % 10 else "auto", seed) for seed in range(sized(756, 2000))]


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize(("name", "player", "seed"), sorted(INFANTRY))
def test_the_infantry_scenarios_over_all_pairings_and_environments(name, player, seed):
    check_varied_game("ABC", player, seed)


@pytest.mark.slow
def test_those_games_bring_the_infantry_sections_into_play():
    played = (sections_applied(varied_terms(seed, "ABC"), player, seed) for _, player, seed in INFANTRY)
    cover({*range(17, 25), 32, 33, 36, 45}, played)
