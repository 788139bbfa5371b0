import re
from pathlib import Path

import pytest

from referee.club.ladder_settings import LadderSettings
from referee.rules.data import __file__ as data

ROOT = Path(__file__).parents[2]


@pytest.fixture
def reader(alice):
    alice.ask("games")
    return alice


def test_a_citation_in_words_brings_what_covers_it(reader):
    for citation, words in {
        "Fischer 3": "no nuisance fire",
        "editor's reshuffle": "House rule",
        "(Ladder 7)": "both players' consent",
        "Nagel 49.51": "His closest group acts first",
        "Historical J": "Jh",
        "[Patrols 2]": "CHOOSING A GAME",
        "Bailey Bridge 2": "Scenario bailey:",
        "Stalingrad 4": "Scenario stalingrad:",
        "Iwo Jima terrain 3": "Scenario iwo:",
        "Force: Nine 6": "Scenario nine:",
        "Ardennes 6": "Ardennes campaign",
    }.items():
        answer = reader.reply(f"rule {citation}")
        assert answer.status == "info" and words in answer, citation
    assert "no text for rule Kittens 3" in reader.reply("rule Kittens 3")


def test_ladder_rules_have_the_clubs_own_figures(new_post):
    answer = new_post(ladder=LadderSettings(ladder_turn_days=5)).player("ann").ask("rule Ladder 8, 12")
    assert "5 days for a turn" in answer and "Newcomers" in answer and "panel" not in answer


def test_a_hosts_own_scenario_is_found(new_post, tmp_path):
    text = (Path(data).parent / "scenarios" / "A.toml").read_text()
    (tmp_path / "own.toml").write_text(text.replace('"A"', '"own"').replace("Meeting of Patrols", "The Old Mill Road"))
    assert "Scenario own:" in new_post(scenarios=tmp_path).player("ann").ask("rule Old Mill 1")


def test_talk_about_a_rule_is_not_taken_for_a_citation(game):
    assert game[0].reply("auto\n\nRule of thumb: never trust a quiet man").status != "refused"


@pytest.mark.slow
def test_every_citation_in_the_cases_is_answered(reader):
    lines = (line for file in ROOT.glob("cases/*.case") for line in re.findall(r"(?m)^rule: (.*)", file.read_text()))
    cited = sorted({found[0].strip() for line in lines for found in re.finditer(r"[A-Z][^,]*", line)})
    assert len(cited) > 100
    for at in range(0, len(cited), 8):  # more descriptions of scenarios would not fit in one answer
        answer = reader.reply("\n\n".join(f"rule {each}" for each in cited[at : at + 8]), quote=False)
        assert answer.status == "info" and "Ignored" not in answer
