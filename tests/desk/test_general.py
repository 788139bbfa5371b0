"""By mail: 501's secrets, a series, Torch to the Vichy's bids, the monster, and choosing among the scenarios."""

import re

import pytest

from referee import audit
from tests.desk.post import begin, mover, play
from tests.games import match_at
from tests.rules.written import FORD


def listed(mail):
    return set(re.findall(r"(?m)^- (\w+): .*\d decks?,", mail.text))


def all_mail(player):
    """Without the hashes of the log, which stand for its private parts too."""
    return [re.sub(r"\b[0-9a-f]{32,}\b", "", mail.text) for mail in player.box]


def test_words_narrow_the_list_of_scenarios(new_post, tmp_path):
    (tmp_path / "ford.toml").write_text(FORD)
    alice = new_post(scenarios=tmp_path).player("alice")
    first = alice.ask("scenarios")
    assert "- A: Meeting of Patrols. 3 decks" in first

    def found(words):
        return listed(alice.reply(words, first, quote=False))

    assert found("scenarios club") == {"ford"}
    assert {"ship", "baraque"} <= (short := found("short tank scenarios?")) and not short & {"A", "ford", "tokyo"}
    assert found("Scenarios for Godzilla") == {"tokyo"}
    assert "J" in (many := found("scenarios: multiplayer, no tanks")) and "A" not in many
    assert "nine" in found("scenarios at night") - found("scenarios rulebook")
    assert "No scenario fits" in alice.reply("scenarios short long", first, quote=False)


@pytest.mark.slow
def test_in_501_nothing_that_he_is_sent_depends_on_what_the_other_has_not_shown(new_post):
    """Two Russian forces with the same men at the start, and other troops, snipers and reinforcements."""

    def german_mail(name, purchase, set_up):
        post = new_post(name)
        alice, bob = post.player("alice"), post.player("bob")
        begin(alice, bob, "scenario 501 german vs russian")
        assert "buy your German force, for 501 points" in alice.report
        alice.reply("buy 1-10")
        assert bob.reply(purchase).status == "waiting"
        for player in (alice, bob) * set_up:
            player.reply("deploy")
        for look_up in "report full", "games", "scenario 501":
            alice.reply(look_up)
        return all_mail(alice)

    plain, late = "buy 3-10, 26\nbuy after deck 1: 41", "buy 3-10, 26\nbuy after deck 3: 11, 12, 38, sniper"
    assert german_mail("1", plain, False) == german_mail("2", "buy partisan, sniper, 11-15, 26", False)
    shown = german_mail("3", plain, True)
    assert shown == german_mail("4", late, True)
    assert "points not yet in play" in " ".join(" ".join(shown).split())


@pytest.mark.slow
def test_the_raiders_are_sent_the_same_whichever_building_hides_the_prize(new_post):
    def british_mail(letter):
        post = new_post(letter)
        alice, bob = post.player("alice"), post.player("bob")
        begin(alice, bob, "scenario nine british vs german with hidden building")
        for player, line in (bob, "deploy"), (alice, "deploy"), (bob, "no terrain"), (alice, "no terrain"):
            assert player.reply(line).status != "refused"
        bob.reply(f"prize in {letter}")
        assert f"The prize is with the defender's group {letter}." in bob.reply("report full")
        alice.reply("history")
        return all_mail(alice)

    assert british_mail("A") == british_mail("B")


def test_a_series_keeps_its_score_and_gives_the_decider_to_whoever_was_first_to_two(alice, bob):
    begin(alice, bob, "scenario baraque american vs german, best of five")
    sides = []
    for loser in alice, alice, bob, bob:
        sides.append("Your men" in alice.report and alice is mover(alice, bob))  # the Americans set up first
        loser.reply("resign")
        alice.reply("rematch")
        bob.reply("accept", bob.last)
    assert sides == [True, False, True, False]
    assert "you have won 2 and lost 2" in bob.report
    assert mover(alice, bob) is bob
    alice.reply("resign")
    assert "you have won 3 and lost 2. The series is yours" in bob.report


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize(
    "terms",
    [
        "There Goes Tokyo godzilla vs japanese",
        "Partisan Ship russian vs german",
        "501 british vs italian",
        "nine british vs german with hidden building and hidden bearer",
    ],
)
def test_it_is_played_by_mail_and_has_a_sound_audit_file_and_a_replay(alice, bob, terms):
    begin(alice, bob, f"scenario {terms}")
    (play(alice, bob, until_turn=20) or alice).reply("resign")
    audit.check_rulings(audit.verify(alice.report.log))
    assert len(alice.report.files) == 2


def test_a_report_lists_a_partisan_ambush():
    """Working out how many other groups may act first once failed on it."""
    match = match_at("""
        scenario ship russian vs german
        russian A: 1, 3, 4, 5 | chit 3, woods
        russian B: 6, 7
        german A: 30 | chit 2
        russian hand: fire 1, concealed -2
    """)
    assert any(getattr(each.order, "ambush", None) for each in match.briefing(0).options)
