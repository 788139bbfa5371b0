"""Whole games with hidden groups: no event names a hidden man, and swapping hidden men changes nothing that is seen."""

import json

import pytest

from referee.orders.errors import Unreadable
from referee.orders.names import Names
from referee.orders.terms import read_terms
from referee.play.parsing.conditionals import holds
from referee.players.player_list import PLAYERS
from referee.players.simulation import play
from referee.rules.engine import Table
from referee.rules.model.questions import Decline, Question
from referee.rules.variants.battlefield.hidden_groups import show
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


def test_a_condition_knows_a_man_only_once_he_is_shown():
    table = Table.start(read_terms(TERMS[1]), lambda number: range(1, 163))
    while table.game.setting_up:
        table.answer(Decline() if table.allows(Decline()) else next(table.options()))
    group = next(group for group in table.game.groups() if group.hidden and len(group.infantry) > 1)
    names = Names(table.game, Question("", "", table.game.sides[SEEKER], ()))
    tests = [f"their {called} is not pinned" for called in (group.men[-1].name.lower(), group.men[-1].number)]
    for test in tests:
        with pytest.raises(Unreadable):
            holds(test, names)
    show(table.game, group)
    assert all(holds(test, names) for test in tests)
