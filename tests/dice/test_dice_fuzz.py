"""Seeded fuzzing of the commands and the slip reader. FUZZ_SECONDS sets how long each runs."""

import os
import random
import time
from contextlib import suppress
from itertools import count, takewhile

import pytest

from referee.audit import AuditError
from referee.audit.dice import rolls, slips
from tests.dice.counter import ALICE, BOB, seal
from tests.mail.test_reading_fuzz import mutate

MAILS = [
    f"roll 2d6+1d4-1 to Bob <{BOB}> for luck",
    f"seal to {BOB} for one, open when all or at 2026-03-05 18:00 +01:00:\nnorth\nend seal\nopen envelope",
    f"seal to {BOB}, open in 3 days: north",
    f"secret roll 2d6 to {BOB} for luck\nreveal all rolls\nreveal rolls 1 to 2",
    f"plot to {BOB} for two, up to 3 places:\nC4, (3,4)\nend plot\nopen plot",
    f"seal in parts to {BOB}:\nif Kursk 1 to 2: go\notherwise: stay\nend seal\nopen my part Kursk 1\nopen all parts",
    f"dice with {BOB}\nrolls\nenvelopes\nallow dice from {BOB}",
]
SPLINTERS = [
    *'\n\t\0 :,;<>@"*+-%d09\u2028\u0130\u017f\u0662',
    " for ",
    " to ",
    " or ",
    "\n> ",
    "\nend seal\n",
    ALICE,
    "seal ",
]


def cases(least):
    deadline = time.monotonic() + float(os.environ.get("FUZZ_SECONDS", "0"))
    return map(random.Random, takewhile(lambda case: case < least or time.monotonic() < deadline, count()))


@pytest.mark.slow
def test_fuzz_any_mail_is_answered_and_its_slip_holds(alice):
    for chance in cases(40):
        alice.post.wait(days=1)
        text = mutate(chance, chance.choice(MAILS), SPLINTERS)
        answer = alice.reply(f"start\n\n{text}", quote=False)
        assert answer.status in ("info", "refused"), text
        assert all(slips.read(data).reader == ALICE for name, data in answer.files.items() if name != "check.html")


def test_fuzz_dice_are_read_back_as_they_are_written():
    for chance in cases(2000):
        if throw := rolls.read_throw(mutate(chance, "2d6 + d% - 3", [*"d+-019% "])):
            assert rolls.read_throw(str(throw)) == throw


@pytest.mark.slow
def test_fuzz_a_damaged_slip_is_refused_or_says_the_same(alice):
    seal(alice, f"to {BOB}")
    mails = alice.reply(f"roll 2d6 to {BOB}"), alice.reply("open envelope")
    splinters = [*(bytes([each]) for each in b'{}[]",:0 \xff'), b"null", b"1e999", b"\\ud800", b"true"]
    for chance in cases(500):
        (data,) = chance.choice(mails).files.values()
        with suppress(AuditError):
            assert slips.read(mutate(chance, data, splinters)) == slips.read(data)
