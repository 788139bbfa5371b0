"""Files changed by someone who does not hold the key."""

import json
import random

import pytest

from referee import audit
from referee.audit.log.file import MAX_BYTES
from tests.audit.toy import Toy, fails, holds, keys_for, signed_file

KEYS = keys_for()
EVENTS = Toy(KEYS).play(1)
FILES = {
    "finished": signed_file(KEYS, EVENTS),
    "seat": signed_file(KEYS, EVENTS[:-1], 0),
    "onlooker": signed_file(KEYS, EVENTS[:-1]),
    "one private part": signed_file(KEYS, EVENTS[:3], 1),
    "invitation": signed_file(KEYS, EVENTS[:1], 1),
}
GAP = "the gap"


def respellings(value):
    """JSON texts to put in a value's place."""
    others = [None, True, 0, 1, []]
    if isinstance(value, int):
        others += [value + 1, float(value), str(value), bool(value), not value]
    elif isinstance(value, str):
        others += [value.upper(), value + " ", "0" + value[1:]]
    elif isinstance(value, list):
        others += [[*value, *value[-1:]], value[::-1]]
    elif isinstance(value, dict):
        others += [value | {key: None} for key in ("extra", "private", "seat", "proof")]
    texts = {json.dumps(other) for other in others} - {json.dumps(value)}
    if isinstance(value, dict):
        texts |= {f"{json.dumps(value)[:-1]},{json.dumps({key: value[key]})[1:]}" for key in value}
    return sorted(texts | ({"-0"} if value == 0 else set()))


def alterations(file, holder, path=()):
    """Every file that differs in one field, with the path to that field."""
    keys = list(holder) if isinstance(holder, dict) else list(range(len(holder)))
    for key in keys if len(keys) < 100 else keys[::80]:
        value, whole = holder[key], holder.copy()
        holder[key] = GAP
        gapped = json.dumps(file)
        yield from (((*path, key), gapped.replace(f'"{GAP}"', text)) for text in respellings(value))
        del holder[key]
        yield (*path, key), json.dumps(file)
        holder.clear()
        (holder.update if isinstance(holder, dict) else holder.extend)(whole)
        if isinstance(value, dict | list):
            yield from alterations(file, value, (*path, key))


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name in ("seat", "onlooker"))) for name in FILES]
)
def test_any_one_altered_field_fails_and_says_where(name):
    file, tried = json.loads(FILES[name]), 0
    for path, text in alterations(file, file):
        error, tried = fails(text.encode()), tried + 1
        if path[0] == "entries" and len(path) > 2 and error.entry is None:
            assert (name, path[2], '"seat"' in error.reason) == ("one private part", "private", True)
        elif path[0] == "entries" and len(path) > 2:
            assert error.entry == path[1], (path, error)
        elif path[0] == "head":
            assert "head" in error.reason
    assert tried > 200
    assert holds(json.dumps(file).encode())


@pytest.mark.parametrize("addition", ['"extra":1,', '"version":1,', '"seat":null,'])
def test_a_key_added_to_the_file_itself(addition):
    error = fails(b"{" + addition.encode() + FILES["finished"][1:])
    assert addition.split(":")[0] in error.reason


def test_a_private_part_added_from_another_seats_file():
    file, other = json.loads(FILES["seat"]), json.loads(signed_file(KEYS, EVENTS[:-1], 1))
    file["entries"][2] = other["entries"][2]
    assert fails(json.dumps(file).encode()).entry == 2


FOREIGN = {
    "empty": (b"", "cut short"),
    "truncated": (FILES["finished"][:-30], "cut short"),
    "huge": (FILES["finished"] + b" " * MAX_BYTES, "larger than"),
    "deep": (b"[" * 200_000, "nested"),
    "deep entry": (FILES["seat"].replace(b'"toy"', b"[" * 500 + b"]" * 500), "nested"),
    "long number": (FILES["seat"].replace(b'"toy"', b"9" * 100_000), "whole number"),
    "not a number": (FILES["seat"].replace(b'"toy"', b"NaN"), "whole number"),
    "picture": (b"\x89PNG\r\n\x1a\n", "UTF-8"),
    "other JSON": (b'{"name": "x"}', "not an audit file"),
    "a list": (b"[]", "not an audit file"),
    "newer": (FILES["seat"].replace(b'"version":1', b'"version":2'), "newer release"),
    "escapes": (
        FILES["seat"].replace(b'"rule"', b'"\\u001b[2J\\n\\u202e' + b"x" * 999 + b'"'),
        "unknown key",
    ),
}


@pytest.mark.parametrize("name", FOREIGN)
def test_a_foreign_file_gets_one_line(name):
    data, reason = FOREIGN[name]
    assert reason in fails(data).reason


def test_fuzzed_bytes_fail_unless_they_mean_the_same():
    dice, refused = random.Random(2), 0
    for _ in range(1000):
        original = dice.choice(list(FILES.values()))
        at, start = dice.randrange(len(original)), dice.randrange(len(original))
        patch = dice.choice([b"", dice.randbytes(1), original[start : start + dice.randint(1, 40)]])
        data = original[:at] + patch + original[at + dice.choice([0, 1, 1, 30]) :]
        try:
            audit.verify(data)
        except audit.AuditError:
            refused += bool(fails(data))
        else:
            assert holds(data) == holds(original)
    assert refused > 800
