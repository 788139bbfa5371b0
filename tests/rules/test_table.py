import json

import pytest

from referee.orders.reading import read
from referee.players.player_list import PLAYERS
from referee.players.simulation import play, shuffler
from referee.rules.combat import attack
from referee.rules.engine import Table, order_from_json
from referee.rules.model.questions import Illegal
from referee.stored import CannotOpen
from tests.games import swept, table_at, varied_terms

ATTACK = """
german vs american
german A: Schüssel + Beck | chit 2
american A: Myers, Smith, Fox
german hand: fire 2
draws: black 0, black 0, black 0
"""


@pytest.mark.parametrize("seed", swept(range(4)))
def test_a_game_stored_after_every_answer_goes_the_same_way(seed):
    told = []
    play(varied_terms(seed), [PLAYERS["random"]] * 2, seed, lambda _, __, events: told.extend(events), recorded=True)
    table = Table.start(varied_terms(seed), shuffler(seed))
    again = table.take_events()
    for event in [event for event in told if event.kind == "order"]:
        table = Table.resume(json.loads(json.dumps(table.save())), shuffler(seed))
        table.answer(order_from_json(json.loads(json.dumps(event.private["order"]))))
        again += table.take_events()
    assert again == told
    assert Table.resume(table.save(), shuffler(seed)).game.result == table.game.result is not None


def test_events_are_plain_json():
    told = []
    play(varied_terms(1), [PLAYERS["random"]] * 2, 1, lambda _, __, events: told.extend(events), recorded=True)
    assert all(json.loads(json.dumps([e.facts, e.private])) == [e.facts, e.private] for e in told)
    assert all(event.rule for event in told if event.kind != "order")


def test_an_illegal_order_changes_nothing():
    table = table_at(ATTACK)
    before = table.save()
    with pytest.raises(Illegal):
        table.answer(order_from_json({"is": "Move", "group": "A", "card": 1, "way": 1}))
    assert table.save() == before


def test_a_rule_that_changes_in_mid_attack_is_noticed(monkeypatch):
    table = table_at(ATTACK)
    table.answer(read("A: fire 2 at A", table))
    saved = table.save()
    monkeypatch.setattr(attack, "may_conceal", lambda group: ("9.5", "no longer"))
    with pytest.raises(CannotOpen, match="as it was logged"):
        Table.resume(saved, table.game.shuffler)


def test_a_later_format_is_refused():
    table = table_at(ATTACK)
    with pytest.raises(ValueError, match="later release"):
        Table.resume(table.save() | {"format": 99}, table.game.shuffler)
