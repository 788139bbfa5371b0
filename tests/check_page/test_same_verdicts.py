"""The verifiers' own tests, run again with the page as a third verifier that must agree with verify_audit.py."""

import json
import random
import re

import pytest

import verify_audit
from tests.audit import test_nonsense, test_tampering
from tests.audit.test_cheats import *  # noqa: F403
from tests.audit.test_docs import test_the_example_file_is_what_we_write_and_it_verifies  # noqa: F401
from tests.audit.test_honest import (  # noqa: F401
    test_a_game_may_end_before_any_shuffle,
    test_a_mid_game_file_holds_what_the_seat_saw,
    test_layout_is_not_content,
    test_notes_pass_anywhere_and_rulings_may_share_a_milestones_name,
)
from tests.audit.test_substitutes import (  # noqa: F401
    test_a_substitute_whom_the_others_allowed_is_shown,
    test_any_other_substitute_fails,
)
from tests.audit.test_undo import (  # noqa: F401
    played,
    test_a_game_with_undos_verifies,
    test_an_undo_that_was_not_granted_fails,
    test_cards_that_do_not_go_back_fail,
)
from tests.dice.test_second_opinion import (  # noqa: F401
    test_a_false_slip_fails_whoever_signs_it,
    test_honest_slips_hold,
)
from tests.release.kept import bundle
from tests.release.test_release import FILES
from tests.rotation import SLICES

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def the_page_agrees(monkeypatch, verdict):
    check, asked = verify_audit.check, []

    def both(data):
        (holds, text), said = check(data), verdict(data)
        assert said.startswith("Verified") == holds, (said, text)
        places = [re.findall(r"entry \d+", each)[:1] for each in (said, text)]
        assert holds or not all(places) or places[0] == places[1], (said, text)
        asked.append(said)
        return holds, text

    monkeypatch.setattr(verify_audit, "check", both)
    yield
    assert asked


@pytest.mark.rotated
@pytest.mark.parametrize(("name", "label"), FILES)
def test_the_releases_files(name, label):
    assert verify_audit.check(bundle(name)["files"][label]["content"].encode())[0]


@pytest.mark.rotated
@pytest.mark.parametrize("part", range(SLICES))
def test_any_one_altered_field_fails(part):
    file = json.loads(test_tampering.FILES["one private part"])
    for _, text in list(test_tampering.alterations(file, file))[part::SLICES]:
        assert not verify_audit.check(text.encode())[0]


@pytest.mark.rotated
@pytest.mark.parametrize("seed", range(SLICES))
def test_signed_nonsense(seed):
    dice = random.Random(seed)
    for _ in range(40):
        file = json.loads(dice.choice(test_nonsense.FILES))
        entry = dice.choice(file["entries"])
        test_nonsense.spoil(dice.choice([entry, entry["facts"], entry.get("private", entry)]), dice)
        verify_audit.check(test_nonsense.signed_again(file))
