"""The referee's verifier and verify_audit.py agree on slips."""

import json
from contextlib import suppress
from copy import deepcopy

import pytest

import verify_audit
from referee.audit import AuditError
from referee.audit.dice import slips
from tests.audit.test_nonsense import spoil
from tests.dice.forged import CHEATS, forged, signed, story
from tests.dice.test_dice_fuzz import cases


def test_honest_slips_hold():
    for body in story()[0].values():
        holds, said = verify_audit.check(signed(body))
        assert holds and said.isascii() and slips.read(signed(body)).key in said


@pytest.mark.parametrize("cheat", CHEATS)
def test_a_false_slip_fails_whoever_signs_it(cheat):
    for data, changed in (json.dumps(forged(cheat)).encode(), True), (signed(forged(cheat)), False):
        holds, said = verify_audit.check(data)
        with pytest.raises(AuditError) as caught:
            slips.read(data)
        assert (
            not holds and ("after it was signed" in said, "after it was signed" in str(caught.value)) == (changed,) * 2
        )


def test_fuzz_signed_nonsense_crashes_neither():
    for chance in cases(300):
        body = deepcopy(chance.choice(list(story()[0].values())))
        spoil(body["pages"], chance)
        holds, _ = verify_audit.check(signed(body))
        with suppress(AuditError):
            slips.read(signed(body))
            assert holds
