import textwrap
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee import audit
from tests.audit.toy import NOON, Toy, keys_for

KEYS = keys_for()
LOG = audit.Log(KEYS)
LOG.append(Toy(KEYS).play(2), NOON)
HEAD = LOG.head()
STAMPS = [
    HEAD.text(),
    audit.fingerprint_text(KEYS.public_key),
    audit.commitment_text("toy-0", KEYS.commitment),
]
REPORT = "Your move [turn 2].\n\n" + "\n".join(STAMPS) + "\nGood luck."


def test_stamps_fit_a_phone():
    assert max(len(line) for stamp in STAMPS for line in stamp.splitlines()) <= 33


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.integers(5, 100), st.sampled_from(["", "> ", ">>", "| ", "\xa0"])), max_size=3))
def test_stamps_survive_rewrapping_and_quoting(replies):
    mail = REPORT
    for width, quote in replies:
        mail = textwrap.indent(textwrap.fill(mail, width), quote).replace("\n", "\r\n")
    assert audit.find_heads(mail + REPORT[:40] + mail) == [HEAD]
    assert audit.find_fingerprints(mail) == [KEYS.public_key]
    assert audit.find_commitments(mail) == [("toy-0", KEYS.commitment)]


@settings(derandomize=True, deadline=None)
@given(st.integers(0, len(HEAD.text())), st.integers(0, 3), st.text(max_size=3))
def test_damage_never_yields_another_signed_head(at, cut, text):
    found = audit.find_heads(HEAD.text()[:at] + text + HEAD.text()[at + cut :])
    assert all(head == HEAD for head in found if head.signed_by(KEYS.public_key))


@pytest.mark.parametrize("change", [{"game": "toy-1"}, {"count": 1}, {"hash": "0" * 64}, {"over": False}])
def test_the_signature_covers_all_of_the_head(change):
    assert HEAD.signed_by(KEYS.public_key)
    assert not replace(HEAD, **change).signed_by(KEYS.public_key)


@pytest.mark.parametrize("key", [keys_for(1).public_key, "", "not hex"])
def test_no_other_key_signed_it(key):
    assert not HEAD.signed_by(key)
