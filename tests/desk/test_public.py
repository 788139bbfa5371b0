"""An address that anyone can write to."""

import pytest
from typer.testing import CliRunner

from referee import audit
from referee.cli import app
from referee.desk.intake import rate_limits
from tests.desk.post import REFEREE, TERMS, begin, play


def sent(post):
    return sum(map(len, post.boxes.values()))


def host(post, *words):
    result = CliRunner().invoke(app, [*words, "--state", str(post.state)], env={"REFEREE_ADDRESS": REFEREE})
    assert result.exit_code == 0, result.output
    return result.output


def bounce(post, message_id):
    post.deliver(
        f"From: MAILER-DAEMON@players.test\nTo: {REFEREE}\nSubject: Undeliverable: Up Front\n\n"
        f"550 5.1.1 user unknown\n\nMessage-ID: {message_id}\n".encode()
    )


def test_automatic_mail_is_neither_obeyed_nor_answered(post, game):
    count = sent(post)
    game[0].reply("pass", Auto_Submitted="auto-replied")
    post.player("list").write("help", Precedence="list")
    assert sent(post) == count


@pytest.mark.parametrize(("text", "most"), [("I am away, ticket 100{}", 7), ("Away for {} days", 22), ("help", 32)])
def test_a_responder_falls_silent(alice, text, most):
    alice.write("hello")
    while alice.reply(text.format(len(alice.box)), quote=False):
        assert len(alice.box) <= most
    assert "talking to a machine" in alice.last
    assert alice.reply(f"challenge solo {TERMS}").status == "your-move"


@pytest.mark.parametrize(("text", "keep"), [("I am away", ["subject"]), ("help", ["subject"]), ("I am away", [])])
def test_a_responder_that_changes_its_address_falls_silent(post, text, keep):
    answer = post.player("robot").write("hello")
    while answer := post.player(f"robot{sent(post)}").reply(text, answer, keep):
        assert sent(post) <= rate_limits.DOUBTFUL.most


def test_a_forger_gets_few_confirmations_sent(new_post):
    post = new_post(limited=True)
    for number in range(6):
        post.player("victim").write(f"help\nsay buy pills {number}")
    assert sent(post) == 3 and not any("pills" in mail for mail in post.player("victim").box)
    for number in range(110):
        post.player(f"victim{number}").write("help")
    assert sent(post) == 100
    post.wait(days=1, hours=1)
    assert post.player("victim").write("help").status == "confirm"


def test_a_forger_cannot_use_up_a_players_answers(new_post):
    post = new_post(limited=True)
    alice = post.player("alice")
    alice.ask(f"challenge solo {TERMS}")
    assert sum(bool(alice.write("games")) for _ in range(40)) == 10
    assert alice.reply("status").status == "info"


def test_invitations_are_capped(new_post):
    post = new_post(limited=True)
    alice = post.player("alice")
    alice.ask("help")
    answers = [alice.reply(f"challenge p{number}@players.test {TERMS}", alice.box[1]) for number in range(11)]
    assert [mail.status for mail in answers] == ["waiting"] * 10 + ["refused"]
    answers = [post.player(f"q{number}").ask(f"challenge bob@players.test {TERMS}") for number in range(6)]
    assert [mail.status for mail in answers] == ["waiting"] * 5 + ["refused"]


def test_a_players_rate(new_post, monkeypatch):
    monkeypatch.setattr(rate_limits, "RATE", rate_limits.Limit("rate", 3, rate_limits.RATE.period))
    post = new_post(limited=True)
    alice = post.player("alice")
    alice.ask("games")
    answers = [alice.reply("games") for _ in range(6)]
    assert [mail and mail.status for mail in answers] == ["info"] * 2 + ["refused"] * 3 + [None]
    post.wait(hours=1)
    assert alice.reply("games").status == "info"


def test_stop_and_start(alice, bob):
    assert bob.write("", "STOP").status == "info"
    assert alice.ask(f"challenge {bob.address} {TERMS}").status == "refused"
    assert bob.write("help") is None and bob.write("stop") is None
    assert "can be invited" in bob.ask("start")
    alice.reply(f"challenge {bob.address} {TERMS}")
    assert bob.last.status == "invited"


def test_stop_holds_for_a_forged_tag_of_his_address(post, bob):
    assert post.player("bob+1").write("help").status == "confirm"
    bob.write("stop")
    assert post.player("bob+2").write(f"challenge solo {TERMS}") is None


def test_stop_in_reply_to_a_confirmation_drops_the_request(alice, bob):
    alice.write(f"challenge {bob.address} {TERMS}")
    assert "no more invitations" in alice.reply("stop") and not bob.box


def test_a_bounce_pauses_him_until_he_writes(post, game):
    first, second = game
    count = sent(post)
    bounce(post, "<made-up@club.test>")
    assert sent(post) == count
    bounce(post, first.report["Message-ID"])
    assert "bouncing" in second.last
    post.wait(days=20)
    assert "still has 9 days" in second.reply("claim")
    first.reply("games")
    assert "has written again" in second.last and "YOUR HAND" in first.box[-2]
    post.wait(days=10)
    assert second.reply("claim").status == "finished"


def test_an_undeliverable_invitation_is_called_off(post, alice, bob):
    alice.ask(f"challenge {bob.address} {TERMS}")
    with post.database.transaction() as tx:
        post.desk.undeliverable(tx, "", bob.address, post.now)
    post.send()
    assert "could not be delivered" in alice.last and "no games" in alice.reply("games")


def test_members_only(new_post):
    post = new_post(members_only=True)
    alice, bob = post.player("alice"), post.player("bob")
    assert "members only" in alice.write(f"challenge solo {TERMS}")
    host(post, "member", "Alice@players.test")
    assert "is not one" in alice.ask(f"challenge {bob.address} {TERMS}")
    host(post, "member", bob.address)
    assert alice.ask(f"challenge {bob.address} {TERMS}").status == "waiting"


def test_the_sender_check(new_post):
    post = new_post(authentic=lambda raw, *_: b"X-Forged" not in raw)
    alice = post.player("alice")
    assert alice.write("help", X_Forged="1") is None
    alice.ask("help")
    assert alice.write(f"challenge solo {TERMS}").status == "your-move"
    assert alice.reply("auto", X_Forged="1").status == "refused" and alice.reply("auto").status == "your-move"


def test_the_hosts_lists_and_blocking(post, game):
    first, _ = game
    listed = host(post, "games")
    assert first.report.game in listed and f"turn 1, waiting for {first.address}" in listed and "#" not in listed
    host(post, "block", first.address)
    post.send()
    assert "blocked your address" in first.last and first.reply("pass") is None and "blocked" in host(post, "players")
    host(post, "unblock", first.address)
    assert first.reply("pass").status == "waiting"


def test_forgetting(post, alice, bob):
    begin(alice, bob)
    play(alice, bob, until_turn=2)
    post.sending = False
    alice.reply("status")
    count = len(alice.box)
    assert "Games erased: 1" in host(post, "forget", alice.address, "--yes")
    post.sending = True
    post.send()
    assert bob.last.status == "finished" and audit.verify(bob.last.log).head.over
    with post.database.engine.connect() as connection:
        assert "alice" not in "".join(connection.connection.driver_connection.iterdump()).lower()
    assert len(alice.box) == count and alice.reply("status").status == "confirm"
