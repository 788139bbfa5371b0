"""What is stored of a mail must come out as it did under the first release."""

import json
from pathlib import Path

import pytest

from referee.audit import seed_of
from referee.mail.parse.read import read_letter, seed_fields
from tests.mail.odd_mail import ODD_MAIL

RELEASED = json.loads((Path(__file__).parent / "odd_mail.json").read_text())


@pytest.mark.parametrize("name", RELEASED)
def test_a_mail_keeps_its_fingerprint_and_its_seed(name):
    letter = read_letter(ODD_MAIL[name])
    assert [letter.fingerprint[:16], seed_of("", seed_fields(letter))[:16]] == RELEASED[name]
