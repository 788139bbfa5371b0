from pathlib import Path

import pytest
from typer.testing import CliRunner

from referee.cli import app
from referee.judge import read_cases, try_case

ROOT = Path(__file__).parents[2]
SAMPLE = (ROOT / "docs/cases.md").read_text().split("```\n")[2]


@pytest.mark.parametrize("file", sorted((ROOT / "cases").glob("*.case")), ids=lambda file: file.stem)
def test_the_cases_hold(file):
    verdicts = map(try_case, read_cases(file.read_text()))
    assert [(v.line, v.case.title, v.fault) for v in verdicts if v.fault] == []


def judge(tmp_path, text):
    (tmp_path / "my.case").write_text(text)
    return CliRunner().invoke(app, ["judge", str(tmp_path / "my.case")])


def test_the_manuals_case_holds(tmp_path):
    assert judge(tmp_path, SAMPLE).exit_code == 0


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("strength 4", "strength 5", "my.case:12"),
        ("Burnett: pinned", "Burnett: not pinned", "does not hold"),
        ("Burnett: pinned", "Burnett: not pined", "never said"),
        ("black 1, black 2", "black 1", "did not stack"),
        ("black 1, black 2", "black 1, black 2, red 3", "never drawn"),
        ("fire 3 + fire 5 at A", "fire 3 + fire 5 at D", "refused"),
        ("hill", "mountain", "cannot be said"),
        ("expect fire", "expect fyre", "not a nation"),
        ("case:", "", "a case begins"),
    ],
)
def test_a_wrong_case_fails_and_says_why(tmp_path, right, wrong, said):
    result = judge(tmp_path, SAMPLE.replace(right, wrong))
    assert result.exit_code == 1
    assert said in result.output


@pytest.mark.parametrize(("term", "holds"), [("rule 8.7 -2", True), ("rule 8.7 -1", False), ("rule 8.6 -2", False)])
def test_a_term_of_a_sum_can_be_named_by_its_rule(term, holds):
    text = f"""case: Woods take 2 off an attack
    german vs american
    german A: Schüssel + Beck, Diettinger, Hessel, Hauptmann | chit 5
    american A: Myers | woods
    german hand: fire 3
    draws: red 1
    german> A: fire 3 at A
    expect fire: strength has {term}
    """
    assert (not try_case(read_cases(text)[0]).fault) == holds
