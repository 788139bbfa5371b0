"""Mail that comes late, and mail from another spelling of a player's address."""

import re

import pytest

from referee.desk import mailer
from tests.desk.post import TERMS, Player


def test_a_reply_to_talk_counts_for_the_turn_that_follows_it_and_no_later(game):
    first, second = game
    first.reply("pass\nsay Your go")
    talk = second.box[-2]
    assert second.reply("auto", talk).status == "waiting"
    first.reply("auto")
    assert "current report" in second.reply("auto", talk)
    assert "current report" in second.reply("whatever you think best", talk)


def unnumbered(make):
    return lambda context, token, report=0: make(context, token)


def test_a_mail_of_the_first_release_has_no_number_and_still_ages(game, monkeypatch):
    first, second = game
    with monkeypatch.context() as patch:
        patch.setattr(mailer, "message_id", unnumbered(mailer.message_id))
        patch.setattr(mailer, "reply_address", unnumbered(mailer.reply_address))
        notes = [first.reply("status") for _ in range(3)]
    assert all(re.search(r"-0\.", note["Message-ID"]) for note in notes)
    assert first.reply("check\npass", notes[2]).status == "info"
    assert first.reply("pass", notes[0]).status == "waiting"
    second.reply("auto")
    for note in notes:
        assert "an earlier turn" in first.reply("auto", note)


def test_with_only_the_subject_left_his_own_clock_shows_that_a_mail_is_late(post, game):
    first, second = game
    delayed = first.draft("auto", first.report["Subject"])
    delayed.replace_header("Message-ID", "<delayed@players.test>")
    post.wait(hours=1)
    first.reply("pass", keep=["subject"])
    second.reply("auto")
    post.deliver(delayed.as_bytes())
    assert first.last.status == "refused"
    assert first.reply("auto", keep=["subject"]).status == "waiting"


@pytest.fixture
def invited(post, alice, bob):
    """Bob under another spelling, who has answered the invitation that Bob got."""
    alice.ask(f"challenge {bob.address} {TERMS}")
    other = Player(post, "Bob", "b.ob+home@players.test")
    assert other.reply("accept", bob.last) is None
    assert bob.last.status == "confirm" and other.address in bob.last
    return other


def test_only_the_confirmations_own_token_makes_a_link(post, alice, bob, invited):
    invitation, asked = bob.box
    count = len(alice.box)
    for mail in invitation, invitation:
        invited.reply("yes", mail)
    Player(post, "Bob", "bob+third@players.test").reply("yes", asked)
    assert len(alice.box) == count and not invited.box
    invited.reply("yes", asked)
    assert alice.last.status == "your-move" and bob.last.status == "waiting" and not invited.box


def test_a_no_makes_no_link(alice, bob, invited):
    assert "new mark" in bob.reply("no", bob.last)
    invited.reply("accept", bob.box[0])
    assert bob.last.status == "confirm" and alice.last.status == "waiting"


def test_a_link_needs_the_seats_token_and_goes_when_he_is_forgotten(post, alice, bob, invited):
    bob.reply("yes", bob.last)
    assert alice.last.status == "your-move"
    assert invited.write("games").status == "confirm"
    with post.database.transaction() as tx:
        post.desk.forget(tx, bob.address, post.now)
    alice.ask(f"challenge {bob.address} {TERMS}")
    invited.reply("accept", bob.last)
    assert bob.last.status == "confirm"


def test_the_opponent_is_never_another_spelling(post):
    one, two = Player(post, "One", "al+1@players.test"), Player(post, "Two", "al+2@players.test")
    one.ask(f"challenge {two.address} {TERMS}")
    assert one.reply("accept", two.last).status == "refused"


def test_an_address_with_other_letters(post, alice):
    alice.ask(f"challenge Bob@Müller.test {TERMS}")
    bob = Player(post, "Bob", "bob@xn--mller-kva.test")
    raw = bob.draft("accept", to=bob.last["Reply-To"]).as_bytes()
    post.deliver(raw.replace(b"xn--mller-kva", "müller".encode()))
    assert alice.last.status == "your-move"
    assert "letters a to z" in alice.ask("roll 2d6 to jörg@players.test")
