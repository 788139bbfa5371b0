"""However good sentences are joined, no order vanishes while the turn is played."""

from functools import cache
from random import Random

import pytest

from tests.games import match_at, seeds
from tests.reader.test_lines import rows, send

JOINTS = [
    " and ", ", and ", " so that ", " then ", ", then ", ", so ", " because ", " while ", ". ", ". ", "; ", ", but ",
    ", which means ", ". I did not want to, but ", ", not that it matters, and ", " (yet again) and ", " - ",
    ". I don't need luck, so ", ", as I said last turn, and ", " since ", ", and I hope ", ". Nice try! ", " before ",
]  # fmt: skip
ENDS = ["", "", ".", " yet again.", ", like last turn.", " as I did last time."]


@cache
def sentences():
    """By position, the rows that give one action or discard, each with that order."""
    found: dict[str, list[tuple[str, str]]] = {}
    for position, typed, meant in (row.values for row in rows()):
        if not typed[1:] and "|" not in meant and (meant[1:2] == ":" or meant.startswith("discard")):
            found.setdefault(position, []).append((typed[0].rstrip(".!"), meant))
    return {position: each for position, each in found.items() if len(each) > 20 and ">" not in position}


def kind(order):
    """Who acts, or else which card is discarded."""
    return order[0] if order[1] == ":" else " ".join(order.split()[:2])


@pytest.mark.parametrize("seed", seeds(1, 40))
def test_no_order_vanishes_from_joined_sentences(seed):
    chance, played, lost = Random(seed), 0, []
    for _ in range(40):
        position = chance.choice(list(sentences()))
        picked = chance.sample(sentences()[position], chance.choice([2, 2, 3]))
        exact, meant, *_ = send(position, [order for _, order in picked])
        if exact.refusal or len({kind(order) for _, order in picked}) < len(picked):
            continue
        text = picked[0][0] + "".join(chance.choice(JOINTS) + typed for typed, _ in picked[1:]) + chance.choice(ENDS)
        _, done, *_ = send(position, [text])
        played += bool(done)
        if done and len(done) < len(meant):
            lost.append((text, done))
    assert played and not lost


@pytest.mark.parametrize("also", ["check please", "Always play my Concealed cards, old chap."])
def test_a_second_reading_drops_no_check_or_standing_order(also):
    match = match_at("german vs american\ngerman A: Wolff, Beck\namerican A: Myers\ngerman hand: movement")
    outcome = match.submit(0, ["Wolff and Beck find their courage at last: A advances", also])
    assert outcome.refusal or outcome.checked or outcome.settings
