import json

import pytest

from referee import audit
from referee.rules.model.events import Event
from tests.audit.toy import NOON, SEATS, Toy, holds, keys_for, signed_file

KEYS = keys_for()
TABLES = [SEATS, [SEATS[0], audit.LoggedSeat("Robot", "auto")], [*SEATS, audit.LoggedSeat("Carol", "host")]]


@pytest.mark.slow
def test_both_verifiers_accept_100_games_and_give_back_their_events():
    for number in range(100):
        keys = keys_for(number)
        events = Toy(keys, TABLES[number % 3], number).play(45 if number % 5 == 0 else 6)
        verdict = holds(signed_file(keys, events, 1))
        assert (verdict.events, verdict.head.over, verdict.pending()) == (events, True, [])


@pytest.mark.parametrize("seat", [0, 1, 2, None])
def test_a_mid_game_file_holds_what_the_seat_saw(seat):
    events = Toy(KEYS, TABLES[2]).play(90, finish=False)
    verdict = holds(signed_file(KEYS, events, seat))
    assert verdict.events == [event.seen_by(seat) for event in events]
    assert (verdict.seat, verdict.seats, verdict.head.over) == (seat, TABLES[2], False)
    assert "NOT FINISHED, at turn 90" in verdict.summary()
    assert any("secret" in line for line in verdict.pending())
    assert not any("secret" in line for line in verdict.proved())


def test_every_head_signed_on_the_way_has_its_file_and_its_place_in_the_last():
    log, entries, heads = audit.Log(KEYS), [], []
    for event in Toy(KEYS).play(2):
        entries += log.append([event], NOON)
        heads.append(log.head())
        verdict = holds(audit.export(entries, heads[-1], 1))
        assert verdict.head.over == (event.kind == "end")
    assert [entry.hash for entry in verdict.entries] == [head.hash for head in heads]
    assert {entry.time for entry in verdict.entries} == {NOON.timestamp()}


@pytest.mark.parametrize("seeds", [[], [audit.seed(1, "hm", "player")]])
def test_a_game_may_end_before_any_shuffle(seeds):
    events = [*Toy(KEYS).events, *seeds, audit.end(KEYS, {"declined": 1})]
    assert holds(signed_file(KEYS, events)).head.over


def test_notes_pass_anywhere_and_rulings_may_share_a_milestones_name():
    events = Toy(KEYS).play(2)
    say = Event("say", "", {"text": "\x1b[2J ☃ 😀 \ud800 \x7f"})
    events = [events[0], say, *events[1:-1], Event("end", "16.4", {}), events[-1], say]
    assert holds(signed_file(KEYS, events)).events == events


def test_a_shuffle_takes_what_is_left_of_the_pile():
    toy = Toy(KEYS)
    toy.play(3, finish=False)
    toy.places["discard"] += toy.pile[toy.position :]
    toy.position = len(toy.pile)
    toy.play_turn(1)
    assert not holds(signed_file(KEYS, toy.events, 0)).head.over
    assert holds(signed_file(KEYS, [*toy.events, audit.end(KEYS, {})])).head.over


def test_layout_is_not_content():
    data = signed_file(KEYS, Toy(KEYS).play(2))
    pretty = json.dumps(json.loads(data), indent=2, sort_keys=True, ensure_ascii=False).encode()
    assert holds(pretty) == holds(data.replace(b"\n", b"\r\n")) == holds(data)
