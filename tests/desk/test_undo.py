"""Undo by mail."""

import re

import pytest

from referee import audit
from tests.audit.toy import holds
from tests.desk.post import TERMS, begin, mover, play
from tests.desk.test_promises import peek


def hand(player):
    game, seat = peek(player)
    return sorted(game.play.match.table.game.sides[seat].hand)


def turn(player):
    return int(player.report["X-Referee-Turn"])


def verified(player):
    verdict = holds(player.reply("resign").log)
    assert not audit.check_rulings(verdict).remarks
    return [event.kind for event in verdict.events]


def test_a_turn_is_taken_back_when_the_other_allows_it(game):
    first, second = game
    before = hand(first), hand(second)
    first.reply("auto")
    drawn = set(hand(first)) - set(before[0])
    assert first.reply("undo").status == "info" and drawn
    asked = second.last
    assert "asks to undo" in asked and f"Drawn into the hand: {len(drawn)} card" in asked
    assert not drawn & set(map(int, re.findall(r"#(\d+)", asked.text)))
    assert second.reply("allow undo", asked).status == "waiting"
    assert (mover(first, second), turn(first), (hand(first), hand(second))) == (first, 3, before)
    assert "Your turn 1 was taken back, and is played again as turn 3" in first.last
    assert "no turn that can be taken back" in first.reply("undo")
    assert "Turn 1 was taken back" in first.reply("history")
    assert "This turn was taken back" in second.reply("audit turn 1")
    assert verified(play(first, second, until_turn=6)).count("undo") == 1


@pytest.mark.parametrize(("answer", "undone"), [("Sure, go ahead", True), ("No, sorry", False), ("refuse undo", False)])
def test_an_answer_in_his_own_words(game, answer, undone):
    first, second = game
    first.reply("auto")
    first.reply("Oops, can I take that back?")
    second.reply(answer, second.last)
    assert mover(first, second) is (first if undone else second)
    assert ("taken back" if undone else "refused the undo") in first.last
    assert "No request for an undo is open" in second.reply("allow undo")


def test_a_request_lapses_when_play_goes_on_and_a_late_answer_takes_back_nothing(game):
    first, second = game
    first.reply("auto")
    second.reply("auto")
    first.reply("undo")
    old = second.last
    assert "turn 1" in old and "You would give back" in old
    assert "has lapsed" in first.reply("auto")
    assert "No request for an undo is open" in second.reply("allow undo", old)
    first.reply("undo")
    assert "allow undo turn 3" in second.reply("allow undo", old) and mover(first, second) is second
    assert second.reply("allow undo turn 1").status == "refused"
    second.reply("allow undo turn 3", old)
    assert mover(first, second) is first


def test_the_asker_cannot_allow_it_and_orders_beside_it_are_not_played(game):
    first, second = game
    assert "The set-up cannot be undone" in first.reply("undo")
    first.reply("auto")
    assert 'Left aside: "auto"' in first.reply("undo\nauto")
    assert "is your own" in first.reply("allow undo")
    sent = len(second.box)
    first.reply("undo")
    assert len(second.box) == sent
    assert 'Left aside: "auto"' in second.reply("allow undo\nauto") and turn(first) == 3


def test_a_request_does_not_stop_the_clock(post, game):
    first, _ = game
    first.reply("auto")
    first.reply("undo")
    post.wait(days=10)
    assert first.reply("claim").status == "finished"
    audit.check_rulings(holds(first.last.log))


@pytest.mark.parametrize("whom", ["solo", "nagel"])
def test_the_automatic_player_grants_it_at_once(alice, whom):
    alice.ask(f"challenge {whom} {TERMS}")
    play(alice, until_turn=3)
    before, was = hand(alice), turn(alice)
    alice.reply("auto")
    answer = alice.reply("undo")
    assert answer.status == "your-move" and f"turn {was} was taken back" in answer and "unrated" in answer
    assert hand(alice) == before
    assert "undo" in verified(play(alice, until_turn=was + 6))


def test_of_three_players_both_others_must_allow_it(post, alice, bob):
    carl = post.player("carl")
    alice.ask(f"challenge {bob.address} {carl.address} scenario J american vs british vs french")
    bob.reply("accept", bob.last)
    carl.reply("accept", carl.last)
    asker = play(alice, bob, carl, until_turn=1)
    one, other = (each for each in (alice, bob, carl) if each is not asker)
    asker.reply("auto")
    asker.reply("undo")
    assert "It waits for" in one.reply("allow undo", one.last) and asker.report.status == "waiting"
    other.reply("allow undo", other.last)
    assert asker.report.status == "your-move"
    audit.check_rulings(holds(asker.reply("audit").log))


def test_a_restore_gives_the_same_undo(new_post, post, alice, bob):
    begin(alice, bob)
    second = play(alice, bob, until_turn=2)
    (bob if second is alice else alice).reply("undo")
    second.reply("allow undo")
    restored = new_post("restored")
    for raw, arrived in post.received:
        restored.deliver(raw, arrived)
    assert "taken back" in alice.last
    assert [mail.raw for mail in restored.boxes[alice.address]] == [mail.raw for mail in alice.box]
