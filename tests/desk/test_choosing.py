"""The random scenario and sealed bids by mail, and what they share with the Ano method."""

import re
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from referee import audit
from referee.cli import app
from referee.rules.dyo import random_scenario
from referee.rules.model.game_data import SHIPPED
from tests.desk.post import begin, mover, play
from tests.desk.test_scenarios import result, verified

RANDOM, BIDS = "random scenario", "scenario C german vs american with sealed bids"


@pytest.mark.slow
def test_the_draws_are_told_to_both_and_can_be_checked_at_once(alice, bob):
    begin(alice, bob, RANDOM)
    assert "It is not your move" in bob.reply("draw")
    alice.reply("draw")
    play(alice, bob, until_turn=2)
    verdict = audit.verify(bob.reply("audit").log)
    audit.check_rulings(verdict)
    drawn = [event.facts["card"] for event in verdict.events if event.kind == "draw" and event.facts["shuffle"] == 1]
    assert len(drawn) >= 5
    for player in alice, bob:
        told = " ".join(" ".join(mail.text.split()) for mail in player.box)
        assert all(re.search(f"[Cc]ard #{card} ", told) for card in drawn)


def test_a_scenario_that_was_not_the_one_drawn_does_not_verify(alice, bob, monkeypatch):
    begin(alice, bob, RANDOM)
    with monkeypatch.context() as cheat:
        tables = random_scenario.random_tables(SHIPPED)
        reversed_ = tables.model_copy(update={"scenarios": tables.scenarios[::-1]})
        cheat.setattr(random_scenario, "random_tables", lambda data: reversed_)
        alice.reply("draw")
    bob.reply("resign")
    with pytest.raises(audit.AuditError, match="where the rules give"):
        verified(alice, bob)


@pytest.mark.slow
def test_the_verifier_and_the_replay_name_the_game_that_was_chosen(alice, bob, tmp_path):
    begin(alice, bob, "by Ano")
    for line in "choose N", "choose japanese", "choose british":
        mover(alice, bob).reply(line)
    play(alice, bob, until_turn=2)
    last = alice.reply("resign")
    assert "Jungle Meeting Engagement (scenario N, jungle)" in last.files[f"{last.game}.replay.html"]
    (tmp_path / "log").write_bytes(last.log)
    said = CliRunner().invoke(app, ["verify", str(tmp_path / "log")])
    assert said.exit_code == 0
    assert "line british vs line japanese" in said.output


def test_the_winner_of_a_bid_plays_without_the_men(alice, bob):
    begin(alice, bob, BIDS)
    assert "(rule Coin Tosses 1)" in alice.reply("bid -5 for german")
    assert 'as in "bid 20 for german"' in alice.reply("bid 12.5")
    alice.reply("bid 20 for german")
    assert "so you both bid again" in bob.reply("bid 20 for german")
    alice.reply("bid 20 for german")
    assert "You: German attacker" in bob.reply("I bid 27 for the Germans")
    assert "That is 17 points, and you bid 27" in bob.reply("give up Wolff")
    assert "not in your starting force" in bob.reply("give up Wolf Schultz")
    assert "Wolff" not in bob.reply("Give up Wolff, Schultz.").text.partition("== THE TABLE")[2]
    play(alice, bob, until_turn=2)
    alice.reply("resign")
    assert audit.check_rulings(verified(alice, bob)).remarks == []


def test_no_bid_is_seen_before_both_are_in(new_post):
    seen = []
    for number, line in enumerate(["bid 5 for german", "bid 77 for american"]):
        post = new_post(f"state{number}")
        alice, bob = post.player("alice"), post.player("bob")
        begin(alice, bob, BIDS)
        alice.reply("seed the same words")
        assert alice.reply(line).status == "waiting"
        for asking in "status", "history", "audit turn 0":
            bob.reply(asking)
        events = [replace(event, seat=None) for event in audit.verify(bob.last.log).events]
        seen.append(([re.sub(r"[0-9a-f]{8,}", "", mail.text) for mail in bob.box], events))
    assert seen[0] == seen[1]


@pytest.mark.slow
@pytest.mark.parametrize("terms", [RANDOM, BIDS, "scenario A german vs russian in extreme temperatures"])
def test_against_the_automatic_player(alice, terms):
    alice.ask(f"challenge solo {terms}")
    assert play(alice, until_turn=3) is alice
    alice.reply("resign")
    assert result(verified(alice))["winners"] == [1]


@pytest.mark.parametrize("terms", ["by Ano", RANDOM, BIDS])
def test_the_clock_runs_while_the_game_is_chosen(post, alice, bob, terms):
    begin(alice, bob, terms)
    post.wait(days=8)
    assert bob.reply("claim").status == "refused"
    for _ in range(4):
        post.wait(days=1)
    bob.reply("claim")
    assert result(verified(alice, bob))["winners"] == [1]


def test_a_challenge_broken_by_a_client_is_whole_again(alice, bob):
    alice.ask(f"challenge {bob.address} to a random\nscenario without weather\nclock 5 days")
    assert "It is played without weather" in bob.last
    assert "Clock: 5 days" in bob.last


def test_the_stand_in_scenario_is_explained(alice, bob):
    begin(alice, bob, "by Ano")
    assert "CHOOSING A GAME" in alice.reply("scenario Ano")
    assert "CHOOSING A GAME" in alice.reply("help choosing")


@pytest.mark.slow
def test_a_chosen_game_is_checked_against_saved_mail_before_its_end(post, alice, bob, tmp_path):
    """The log begins with stand-ins, whose men have other names than those in his orders."""
    begin(alice, bob, "by Ano")
    for line in "choose A", "choose japanese", "choose russian":
        mover(alice, bob).reply(line)
    for _ in range(2):
        player = mover(alice, bob)
        groups = re.findall(r"(?m)^  (group .*(?:\n    .*)*)", player.report.text)
        assert groups and player.reply("\n".join(" ".join(each.split()) for each in groups)).status != "refused"
    play(alice, bob, until_turn=3)
    (tmp_path / "log").write_bytes(alice.reply("audit").log)
    (folder := tmp_path / "mail").mkdir()
    sent = [raw for raw, _ in post.received if f"<{alice.address}>".encode() in raw.partition(b"\r\n")[0]]
    for number, raw in enumerate([*sent, *(mail.raw for mail in alice.box)]):
        (folder / f"{number}.eml").write_bytes(raw)
    said = CliRunner().invoke(app, ["verify", str(tmp_path / "log"), "--mail", str(folder)])
    assert said.exit_code == 0, said.output
    assert "are as he sent them" in " ".join(said.output.split())
