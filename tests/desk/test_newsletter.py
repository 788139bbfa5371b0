"""The newsletter's scenarios by mail: naming one, reading its rules, and the questions before play."""

import pytest

from referee import audit
from referee.orders.terms import read_terms
from referee.rules.model.terms import BadTerms
from tests.desk.post import begin, mover, play
from tests.games import NEWSLETTER


@pytest.mark.parametrize(
    ("written", "meant", "first"),
    [
        ("Bailey Bridge american vs german", "bailey", "attacker"),
        ("bailey bridge crossing, german vs american", "bailey", "defender"),
        ("Force: Nine british vs german", "nine", "attacker"),
        ('"Force Nine" germans v british', "nine", "defender"),
        ("Fuel Shortage german vs american", "fuel", "attacker"),
        ("Fuel Shortage II german vs american", "fuel2", "attacker"),
        ("Night Jungle Assault japanese vs american", "guadalcanal", "attacker"),
        ("Getting the Flock Out! british vs german", "flock", "defender"),
        ("Iwo Jima american vs japanese", "iwo", "attacker"),
        ("Iwo Jima Mop Up Detail II american vs japanese", "iwo2", "attacker"),
        ("Assaulting a Fortification german vs american", "C", "attacker"),
    ],
)
def test_a_challenge_names_a_scenario_as_a_player_would(written, meant, first):
    scenario = read_terms(f"scenario {written}").scenario
    assert (scenario.id, scenario.sides[0].role) == (meant, first)


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Bailey Bridge", "name the scenario and the nations"),
        ("Bailey Bridge british vs german", "no british force: choose from american"),
        ("Bailey Bridge german attacker vs american", "no german force: choose from american"),
    ],
)
def test_sides_that_a_scenario_does_not_have_are_refused(written, said):
    with pytest.raises(BadTerms, match=said):
        read_terms(f"scenario {written}")


def test_each_is_described_under_its_name_with_its_author(alice):
    listed = alice.ask("scenarios")
    for scenario in NEWSLETTER.values():
        told = alice.reply(f"scenario {scenario.name}", listed, quote=False)
        assert f"Scenario {scenario.id}: {scenario.name}" in told
        assert " By " in scenario.about


def test_the_invitation_and_the_first_reports_give_the_rules_an_item_each(alice, bob):
    begin(alice, bob, "scenario Bailey Bridge german vs american")
    for mail in bob.box[0], alice.report, bob.report:
        assert "- On the bridge Morale is 1 lower" in mail
        assert "4 unpinned men in protective terrain" in mail
    bob.reply("deploy")
    alice.reply("deploy")
    assert "in front of which group does the bridge lie?" in bob.report
    assert bob.reply("bridge at D").status == "refused"
    bob.reply("Bridge at B")
    play(alice, bob, until_turn=1)
    assert "The bridge is at letter B, chit 3." in mover(alice, bob).report


def test_nobody_is_asked_to_place_terrain_when_every_group_has_some(alice, bob):
    begin(alice, bob, "scenario flock german vs british")
    alice.reply("deploy")
    bob.reply("deploy")
    assert "play your turn" in alice.report
    assert "Buildings -" not in alice.report


@pytest.mark.slow
@pytest.mark.parametrize(("name", "turns"), [("stalingrad", 3), ("nine", 3), ("iwo", 3), ("flock", 1000)])
@pytest.mark.rotated
def test_a_game_by_mail_verifies(alice, bob, name, turns):
    begin(alice, bob, f"scenario {name} " + " vs ".join(NEWSLETTER[name].pairings()[0]))
    if play(alice, bob, until_turn=turns):
        alice.reply("resign")
    assert audit.check_rulings(audit.verify(alice.report.log)).remarks == []
