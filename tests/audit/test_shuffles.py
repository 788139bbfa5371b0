import hashlib
from collections import Counter

import pytest

from referee import audit
from referee.audit.log import shuffles

SECRET = bytes(range(32))


def test_a_shuffle_holds_every_card_once():
    assert sorted(audit.shuffle(SECRET, ["a", "b"], 1)) == list(range(1, 163))


def test_every_input_counts_and_seeds_cannot_run_together():
    seeds = [["ab", "c"], ["a", "bc"], ["c", "ab"], ['ab","c'], ["ab", "c", ""], ["ab", "\ud800"]]
    inputs = [(SECRET, these, 1) for these in seeds] + [(SECRET, seeds[0], 2), (bytes(32), seeds[0], 1)]
    assert len({tuple(audit.shuffle(*these)) for these in inputs}) == len(inputs)


def test_the_first_byte_favours_no_card(monkeypatch):
    """Of 256 first bytes, 162 send one card each to the bottom. The other 94 are passed over."""
    bottoms = Counter()
    for byte in range(256):
        monkeypatch.setattr(shuffles, "_stream", lambda _, byte=byte: iter([byte] + [0] * 161))
        bottoms[audit.shuffle(SECRET, [], 1)[-1]] += 1
    assert bottoms == dict.fromkeys(range(2, 163), 1) | {1: 1 + 94}


def test_own_words_are_the_seed():
    assert audit.seed_of("  lucky \n seven ", ["<1@x.test>"]) == "lucky seven"


@pytest.mark.parametrize("words", [None, "", " \n"])
def test_else_it_is_a_hash_that_the_player_can_recompute(words):
    seed = audit.seed_of(words, [" <1@x.test>", "Sun,  1 Mar 2026", "", "accept\r"])
    assert seed == hashlib.sha256(b"<1@x.test>\nSun, 1 Mar 2026\naccept\n").hexdigest()
