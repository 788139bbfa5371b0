"""Referees who cheat, and sign the result with the real key. Both verifiers must name the same turn."""

import json
from dataclasses import replace

import pytest

from referee import audit
from referee.rules.model.events import Event
from tests.audit.toy import NOON, SEATS, Toy, fails, holds, keys_for, signed_file

KEYS = keys_for()
VIEWS = pytest.mark.parametrize(("finish", "seat"), [(True, None), (False, 0), (False, 1), (False, None)])


def find(events, kind, turn):
    start = next(at for at, e in enumerate(events) if e.kind == "turn" and e.facts["number"] == turn)
    return next(at for at in range(start, len(events)) if events[at].kind == kind)


def turn_of(events, index):
    return sum(event.kind == "turn" for event in events[: index + 1])


def caught(events, index, reason, seat=None, keys=KEYS):
    error = fails(signed_file(keys, events, seat))
    assert (error.entry, error.turn) == (index, turn_of(events, index))
    assert reason in error.reason


def second_shuffle(events):
    return [at for at, event in enumerate(events) if event.kind == "shuffle"][1]


class Stacker(Toy):
    def stack(self, number):
        fair = super().stack(number)
        return sorted(fair) if number == 2 else fair


def test_a_stacked_deck_is_caught_at_the_end():
    events = Stacker(KEYS).play(45)
    assert holds(signed_file(KEYS, events[:-1], 0)).pending()
    caught(events, second_shuffle(events), "not the one that the secret and seeds give")


def test_a_stacked_deck_behind_an_honest_pile():
    """The sealed pile is the fair one, but the positions are committed to another."""

    class TwoFaced(audit.Log):
        def _private(self, event, facts, tip):
            return super()._private(event, {"pile": fair} if event is events[at] else facts, tip)

    events = Stacker(KEYS).play(45)
    at = second_shuffle(events)
    fair = Toy(KEYS).play(45)[at].private["pile"]
    log = TwoFaced(KEYS)
    error = fails(audit.export(log.append(events, NOON), log.head(), None))
    assert (error.entry, error.turn) == (at + 1, turn_of(events, at))
    assert "shuffle put" in error.reason


def test_a_card_kept_out_of_a_shuffle():
    class Palmer(Toy):
        def stack(self, number):
            return [card for card in super().stack(number) if number == 1 or card != self.places["discard"][0]]

    events = Palmer(KEYS).play(45, finish=False)
    caught(events, second_shuffle(events), "should hold")


@pytest.mark.parametrize("owns_up", [True, False])
def test_a_secret_chosen_after_the_seeds(owns_up):
    events = Toy(replace(KEYS, secret=bytes(32))).play(4)
    events[0] = Toy(KEYS).events[0]
    if owns_up:
        caught(events, len(events) - 1, "not the one committed to in the invitation")
    else:
        caught([*events[:-1], audit.end(KEYS, {})], 4, "secret and seeds")


def test_a_seed_that_is_logged_but_not_used():
    events = Toy(KEYS).play(1)
    events[1] = audit.seed(0, "what she really wrote", "player")
    caught(events, 4, "secret and seeds")


@VIEWS
def test_a_swapped_card(finish, seat):
    toy = Toy(KEYS)
    events = toy.play(5, finish)
    at = find(events, "draw", 3)
    events[at].facts["card"] = toy.pile[-1]
    caught(events, at, "not the one committed to", seat)


def test_a_swapped_card_in_a_hand_is_caught_by_its_owner_at_once():
    toy = Toy(KEYS)
    events = toy.play(5, finish=False)
    at = find(events, "deal", 3)
    events[at].private["cards"][0] = toy.pile[-1]
    caught(events, at, "not the one committed to", seat=0)
    caught([*events, audit.end(KEYS, {})], at, "not the one committed to")


@VIEWS
@pytest.mark.parametrize("slip", [1, -1], ids=["skipped", "repeated"])
def test_a_skipped_or_repeated_draw(finish, seat, slip):
    class Slipper(Toy):
        def play_turn(self, seat):
            self.position += slip * (self.turn == 2)
            super().play_turn(seat)

    events = Slipper(KEYS).play(5, finish)
    caught(events, find(events, "draw", 3), "the next card is at position", seat)


@pytest.mark.parametrize("seat", [0, 1, None])
def test_a_card_committed_to_twice(seat):
    honest = Toy(KEYS).play(5)
    first, second = (honest[find(honest, "draw", turn)].facts["position"] for turn in (1, 3))

    class Doubler(Toy):
        def stack(self, number):
            cards = super().stack(number)
            cards[second] = cards[first]
            return cards

    events = Doubler(KEYS).play(5)
    caught(events[:-1], find(events, "draw", 3), "is not in the draw pile", seat)
    caught(events, 4, "secret and seeds")


def test_a_card_played_that_was_never_dealt():
    toy = Toy(KEYS)
    events = toy.play(4, finish=False)
    at = find(events, "cards", 4)
    events = events[: at + 1]
    events[at].facts["cards"] = [toy.pile[-1]]
    assert holds(signed_file(KEYS, events, 0)).pending()
    caught(events, at, "is not in hand:1", seat=1)
    caught([*events, audit.end(KEYS, {})], at, "is not in hand:1")


def test_a_hidden_hand_cannot_play_a_card_seen_elsewhere_or_more_than_it_holds():
    events = Toy(KEYS).play(2, finish=False)
    seen = events[find(events, "draw", 1)].facts["card"]
    facts = {"from": "hand:1", "to": "table"}
    caught([*events, Event("cards", "4", facts | {"count": 1, "cards": [seen]})], len(events), "not in hand:1")
    caught([*events, Event("cards", "4", facts | {"count": 6}, 1, {"cards": []})], len(events), "holds 5")


def test_a_withheld_ending():
    events = Toy(KEYS).play(4, finish=False)
    log = audit.Log(KEYS)
    entries = log.append(events, NOON)
    log.tip = replace(log.tip, over=True)
    error = fails(audit.export(entries, log.head(), None))
    assert error.turn == 4
    assert "withheld" in error.reason


def test_an_ending_without_the_secret_or_denied_by_its_head():
    events = Toy(KEYS).play(4)
    caught([*events[:-1], Event("end", "", {"result": {}})], len(events) - 1, "the secret")
    log = audit.Log(KEYS)
    entries = log.append(events, NOON)
    log.tip = replace(log.tip, over=False)
    assert "has ended" in fails(audit.export(entries, log.head(), 0)).reason


def test_a_finished_file_cut_short_is_no_mid_game_file():
    file = json.loads(signed_file(KEYS, Toy(KEYS).play(4)))
    del file["entries"][-1]
    assert "the referee signed" in fails(json.dumps(file).encode()).reason


def test_a_rewritten_turn_under_the_old_head_or_another_key():
    events = Toy(KEYS).play(4)
    head = json.loads(signed_file(KEYS, events))["head"]
    events[find(events, "shot", 2)].facts["hit"] = False
    file = json.loads(signed_file(KEYS, events)) | {"head": head}
    assert "different history" in fails(json.dumps(file).encode()).reason
    caught(events, len(events) - 1, "not signed", keys=replace(KEYS, signing_key=bytes(32)))


def test_the_host_may_not_seed_last_or_in_secret():
    invite, host, player, *rest = Toy(KEYS, [SEATS[0], audit.LoggedSeat("Host", "host")]).play(1)
    caught([invite, player, host, *rest], 1, "before any player")
    caught([invite, audit.seed(1, "x", "player"), player, *rest], 1, '"seed"')


@pytest.mark.parametrize(
    ("order", "index", "reason"),
    [
        ([1, 0], 0, "begin with the invitation"),
        ([0, 1, 0], 2, "second invitation"),
        ([0, 1, 1], 2, "seed already"),
        ([0, 1, 3, 4, 2], 3, "before every seat"),
        ([0, 3, 3], 2, "second time"),
        ([0, 1, 2, 4, 5, 6, 7], 6, "before the game has begun"),
        ([0, 1, 2, 3, 4, 4], 5, "should be shuffle 2"),
        ([0, 1, 2, 3, 5], 4, "shuffle 0"),
        ([0, 1, 2, 3, -1, 4], 5, "only notes"),
        ([0, -1, -1], 2, "only notes"),
    ],
)
def test_entries_out_of_order(order, index, reason):
    events = Toy(KEYS).play(1)
    caught([events[at] for at in order], index, reason)


def test_a_pile_shown_to_a_seat_or_a_hand_shown_to_the_wrong_one():
    for at, reason in [(4, "sealed from every seat"), (5, "opened to that seat"), (1, "opened to him")]:
        events = Toy(KEYS).play(1, finish=False)
        events[at].seat = 1
        caught(events, at, reason, seat=0)
