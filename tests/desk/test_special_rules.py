"""The campaigns' special rules by mail, named in a host's own scenario file."""

import re

import pytest

from referee import audit
from referee.rules.loading.scenario_file import BadScenario, read_scenario
from referee.rules.variants.campaign.letters import LETTERS
from referee.rules.variants.registry import SPECIALS
from tests.desk.post import begin, mover, play
from tests.desk.test_scenarios import verified

FILE = """
id = "shore"
name = "The Shore"
decks = 2
first = "attacker"
at_time = "points"
cower = ["pillbox", "minefield"]
specials = [%s]

[[sides]]
role = "attacker"
specials = [%s]
forces = { american = { men = "1-12" } }

[[sides]]
role = "defender"
specials = [%s]
forces = { german = { men = "1-10" } }
"""
SHORT = ("fog", "air support", "blowing snow", "rubble", "booby traps", "hold the strongpoint")


def written(*lists):
    return FILE % tuple(", ".join(f'{{ name = "{name}" }}' for name in names) for names in lists)


@pytest.mark.parametrize("name", sorted({*SHORT, *(name for parts in LETTERS.values() for _, name in parts)}))
def test_a_scenario_file_may_name_each(name):
    own = SPECIALS[name].holds == "side"
    scenario = read_scenario(written([name] * (not own), [], [name] * own), {})
    assert [clause.name for clause in (*scenario.specials, *scenario.sides[1].specials)] == [name]


def test_fog_has_two_levels():
    with pytest.raises(BadScenario, match="1 or 2"):
        read_scenario(FILE % ('{ name = "fog", level = 3 }', "", ""), {})


@pytest.fixture
def choosing(new_post, tmp_path):
    """A game in which Bob, the defender, has taken the Pillbox and is to choose his hand."""
    (folder := tmp_path / "scenarios").mkdir()
    (folder / "shore.toml").write_text(
        written(
            ["light rain", "worsening weather", "armoured relief"],
            ["beach landing", "barrages"],
            ["optional pillbox", "prepared defence"],
        )
    )
    post = new_post(scenarios=folder)
    alice, bob = post.player("alice"), post.player("bob")
    begin(alice, bob, "scenario shore american vs german")
    alice.reply("deploy")
    assert "will your B start in the Pillbox" in bob.reply("deploy")
    assert "choose any five cards" in bob.reply("choose pillbox")
    return alice, bob


def test_a_chosen_hand_is_checked_and_stays_hidden(choosing):
    alice, bob = choosing
    assert "name 5 different cards" in bob.reply("choose woods, wire")
    assert 'no card "pillbox"' in bob.reply("choose pillbox, woods, woods, wire, wire")
    assert "no other card" in bob.reply("choose #12, #12, woods, wire, wire")
    bob.reply("Choose buildings, woods, fire 4,\nwire and rally all")
    chosen = re.findall(r"#\d+", bob.report.text.partition("== YOUR HAND ==")[2].partition("==")[0])
    assert "You chose five" in bob.report
    assert len(chosen) == 5 and all(words in bob.report for words in ("Buildings -3", "Fire 4", "Rally All"))
    seen = " ".join(mail.text for mail in (*alice.box, alice.reply("history", quote=False)))
    assert "Bob chose five cards" in seen and not {*chosen} & {*re.findall(r"#\d+", seen)}


@pytest.mark.slow
@pytest.mark.rotated(quarter=0)
def test_the_game_is_played_out_and_verifies(choosing):
    alice, bob = choosing
    bob.reply("auto")
    assert mover(alice, bob) is alice
    assert play(alice, bob) is None
    verdict = verified(alice, bob)
    assert {"chose_hand", "barrage_points", "relief"} <= {entry.event.kind for entry in verdict.entries}
    (remark,) = audit.check_rulings(verdict).remarks
    assert "does not ship scenario" in remark
