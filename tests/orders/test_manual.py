"""docs/notation.md shows every form, and shows nothing that cannot be read."""

import re
from pathlib import Path

import pytest

from referee.orders.grammar.topics import FORMS
from referee.orders.reading import clauses, shape
from referee.play.parsing.script import exact_lines
from referee.play.standing_orders import settings
from referee.play.standing_orders.model import Standing

MANUAL = (Path(__file__).parents[2] / "docs/notation.md").read_text(encoding="utf-8").partition("## Names")[2]
BLOCKS = "".join(re.findall(r"(?s)```\n(.*?)```", MANUAL)).splitlines()
EXAMPLES = BLOCKS + [each for line in MANUAL.splitlines() if line[:1] == "|" for each in re.findall("`(.+?)`", line)]
ROLL = {7: "Beck", 10: "Wolff"}


def test_every_example_is_in_the_exact_notation():
    read = {example: exact_lines(example, "act") for example in EXAMPLES}
    assert [(example, lines) for example, lines in read.items() if not lines] == []
    for line in (line for lines in read.values() for line in lines if line.role == "standing"):
        settings.change(Standing(), line.exact, ROLL)


def test_every_form_has_an_example():
    shown = {shape(clause) for example in EXAMPLES for clause in clauses(example)}
    assert [form.example for form in FORMS if form.example not in shown] == []


@pytest.mark.parametrize("words", settings.PREFERENCES)
def test_every_standing_answer_has_an_example(words):
    assert f"standing {words}" in EXAMPLES
