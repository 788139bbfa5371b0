"""A substitute's entry in the log."""

import pytest

from referee import audit
from referee.rules.model.events import Event
from tests.audit.toy import SEATS, Toy, fails, holds, keys_for, signed_file

KEYS = keys_for()


def with_substitute(at=-1, seats=SEATS, **facts):
    events = Toy(KEYS, seats).play(2)
    events.insert(at, Event("substitute", "", {"seat": 1, "name": "Cat", "by": "player", "allowed": [0]} | facts))
    return signed_file(KEYS, events)


def test_a_substitute_whom_the_others_allowed_is_shown():
    assert (
        'In turn 2 a substitute, "Cat", took seat 1. Every other player allowed it.'
        in holds(with_substitute()).proved()
    )


@pytest.mark.parametrize(
    "fault",
    [
        {"allowed": []},
        {"seat": 2},
        {"name": 1},
        {"at": 1},
        {"at": 999},
        {"seats": [*SEATS, audit.LoggedSeat("Dan")]},
        {"seats": [SEATS[0], audit.LoggedSeat("Auto", "auto")]},
    ],
)
def test_any_other_substitute_fails(fault):
    assert fails(with_substitute(**fault)).entry
