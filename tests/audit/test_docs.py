"""The vectors in docs/developers/audit-format.md stay true. If one changes, old games no longer verify."""

import hashlib
import re
from pathlib import Path

import verify_audit
from referee import audit
from referee.audit.log.shuffles import position_commitment
from tests.audit.toy import NOON, holds

MANUAL = (Path(__file__).parents[2] / "docs/developers/audit-format.md").read_text(encoding="utf-8")
KEYS = audit.GameKeys("g1", b"\1" * 32, b"\2" * 32, b"\3" * 32)
SEEDS = ["lucky seven", "beep"]


def vector(name):
    return re.search(rf"^\| {re.escape(name)}.* \| `(.+)` \|$", MANUAL, re.M)[1]


def test_the_example_file_is_what_we_write_and_it_verifies():
    example = re.search("```json\n(.*?)```", MANUAL, re.S)[1].encode()
    events = [
        audit.invite(KEYS, "1", [audit.LoggedSeat("Zoë"), audit.LoggedSeat("Robot", "auto")], {}),
        audit.seed(1, SEEDS[1], "auto"),
        audit.seed(0, SEEDS[0], "player"),
        audit.end(KEYS, {"resigned": 0}),
    ]
    log = audit.Log(KEYS)
    assert audit.export(log.append(events, NOON), log.head(), None) == example
    assert audit.find_heads(MANUAL) == [holds(example).head]


def test_the_shuffle():
    spelt_out = f'["upfront-audit/1","shuffle","{"02" * 32}",["lucky seven","beep"],1]'
    assert hashlib.sha256(spelt_out.encode()).hexdigest() == vector("`K`")
    for cards in (audit.shuffle(KEYS.secret, SEEDS, 1), verify_audit.shuffle("02" * 32, SEEDS, 1)):
        assert (str(cards[:8]), str(cards[-4:])) == (vector("Its top"), vector("Its bottom"))


def test_the_position_commitment():
    expected = vector("That position's commitment")
    assert hashlib.sha256(vector("`M`").encode()).hexdigest() == expected
    assert position_commitment(1, 0, 121, "0" * 32) == expected


def test_the_seed():
    fields, expected = re.search(r"printf '%s\\n' (.*) \| sha256sum\n(\w+)", MANUAL).groups()
    assert audit.seed_of(None, re.findall("'(.*?)'", fields)) == expected
