import json
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from referee.cli import app
from referee.rules.loading.scenario_file import BadScenario, read_scenario
from referee.rules.model.terms import SCENARIOS
from tests.rules.written import FORD

GOAL, DUG_IN = '{ name = "goal", men = 4, chit = 4 }', '{ name = "dug in", untouchable = true }'


@pytest.mark.parametrize(
    ("right", "wrong", "line", "said"),
    [
        ("decks = 2", "decks = two", 4, "not TOML"),
        ("decks = 2", "deks = 2", 4, 'did you mean "decks"'),
        ("decks = 2", "decks = 0", 4, "greater than or equal to 1"),
        ("decks = 2\n", "", 1, '"decks" is missing'),
        ('"ford"', '"h"', 1, 'taken, by "Armored Advance"'),
        ('"ford"', '"the ford"', 1, "one word"),
        ("buildings = 4", "houses = 4", 8, "buildings"),
        ("buildings = 4", "buildings = 40", 8, "remove 1 to"),
        ('role = "defender"', 'role = "attacker"', 5, "attacker and defender"),
        ("budget = 200", "budgit = 200", 21, 'no key "budgit"'),
        ('"1-9"', '"1-9, 99"', 17, "no german card 99"),
        ('"1-9"', '"1-9999999999"', 17, "write card numbers"),
        ('"20-22"', '"8, 20"', 26, "card 8 is in the force twice"),
        ('"demo charge"', '"bazooka"', 17, 'no gear "bazooka"'),
        ("russian =", "swedish =", 26, 'no nation "swedish"'),
        ("russian =", "german =", 10, "same nation"),
        ('"line"', '"marines"', 22, "no russian marines troops"),
        ('"goal"', '"gaol"', 14, 'no rule "gaol"'),
        (GOAL, '{ name = "night" }', 14, 'no rule "night"'),
        ("men = 4, ", "", 14, 'needs "men"'),
        ("men = 4", "man = 4", 14, 'has no "man"'),
        ("men = 4", "men = 4.5", 14, "cannot have men = 4.5"),
        (DUG_IN, '{ name = "extra card", kind = "woods", value = 9 }', 23, "no woods card"),
        (DUG_IN, '{ name = "free for all" }', 23, "holds for all sides"),
        (DUG_IN, '{ name = "hold the pillbox" }', 23, 'the side that has the rule "pillbox"'),
        ("decks = 2", 'decks = 2\nspecials = [\n  { name = "hardened" },\n]', 6, "belongs to one side"),
        ('"1-9"', '"1-3"', 17, "cannot be formed into groups"),
        ('"1-9"', '"1-9, 30-33"', 17, "cannot be formed into groups"),
        ('"20-22"', '"20, 34"', 26, "a vehicle is a group by itself"),
    ],
)
def test_a_fault_is_named_with_its_line(right, wrong, line, said):
    with pytest.raises(BadScenario) as caught:
        read_scenario(FORD.replace(right, wrong), SCENARIOS)
    assert said in caught.value.fault
    assert caught.value.line == line


@pytest.mark.slow
def test_the_shipped_files_pass_the_same_check():
    package = Path(str(files("referee")))
    paths = [*package.glob("rules/data/scenarios/*.toml"), *package.glob("scenarios/*/*.toml")]
    read = [read_scenario(path.read_text(), {}) for path in paths]
    assert {scenario.id: scenario for scenario in read} == dict(SCENARIOS)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.integers(0, len(FORD)), st.integers(0, 12), st.text('0123456789-,"[]{}=\n a', max_size=3))
def test_a_damaged_file_is_read_or_refused(at, cut, put):
    text = FORD[:at] + put + FORD[at + cut :]
    try:
        sound = read_scenario(text, SCENARIOS).pairings()
    except BadScenario as bad:
        sound = 1 <= bad.line <= text.count("\n") + 1
    assert sound


def test_the_command_checks_and_lists(tmp_path):
    def scenarios(*words):
        return CliRunner().invoke(app, ["scenarios", "--state", str(tmp_path), *map(str, words)])

    (folder := tmp_path / "scenarios").mkdir()
    (folder / "ford.toml").write_text(FORD)
    assert "Random games finished: 6" in scenarios("--check", folder / "ford.toml").stdout
    (folder / "twin.toml").write_text(FORD)
    twin = scenarios("--check", folder / "twin.toml")
    assert twin.exit_code == 1
    assert 'twin.toml:1: the id ford is taken, by "The Ford"' in twin.stderr
    assert "no such file" in scenarios("--check", folder / "lost.toml").stderr
    listed = scenarios("--json")
    assert json.loads(listed.stdout)[len(SCENARIOS) :] == [{"id": "ford", "name": "The Ford"}]
    assert "twin.toml:1" in listed.stderr
