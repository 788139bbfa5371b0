"""Whole games with hidden groups: no event names a hidden man, and swapping hidden men changes nothing that is seen."""

import json

import pytest

from referee.orders.terms import read_terms
from referee.players.player_list import PLAYERS
from referee.players.simulation import play
from referee.rules.view import view
from tests.games import seeds

TERMS = ("scenario bridgehead american vs german with hidden Germans", "scenario jam german vs british with gun")
SEEKER = 0


def seen(table):
    own = table.asked and table.asked.side.seat == SEEKER
    shown = view(table.game, SEEKER, table.asked)
    shown.remarks = ()  # in Jam they name the man on top of each pile, as they should
    return shown, own and list(table.options())


@pytest.mark.parametrize("seed", seeds(1, 24))
def test_nothing_tells_who_is_in_a_hidden_group(seed):
    compared = []

    def watch(table, order, events):
        hidden = [group for group in table.game.groups() if group.hidden]
        told = json.dumps([event.facts for event in events], ensure_ascii=False)
        assert [man.name for group in hidden for man in group.men if f'"{man.name}"' in told] == []
        if len(hidden) > 1 and len(compared) < 25:
            one, other, before = hidden[0], hidden[-1], seen(table)
            one.men, other.men = other.men, one.men
            compared.append(seen(table) == before)
            one.men, other.men = other.men, one.men

    play(read_terms(TERMS[seed % 2]), [PLAYERS["random"]], seed, watch)
    assert compared and all(compared)
