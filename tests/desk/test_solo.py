import pytest

from referee import audit
from referee.rules.model.terms import SCENARIOS
from referee.rules.variants.nagel import acting
from tests.desk.post import play


@pytest.mark.parametrize("whom", ["nagel", "Nagel,", "solo nagel", "Nagel's defender"])
def test_a_challenge_to_nagel_begins_at_once(alice, whom):
    report = alice.ask(f"challenge {whom} scenario A american vs german")
    assert report.status == "your-move" and "Alice vs Nagel's defender" in report["Subject"]
    assert "Marsh and Minefield are Cower cards for the attacker" in report


def test_a_challenge_that_a_client_broke_in_two(alice):
    assert "Nagel" in alice.ask("challenge nagel scenario C german vs\namerican")["Subject"]


def test_the_report_names_each_step(alice):
    alice.ask("challenge nagel scenario A german vs american")
    play(alice, until_turn=8)
    told = " ".join(" ".join(mail.text.split()) for mail in alice.box)
    for words in "groups [Nagel 49.22]", "[Nagel 49.29]", "Their hand was turned up", ", step ", "[Nagel 49.51]":
        assert words in told
    alice.reply("resign")
    audit.check_rulings(audit.verify(alice.last.log))


def test_the_audit_notices_a_defender_who_strays_from_the_list(alice, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(acting, "STEPS", acting.STEPS[::-1])
        alice.ask("challenge nagel scenario A german vs american")
        play(alice, until_turn=8)
        alice.reply("resign")
    with pytest.raises(audit.AuditError, match="nagel_step"):
        audit.check_rulings(audit.verify(alice.last.log))


@pytest.mark.parametrize(
    ("rest", "why"),
    [
        ("scenario C german defender vs american", "only defends"),
        ("scenario P german vs american", "try A, C, H"),
        ("scenario DYO", "name a scenario"),
        ("", "name the scenario"),
        ("scenario A german", "2 different nations"),
    ],
)
def test_what_nagel_cannot_play_is_refused_with_an_example(alice, rest, why):
    answer = alice.ask(f"challenge nagel {rest}")
    assert answer.status == "refused" and why in answer and "german vs american" in answer


def test_a_person_called_nagel_is_challenged_like_any_other(post, alice):
    alice.ask("challenge nagel@players.test scenario A german vs american")
    assert post.player("nagel").last.status == "invited"


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize("name", SCENARIOS)
@pytest.mark.parametrize("role", ["attacker", "defender"])
def test_the_automatic_player_takes_either_side_of_any_scenario(alice, name, role):
    scenario = SCENARIOS[name]
    turned = scenario.sides[0].role not in ("", role)
    first, *others = (scenario.turned() if turned else scenario).pairings()[0]
    sides = " vs ".join([f"{first} {role if scenario.sides[0].role else ''}", *others])
    assert alice.ask(f"challenge solo scenario {name} {sides}").status == "your-move"
    assert play(alice, until_turn=3)
