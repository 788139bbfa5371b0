import json

import pytest

from referee.orders.terms import read_terms
from referee.play import Match
from referee.players.player_list import PLAYERS
from referee.players.simulation import shuffler


def reopened(match):
    return Match.resume(json.loads(json.dumps(match.save())), shuffler(1))


@pytest.mark.parametrize("terms", ["scenario A german vs american", "scenario J german vs british vs russian"])
def test_stopping_for_the_automatic_player_and_going_on_later_plays_the_same_game(terms, monkeypatch):
    monkeypatch.setitem(PLAYERS, "auto", PLAYERS["random"])
    match = Match.start(read_terms(terms), shuffler(1), automatic=[1, 2])
    match.take_events()
    for number in range(12):
        stopped, luck = reopened(match), bytes([number])
        stopped.submit(0, ["auto"], luck=None)
        assert stopped.needs_automatic
        events, later = stopped.take_events(), reopened(stopped)
        later.play_automatic(reopened(stopped).think(luck))
        match.submit(0, ["auto"], luck=luck)
        assert ([*events, *later.take_events()], later.save()) == (match.take_events(), match.save())
        assert not later.needs_automatic
    assert match.turn > 10


def test_written_orders_between_two_people_need_no_automatic_player():
    match = Match.start(read_terms("scenario A german vs american"), shuffler(1))
    assert match.submit(0, [match.briefing(0).options[0].text], luck=None).ordered
    assert match.waiting_for == 1 and not match.needs_automatic
