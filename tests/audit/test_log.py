import json
import re
from dataclasses import replace
from datetime import datetime

import pytest

from referee import audit
from referee.audit.log.encoding import canonical
from referee.rules.model.events import Event
from tests.audit.toy import NOON, Toy, holds, keys_for, signed_file

KEYS = keys_for()


def test_resuming_from_the_stored_tip_writes_the_same_log():
    events, stored, entries = Toy(KEYS).play(50), audit.Tip().to_json(), []
    for event in events:
        log = audit.Log(keys_for(), audit.Tip.from_json(stored))
        entries += log.append([event], NOON)
        stored = log.tip.to_json()
    assert len(stored) < 150
    assert audit.export(entries, log.head(), None) == signed_file(KEYS, events)


def test_a_tip_from_a_newer_release_is_refused():
    with pytest.raises(ValueError, match="upgrade"):
        audit.Tip.from_json(audit.Tip().to_json().replace('"version":1', '"version":2'))


@pytest.mark.parametrize("value", [1.5, {10: "a", 2: "b"}, 2**53, json.loads("[" * 31 + "]" * 31)])
@pytest.mark.parametrize("private", [False, True])
def test_an_entry_that_would_never_verify_is_not_written(value, private):
    log = audit.Log(KEYS)
    bad = Event("note", "", {}, 0, {"x": value}) if private else Event("note", "", {"x": value})
    with pytest.raises(audit.AuditError):
        log.append([Event("note", "", {}), bad], NOON)
    assert log.tip == audit.Tip()


def test_mistakes_by_the_caller_are_refused():
    with pytest.raises(ValueError, match="time zone"):
        audit.Log(KEYS).append([], datetime(2026, 3, 1))
    with pytest.raises(ValueError, match="different"):
        replace(KEYS, salt_key=KEYS.secret)
    with pytest.raises(ValueError, match="game id"):
        replace(KEYS, game="a b")
    with pytest.raises(ValueError, match="covers 0 entries"):
        audit.export(["{}"], audit.Log(KEYS).head(), None)


def test_no_key_is_shown_in_mid_game():
    text = signed_file(KEYS, Toy(KEYS).play(5, finish=False), 0).decode() + repr(KEYS)
    for key in (KEYS.secret, KEYS.salt_key, KEYS.signing_key):
        assert key.hex() not in text
        assert repr(key) not in text


class Redealt(Toy):
    """Seat 1 has other cards, another seed and a longer order; the undrawn pile is in another order."""

    def order(self, dropped):
        return {"order": "a much longer order " * 9} if self.turn == 2 else super().order(dropped)


@pytest.mark.parametrize("seat", [0, None])
def test_redealing_what_a_seat_cannot_see_changes_only_hashes(seat):
    toy, other = Toy(KEYS), Redealt(KEYS)
    events, redealt = toy.play(3, finish=False), other.play(3, finish=False)
    unseen = toy.pile[toy.position :] + toy.places["hand:1"]
    unseen += [e.private["cards"][0] for e in events if e.kind == "cards" and e.seat == 1]
    swap = dict(zip(unseen, unseen[1:] + unseen[:1], strict=True))
    for event in redealt:
        for key in {"pile", "cards"} & set(event.private or ()):
            event.private[key] = [swap.get(card, card) for card in event.private[key]]
    redealt[2] = audit.seed(1, "x", "player")
    files = [signed_file(KEYS, these, seat) for these in (events, redealt)]
    assert holds(files[0]).head != holds(files[1]).head
    first, second = (re.sub(rb'"[0-9a-f]{16,}"', lambda m: b"#" * len(m[0]), file) for file in files)
    assert first == second


def test_no_hidden_thing_can_be_guessed_without_the_salt_key():
    """Every commitment changes with the salt key, so none is a hash of guessable things alone."""
    events = Toy(KEYS).play(60, finish=False)
    found = []
    for keys in (KEYS, replace(KEYS, salt_key=bytes(32))):
        entries = json.loads(signed_file(keys, events))["entries"]
        found += [entry["sealed"] for entry in entries if "sealed" in entry]
        found += [item for entry in entries if entry["kind"] == "shuffle" for item in entry["proof"]]
    assert len(set(found)) == len(found) > 2 * 300


def test_no_salt_shown_to_one_seat_hides_anything_from_it():
    events = Toy(KEYS).play(60, finish=False)
    finished = signed_file(KEYS, [*events, audit.end(KEYS, {})]).decode()
    salts = re.findall('"([0-9a-f]{32})"', finished)
    assert len(set(salts)) == len(salts) > 300
    mine = signed_file(KEYS, events, 0).decode()
    for entry in json.loads(finished)["entries"]:
        for salt in re.findall('"([0-9a-f]{32})"', canonical(entry.get("private"))):
            assert (salt in mine) == (entry.get("seat") == 0)


def test_a_file_has_an_entry_to_a_line():
    events = Toy(KEYS).play(2)
    lines = signed_file(KEYS, events).decode("ascii").splitlines()
    assert [json.loads(line.rstrip(","))["kind"] for line in lines[1:-1]] == [e.kind for e in events]
    assert audit.file_name("toy-0") == "toy-0.audit.json"
