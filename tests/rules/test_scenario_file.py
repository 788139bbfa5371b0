import json
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from referee.cli import app
from referee.players.simulation import shuffler
from referee.rules.dyo.orders import Bid, Buy, Pick
from referee.rules.dyo.prices import Lot, Purchase
from referee.rules.engine import Table
from referee.rules.loading.scenario_file import BadScenario, read_scenario
from referee.rules.model.terms import SCENARIOS, Design, agree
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
        ('"1-9"', '"1-9, 14-12"', 17, "in 14-12 the lower number must come first"),
        ('"1-9"', '"1 2 3"', 17, "write card numbers"),
        ('"ford"', '"h-"', 1, 'taken, by "Armored Advance"'),
        ('"ford"', '"-"', 1, "one word"),
        ("decks = 2", "decks = 10_000_000_000_000_000", 4, "999,999 at most"),
        pytest.param("decks = 2", f"decks = {'9' * 5000}", 1, "far too long", id="long number"),
        pytest.param("decks = 2", f"decks = {'[' * 5000}", 1, "nested too deep", id="deep lists"),
        ("decks = 2", 'decks = 2\nscoring_ground = ["smoke"]', 5, '"smoke" is not terrain'),
        ('men = "1-9"', 'men = "1-9", troops = "marines"', 17, "no german marines troops"),
        ('men = "1-9"', 'men = "1-9", against.russian = { men = "1-8", troops = "ss" }', 17, "no german ss troops"),
    ],
)
def test_a_fault_is_named_with_its_line(right, wrong, line, said):
    with pytest.raises(BadScenario) as caught:
        read_scenario(FORD.replace(right, wrong), SCENARIOS)
    assert said in caught.value.fault
    assert caught.value.line == line


def test_a_market_needs_a_side_that_buys():
    text = FORD.partition("[[sides]]")[0].replace('"attacker"', '"axis"').replace('"defender"', '"points"')
    forces = 'forces = { german = { men = "1-9" }, russian = { men = "1-9" } }'
    with pytest.raises(BadScenario, match='no side has the role that "only" names'):
        read_scenario(f'{text}{forces}\nmarket = {{ only = "defender" }}', SCENARIOS)


def test_a_nation_that_cannot_fight_in_the_climate_is_named_with_its_line():
    text = FORD.replace("decks = 2", 'decks = 2\nconditions = ["desert"]').replace("russian =", "dalforce =")
    with pytest.raises(BadScenario, match="line 18: a game is in the jungle or in the desert"):
        read_scenario(text, SCENARIOS)


def test_a_force_against_one_enemy_has_its_own_type_of_troops():
    text = FORD.replace('men = "1-9"', 'men = "1-9", against.russian = { men = "1-8", troops = "elite" }')
    assert agree(read_scenario(text, SCENARIOS), ("german", "russian")).armies[0].troops == "elite"


def settled(text, form, *answers):
    """The table once these answers have settled a game of the manual's scenario, so changed."""
    terms = agree(read_scenario(text, SCENARIOS), ("german", "russian"))
    table = Table.start(terms.model_copy(update={"design": Design(form=form)}), shuffler(0))
    for answer in answers:
        table.answer(answer)
    assert table.asked.kind == "deploy"
    return table


SQUAD = Buy(Purchase((Lot(0, (1, 2, 3, 4, 5, 6, 7, 8)),)))


@pytest.mark.parametrize(
    ("top", "buyers", "denied"),
    [
        ("market = { secret = true, any_year = true, any_mix = true }", 2, [True, False]),
        ('market = { secret = true, any_year = true, any_mix = true, only = "attacker" }', 1, [True, True]),
    ],
)
def test_a_secret_purchase_leaves_each_side_the_sniper_that_the_scenario_gives(top, buyers, denied):
    text = FORD.replace("decks = 2", f"decks = 2\n{top}")
    text = text.replace('"pillbox", ', '"sniper", "pillbox", ') if denied[1] else text
    table = settled(text, "rebuy", Pick("russian"), *[SQUAD] * buyers)
    assert ["sniper" in side.cower for side in table.game.sides] == denied


def test_points_are_added_to_a_force_whose_reinforcements_have_a_blank_card():
    text = FORD.replace('"20-22"', '"20, 21, 90", blanks = [{ number = 90, like = 22, name = "Orlov" }]')
    table = settled(text, "bid", Bid("german", 30), Bid("german", 0), Buy(Purchase((Lot(0, (9,)),))))
    assert table.game.terms.armies[1].force.men == (1, 2, 3, 4, 5, 6, 7, 8, 9)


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
