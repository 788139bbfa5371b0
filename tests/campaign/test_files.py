import os
import time
from pathlib import Path
from random import Random

import pytest
from typer.testing import CliRunner

from referee.campaign import CAMPAIGNS
from referee.campaign.plan_file import read_campaign
from referee.cli import app
from referee.desk.upfront.scenario_library import load_library
from referee.rules.loading.scenario_file import BadScenario
from referee.rules.model.terms import SCENARIOS

ROOT = Path(__file__).parents[2]
SAMPLE = (ROOT / "docs/campaign-files.md").read_text().split("```toml\n")[1].partition("```")[0]


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_each_shipped_file_passes_a_hosts_check(name):
    assert read_campaign((ROOT / f"referee/campaign/data/{name}.toml").read_text(), {}, SCENARIOS) == CAMPAIGNS[name]


@pytest.mark.parametrize(
    ("name", "order"),
    [
        ("standard", "ABDEFGHCL"),
        ("jungle", "MNQTUOS"),
        ("ardennes", "KDABEFGHL"),
        ("berlin", "LDEFGHC"),
        ("moscow", "KDABEFHL"),
    ],
)
def test_the_battles_are_in_the_published_order(name, order):
    assert "".join(battle.scenario for battle in CAMPAIGNS[name].battles) == order


@pytest.mark.parametrize(
    ("right", "wrong", "line", "said"),
    [
        ('id = "bocage"', 'id = "moscow"', "id =", 'taken, by "Moscow"'),
        ('id = "bocage"', 'id = "two words"', "id =", "an id is one word"),
        ('"historical"', '"epic"', "rules =", "'standard', 'historical', 'short' or 'linked'"),
        ("year = 1944\n", "", "rules =", 'needs the "year"'),
        ('"american", "german"', '"american", "swiss"', "nations =", "choose from american, british"),
        ('scenario = "D"', 'scenario = "ZZ"', '"ZZ"', "there is no scenario ZZ: choose from A, B"),
        ('scenario = "D"', 'scenaro = "D"', "scenaro", 'did you mean "scenario"'),
        ('attacker = "german"', 'attacker = "russian"', '= "russian"', "choose from american, german"),
        ('"B, Jl"', '"B, T"', '"B, T"', "the letters A to S"),
        ('"B, Jl"', '"Js, Jl"', '"Js, Jl"', "contradict"),
        ('"panzerfaust"', '"bazooka"', "bazooka", "choose from demo charge"),
        ('drop = "7"', 'drop = "seven"', "seven", 'like "1-9, 11"'),
        ('scenario = "A"', 'scenario = "A"\nentrenched = true # here', "# here", 'needs an "attacker"'),
        ('scenario = "A"', 'scenario = "A"\nspecials = [{ name = "hail" }]', "hail", 'there is no rule "hail"'),
        ('drop = "7"', 'drop = "27"', '"27"', "german card 27 is not in this force, which has 3, 4"),
        ('drop = "7"', 'drop = "3-10"', "[[battles]]", "cannot be formed into groups"),
        ('scenario = "A"', 'scenario = "A', '"A', "not TOML"),
    ],
)
def test_a_bad_file_is_refused_with_the_line_the_cause_and_the_choices(right, wrong, line, said):
    assert right in SAMPLE
    text = SAMPLE.replace(right, wrong, 1)
    with pytest.raises(BadScenario) as caught:
        read_campaign(text, CAMPAIGNS, SCENARIOS)
    assert line in text.split("\n")[caught.value.line - 1]
    assert said in caught.value.fault


LISTED = """id = "own"
name = "Own [1"  # {
nations = ["german", "american"]
battles = [
    { scenario = "A" },
    { scenario = "D", attacker = "german", sides = [
        { nation = "american", troops = "elite" },
        %s
    ] },
    %s
]
"""


DRAWS = (
    '{ nation = "german", one_of = [{ add = "19" }, { add = "26" }] }, '
    '{ nation = "german", one_of = [{ add = "26" }, { add = "19" }] }'
)


def refusal(text):
    with pytest.raises(BadScenario) as caught:
        read_campaign(text, CAMPAIGNS, SCENARIOS)
    return caught.value


@pytest.mark.parametrize(
    ("side", "battle", "said"),
    [
        ("", '{ scenario = "ZZ" }', "there is no scenario ZZ"),
        ("", '"B"', "write a table"),
        ("", '{ scenario = "D", year = 1944 }', 'no key "year" here: choose from scenario, name, attacker'),
        ("", '{ scenario = "D", conditions = "night" }', "write a list, in square brackets"),
        ('{ nation = "swiss" }', "", "choose from german, american"),
        ("", '{ scenario = "B", name = "a\\u200bb" }', "invisible character, U+200B"),
        ("", '{ scenario = "J" }', "has 3 sides"),
        (
            "",
            '{ scenario = "I" }',
            "no american force for the defender, only french, russian, and either side",
        ),
        ("", '{ scenario = "B", only_with = "x", not_with = "x" }', "would never be fought"),
        ("", '{ scenario = "D", sides = [{ specials = [{ name = "pillbox" }] }] }', "only one Pillbox"),
        ("", '{ scenario = "C", sides = [{ without = ["pillbox"] }] }', "have both or neither"),
        ('{ nation = "german", troops = "crack" }', "", "choose from line, elite, second line"),
        ('{ nation = "german", drop = 27 }', "", "german card 27 is not in this force, which has 2, 3, 4"),
        ('{ nation = "german", add = "4" }', "", "in the force already: choose from 1, 11, 12"),
        ('{ nation = "german", add = "19-17" }', "", 'like "1-9, 11"'),
        ('{ nation = "german", add = "1" }', "", "one SL (42.1): drop all but one of cards 1, 23"),
        ('{ nation = "german", role = "defender", add = "19" }', "", "the german side is the attacker here"),
        ('{ role = "defender", specials = [{ name = "trial by fire", grit = -9 }] }', "", "0 or more"),
        (DRAWS, "", "in the force already"),
        ('{ Troops = "elite" }', "", 'did you mean "troops"'),
    ],
)
def test_a_fault_inside_a_long_list_names_its_own_line(side, battle, said):
    bad = refusal((LISTED % (side, battle)).replace("\n", "\r\n"))
    assert said in bad.fault
    assert bad.line == (8 if side else 10)


@pytest.mark.parametrize(
    ("head", "side", "line", "said"),
    [
        ('sides = [{ without = ["moat"] }]', "", 1, 'no side of scenario A or D has the rule "moat"'),
        ('sides = [{ nation = "german", drop = "1" }]', "", 1, "in battle 2, german card 1 is not in this force"),
        ("remnants = 2", "", 1, '"apart = true"'),
        ('rules = "historical"\nyear = 1944', '{ role = "attacker", troops = "partisan" }', 10, "partisans defend"),
    ],
)
def test_what_holds_for_every_battle_is_checked_too(head, side, line, said):
    bad = refusal(f"{head}\n{LISTED % (side, '')}")
    assert (bad.line, said in bad.fault) == (line, True)


@pytest.mark.parametrize(
    ("battles", "said"),
    [("", '"battles" is missing'), ("[battles]", "write a list"), ("[[Battles]]", 'did you mean "battles"')],
)
def test_a_campaign_with_its_battles_miswritten_is_not_taken_for_a_scenario(tmp_path, battles, said):
    (tmp_path / "my.toml").write_text(LISTED.partition("battles")[0] + battles)
    assert said in load_library(tmp_path).faults[0]


def test_a_campaign_may_name_the_hosts_own_scenario_and_a_bad_file_leaves_the_others(tmp_path):
    own = (ROOT / "referee/rules/data/scenarios/A.toml").read_text().replace('"A"', '"mine"').replace("Meeting", "Mine")
    (tmp_path / "z.toml").write_text(own)
    (tmp_path / "a.toml").write_text(SAMPLE.replace('scenario = "A"', 'scenario = "mine"'))
    (tmp_path / "b.toml").write_text(SAMPLE.replace("1944", "1844"))
    found = load_library(tmp_path)
    assert set(found.campaigns) == {*CAMPAIGNS, "bocage"}
    assert [fault.partition(":")[0] for fault in found.faults] == ["b.toml"]


@pytest.mark.slow
def test_the_check_command_plays_the_manuals_campaign(tmp_path):
    (tmp_path / "my.toml").write_text(SAMPLE)
    result = CliRunner().invoke(app, ["scenarios", "--state", str(tmp_path), "--check", str(tmp_path / "my.toml")])
    assert (result.exit_code, "campaign bocage" in result.output) == (0, True)


def test_fuzz_files():
    chance, until = Random(0), time.monotonic() + float(os.environ.get("FUZZ_SECONDS", "0"))
    texts = [SAMPLE, *(file.read_text() for file in sorted((ROOT / "referee/campaign/data").iterdir()))]
    lines, tried = [line for text in texts for line in text.split("\n") if line], 0
    while (tried := tried + 1) < 25 or time.monotonic() < until:
        text = chance.choice(texts).split("\n")
        text[(at := chance.randrange(len(text))) : at + chance.randint(0, 2)] = chance.sample(
            lines, chance.randint(0, 2)
        )
        try:
            assert read_campaign("\n".join(text), {}, SCENARIOS).battles
        except BadScenario as bad:
            assert 1 <= bad.line <= len(text)


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("", "", "Cases that hold: 1"),
        ("-2 points", "-3 points", "does not hold"),
        ("lower Bernhoff", "improve Bernhoff", "was refused"),
        ("Smith, Fox killed", "Maly killed", "not in the american force"),
        ("elan 4", "brave", "cannot be said"),
        ("german Bernhoff: elan 4", "draws: red 6", "never drawn"),
    ],
)
def test_the_manuals_case_holds_and_a_wrong_one_says_why(tmp_path, right, wrong, said):
    case = "case:" + (ROOT / "docs/cases.md").read_text().rpartition("```\ncase:")[2].partition("```")[0]
    (tmp_path / "my.case").write_text(case.replace(right, wrong))
    result = CliRunner().invoke(app, ["judge", str(tmp_path / "my.case")])
    assert (result.exit_code, said in result.output) == (int(bool(right)), True)
