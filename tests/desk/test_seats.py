"""Games of more than two seats by mail: the challenge, private talk, allies and leaving."""

import pytest

from referee.rules.model.terms import MOST_SIDES
from referee.rules.variants.common.radio_contact import OverToAlly
from tests.desk.post import mover, play
from tests.desk.test_promises import bare, peek
from tests.desk.test_scenarios import result, verified

NAMES = "alice", "bob", "carol", "dave", "erin", "fay", "gus", "hal"
FOUR = "scenario derby german vs american vs russian vs british"
CHIPS = "scenario chips german vs gurkha vs british"


def seat(post, count, terms):
    first, *others = players = [post.player(name) for name in NAMES[:count]]
    first.ask(f"challenge {' '.join(each.address for each in others)} {terms}")
    for player in others:
        player.reply("accept", player.last)
    return players


def test_the_nations_of_a_derby_are_drawn_for_as_many_as_are_named(post):
    players = seat(post, 5, "scenario Demo Derby")
    assert "Players: Alice, you, carol, dave, erin" in players[1].box[0]
    assert "When deck 5 runs out" in players[1].box[0]
    players[0].reply("draw")
    assert "The deck is cut for the order of play" in mover(*players).report
    game = peek(players[0])[0].play.match.table.game
    assert len({side.nation for side in game.sides}) == 5


@pytest.mark.parametrize(
    ("count", "terms", "said"),
    [
        (2, "scenario derby", "Name 2 opponents"),
        (MOST_SIDES + 1, "scenario derby", "3 to 7 different nations"),
        (3, "scenario derby for 5", "Name 4 opponents"),
        (3, "scenario derby german vs german vs french", "3 different nations"),
        (3, "scenario derby for four german vs american vs french", "a game for 4 needs as many nations"),
    ],
)
def test_a_challenge_with_the_wrong_number_is_refused(post, alice, count, terms, said):
    whom = " ".join(post.player(name).address for name in NAMES[1:count])
    assert said in alice.ask(f"challenge {whom} {terms}")


def test_private_talk_reaches_only_those_named_and_leaves_no_trace(post):
    alice, bob, carol, dave = seat(post, 4, FOUR)
    alice.reply("deploy")
    entries, untold = peek(alice)[0].log.tip.count, len(dave.box)
    answer = alice.reply("say to Bob and the Russians: leave me alone, and I will leave you\ntell bob: not really")
    assert "Passed on only to Bob and Carol" in answer
    assert ["not really" in mail for mail in bob.box[-2:]] == [False, True]
    assert 'Alice says: "leave me alone' in carol.last
    assert (peek(alice)[0].log.tip.count, len(dave.box)) == (entries, untold)
    for line, said in ("say to Bob I hold no Fire card", "put a colon"), ("say to Zed: hello", "Bob, Carol, Dave"):
        assert said in alice.reply(line)
    assert len(dave.box) == untold
    alice.reply("say to be honest, good luck")
    assert "good luck" in dave.last


@pytest.mark.slow
def test_the_others_play_on_when_two_leave_and_the_game_is_a_deck_shorter(post):
    alice, _, carol, dave = players = seat(post, 4, FOUR)
    assert play(*players, until_turn=1, orders=lambda player: "auto") is alice
    assert "A distant enemy's men are given by Morale" in alice.report
    assert "Order of play: you, Bob, Carol, Dave." in alice.report
    alice.reply("resign")
    post.wait(days=10)
    assert "Bob is out of the game" in [dave.reply("claim"), carol.box[-2]][1]
    assert "of 3:" in carol.report
    carol.reply("resign")
    assert result(verified(*players))["winners"] == [3]


def test_allies_talk_only_in_radio_contact_and_win_together(post):
    alice, bob, carol = players = seat(post, 3, CHIPS)
    assert play(*players, until_turn=1) is bob
    assert "Carol (British, your ally)" in bob.report
    untold = len(carol.box)
    assert "Not passed on to Carol" in bob.reply("say I hold two Fire cards")
    assert "two Fire cards" in alice.last
    assert "only while they are in radio contact" in bob.reply("share hand")
    assert "only to an ally" in alice.reply("share hand")
    assert len(carol.box) == untold
    alice.reply("resign")
    verdict = verified(*players)
    assert result(verdict)["winners"] == [1, 2]
    assert b"two Fire cards" not in carol.report.log


def test_allies_in_contact_share_a_hand(post, monkeypatch):
    alice, bob, carol = players = seat(post, 3, CHIPS)
    play(*players, until_turn=1)
    monkeypatch.setattr("referee.desk.upfront.match_play.out_of_contact", lambda game, seat: ())
    untold = len(alice.box)
    bob.reply("share hand")
    hand = peek(bob)[0].play.match.table.game.sides[1].hand
    assert hand
    assert all(f"#{card}" in carol.last for card in hand)
    assert len(alice.box) == untold


def test_allies_in_contact_mix_their_actions_in_one_turn(post, monkeypatch):
    alice, bob, carol = players = seat(post, 3, CHIPS)
    play(*players, until_turn=1)
    monkeypatch.setattr(OverToAlly, "check", lambda *_: None)  # as in contact; the cases test when it is allowed
    bob.reply("over to ally")
    assert mover(*players) is carol
    assert "broke off" in carol.report
    carol.reply("over to ally")
    assert mover(*players) is bob
    bob.reply("auto")
    assert mover(*players) is carol
    carol.reply("auto")
    assert mover(*players) is alice
    alice.reply("resign")
    assert [event.facts["seat"] for event in verified(*players).events if event.kind == "turn"] == [1, 0]


@pytest.mark.slow
def test_an_ally_who_resigns_leaves_the_other_to_fight_on_and_shares_no_win(post):
    alice, bob, carol = players = seat(post, 3, CHIPS)
    play(*players, until_turn=1)
    bob.reply("resign")
    assert mover(*players) is carol
    alice.reply("resign")
    assert result(verified(*players))["winners"] == [2]


@pytest.mark.slow
def test_what_two_say_in_private_changes_no_mail_of_a_third(new_post):
    def run(name, words):
        players = seat(new_post(name), 4, FOUR)
        play(*players, until_turn=2)
        players[0].reply(f"say to Bob: {words}")
        play(*players, until_turn=5)
        return [bare(mail) for mail in players[3].box]

    assert run("one", "let us both shoot at Dave") == run("two", "truce?")
