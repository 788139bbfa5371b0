import json

import pytest
from typer.testing import CliRunner

from referee.cli import app, simulate
from referee.players.player_list import PLAYERS
from referee.players.simulation import Results


def referee(line):
    return CliRunner().invoke(app, line.split())


def figures(line):
    result = referee(f"simulate --json {line}")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.fixture
def asked(monkeypatch):
    """The terms and players that the command would play with."""
    calls = []
    monkeypatch.setattr(simulate, "run", lambda *given: calls.append(given[:2]) or Results(0, []))
    return lambda line: figures(line) and calls[-1]


def test_the_object_has_the_fixed_names():
    found = figures("--scenario A --sides german,american --players random --games 3 --seed 5")
    assert set(found) == {"games", "finished", "errors", "decisions", "seconds", "wins", "rules"}
    assert (found["games"], found["finished"], found["errors"], len(found["wins"])) == (3, 3, 0, 2)
    assert found["rules"]["3.5"] >= 6  # two hands are dealt in each game
    assert found["decisions"] > 0 and found["seconds"] > 0


def test_the_seed_decides_everything_and_any_game_can_be_played_alone():
    def decisions(options):
        return figures(f"--scenario A --players random {options}")["decisions"]

    first, second = decisions("--seed 7"), decisions("--seed 8")
    assert first != second
    assert decisions("--seed 7 --games 2") == first + second


def test_wins_are_in_the_order_of_the_sides():
    assert figures("--scenario A --sides italian,german --players random,auto --games 2")["wins"] == [0, 2]


@pytest.mark.slow
def test_three_sides_have_three_counts_and_the_last_player_serves_the_third(monkeypatch):
    seats, random = set(), PLAYERS["random"]
    monkeypatch.setitem(PLAYERS, "auto", lambda asked, chance: seats.add(asked.view.seat) or random(asked, chance))
    found = figures("--scenario J --sides german,british,russian --players random,auto")
    assert (found["finished"], len(found["wins"]), seats) == (1, 3, {1, 2})


def test_pairings_that_are_fought_in_the_jungle_are_skipped_in_the_desert(asked):
    every, dry = (
        {frozenset(a.nation for a in t.armies) for t in asked(f"--scenario X {o}")[0]} for o in ("", "--desert")
    )
    assert every - dry == {frozenset({"japanese", "american"}), frozenset({"japanese", "british"})}


def test_options_reach_the_terms(asked):
    (terms,), players = asked("--scenario c --sides US,german --troops second-line,SS --night --desert")
    assert [(army.nation, army.troops) for army in terms.armies] == [("american", "second line"), ("german", "elite")]
    assert (terms.scenario.id, terms.conditions, players) == ("C", ("night", "desert"), [PLAYERS["auto"]])


def test_house_rules_reach_the_terms_of_every_pairing(asked):
    line_ups, _ = asked("--scenario A --house Random-First-Side")
    assert {tuple(rule.name for rule in terms.house) for terms in line_ups} == {("random first side",)}
    assert {terms.house for terms in asked("--scenario A")[0]} == {()}


def test_pairings_that_lack_a_troop_type_are_skipped(asked):
    assert len(asked("--scenario A")[0]) == 7 * 6
    line_ups, _ = asked("--scenario A --troops line,partisan")
    assert {terms.armies[1].nation for terms in line_ups} == {"french", "italian", "russian"}


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ("--scenario Z", "choose from A, B, C"),
        ("--scenario A --sides german,martian", "american, british"),
        ("--scenario A --sides german", "2 different nations"),
        ("--scenario A --sides german --troops line,elite", "2 different nations"),
        ("--scenario A --sides german,german", "2 different nations"),
        ("--scenario A --players clever", "auto, random"),
        ("--scenario A --players auto,auto,auto", "has 2 sides"),
        ("--scenario A --troops pirates", "line, elite, second line"),
        ("--scenario A --sides german,french --troops partisan", "line, elite, second line"),
        ("--scenario A --jungle --desert", "not both"),
        ("--scenario N --desert", "leave out --desert"),
        ("--scenario X --sides japanese,american --desert", "not both"),
        ("--scenario J --sides german,american", "3 to 7 different nations"),
        ("--scenario A --house dragons", "random first side"),
        ("--scenario A --games 0", "--games"),
    ],
)
def test_bad_values_are_refused_with_the_choices(options, advice):
    result = referee(f"simulate --json {options}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert advice in result.stderr


def test_an_error_is_counted_and_names_its_seed(monkeypatch):
    monkeypatch.setitem(PLAYERS, "random", lambda decision, random: 1 / 0)
    result = referee("simulate --scenario A --players random --games 2 --seed 40 --json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["errors"], found["finished"]) == (1, 2, 0)
    assert "seed 40" in result.stderr and "seed 41" in result.stderr


def test_the_forms_for_people():
    assert "Finished: 1. Errors: 0." in referee("simulate --scenario A --players random").stdout
    assert "B  City Fight\n" in referee("scenarios").stdout


def test_scenarios_as_json():
    assert json.loads(referee("scenarios --json").stdout)[0] == {"id": "A", "name": "Meeting of Patrols"}
