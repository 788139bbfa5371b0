"""docs/notation.md shows every form, and shows nothing that cannot be read."""

import re
from pathlib import Path

import pytest

from referee.orders import clauses
from referee.orders.grammar import FORMS
from referee.orders.reading import shape
from referee.play.parsing.script import parse
from referee.play.standing_orders import settings
from referee.play.standing_orders.model import Standing

MANUAL = (Path(__file__).parents[2] / "docs/notation.md").read_text(encoding="utf-8")
BLOCKS = "".join(re.findall(r"(?s)```\n(.*?)```", MANUAL)).splitlines()
EXAMPLES = BLOCKS + [each for line in MANUAL.splitlines() if line[:1] == "|" for each in re.findall("`(.+?)`", line)]
ROLL = {7: "Beck", 10: "Wolff"}
NO_ORDER = ["B: hold", "B: nothing"]


def test_every_example_can_be_read():
    ignored = []
    for example in EXAMPLES:
        script = parse([example], ROLL, "turn")  # raises Refused if it cannot
        for line in script.settings:
            settings.change(Standing(), line.exact, ROLL)
        ignored += script.ignored
    assert ignored == NO_ORDER


def test_every_form_has_an_example():
    shown = {shape(clause) for example in EXAMPLES for clause in clauses(example)}
    assert [form.example for form in FORMS if form.example not in shown] == []


@pytest.mark.parametrize("words", settings.PREFERENCES)
def test_every_standing_answer_has_an_example(words):
    assert f"standing {words}" in EXAMPLES
