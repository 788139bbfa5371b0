"""The referee in someone's own mailbox, disputes that end, renewed marks, and a wrong system date."""

import re
from datetime import timedelta

import pytest

from referee.desk import Desk, HostConfig
from referee.desk.games.stored_game import Dispute, StoredGame
from referee.desk.recovery import review
from referee.mail.parse.read import read_envelope
from referee.store import downtime, key_values
from tests.audit.real import check
from tests.desk.post import REFEREE, TERMS, begin, mover, play
from tests.games import swept

HOST = "host@club.test"
YEARS = timedelta(days=3 * 365)


def reconfigure(post, **config):
    post.desk = Desk(HostConfig(REFEREE, limited=False, **config), post.database.keys)


def test_the_owner_of_the_mailbox_plays_only_solo(new_post):
    post = new_post(login="alice@players.test")
    alice, bob = post.player("alice"), post.player("bob")
    assert alice.ask(f"challenge solo {TERMS}").status == "your-move"
    for line in (
        f"challenge {bob.address} {TERMS}",
        f"challenge {bob.address} campaign moscow german vs russian",
        f"seek {TERMS}",
        "ladder join",
        f"seal to {bob.address} for plans:\nnorth\nend seal",
    ):
        assert alice.ask(line).status == "refused" and "a second address" in alice.last
    assert not bob.box
    assert "only solo" in bob.ask(f"challenge alice+games@players.test {TERMS}")
    bob.ask(f"seek {TERMS}")
    assert "only solo" in alice.ask("seek take Bob")


@pytest.mark.parametrize(
    ("address", "login", "owner", "other"),
    [
        ("ann+referee@a.test", "", "ann@a.test", "anne@a.test"),
        ("ann.lee+referee@gmail.com", "", "annlee@googlemail.com", "ann.lee@a.test"),
        ("games@a.test", "ann", "ann+x@a.test", "a.nn@a.test"),
    ],
)
def test_whose_the_mailbox_is(address, login, owner, other):
    config = HostConfig(address, login=login)
    assert config.owns_mailbox(owner) and not config.owns_mailbox(other) and not config.owns_mailbox("")


def test_his_games_go_on_and_his_opponent_is_told_once(post, game):
    owner, other = game
    for login in owner.address, owner.address.upper():
        reconfigure(post, login=login)
        post.wait(minutes=1)
    assert ["can see your reports" in mail for mail in other.box].count(True) == 1
    assert not any("can see your reports" in mail for mail in owner.box)
    assert owner.reply("pass").status == "waiting" and other.last.status == "your-move"


def test_a_report_that_he_forwards_is_not_played(post, game):
    owner, other = game
    reconfigure(post, login=owner.address)
    report, heard = owner.report, len(other.box)
    thread = {"In_Reply_To": report["Message-ID"]}
    for subject, to in (
        (f"Fwd: {report['Subject']}", "friend@players.test"),
        (f"WG: {report['Subject']}", owner.address),
        (f"Re: {report['Subject']}", "friend@players.test"),
        ("what would you do?", owner.address),
    ):
        assert owner.write("pass", subject, to, **thread) is None
        assert not post.desk.has_token(read_envelope(post.received[-1][0]))  # so the daemon leaves it in his inbox
    friend = post.player("friend")
    assert friend.write("pass", f"Re: Fwd: {report['Subject']}", owner.address) is None
    assert owner.last is report and len(other.box) == heard
    assert owner.write("pass", f"Re: {report['Subject']}", owner.address).status == "waiting"


@pytest.mark.parametrize("host", swept(["", HOST]))
def test_a_dispute_lapses_and_cannot_be_opened_again(new_post, host):
    post = new_post(host=host)
    alice, bob = post.player("alice"), post.player("bob")
    begin(alice, bob)
    loser = play(alice, bob, until_turn=1)
    other = bob if loser is alice else alice
    assert "If nothing is settled by 9 Mar" in loser.reply("dispute turn 1: no")
    assert ("host can rule" in other.last) == bool(host)
    post.wait(days=6)
    assert loser.reply("pass").status == "refused"
    post.wait(days=1)
    assert "not settled in time" in loser.last and "not settled in time" in other.last
    assert "no more disputes" in loser.reply("dispute turn 0: no")
    post.wait(days=9)
    assert other.reply("claim").status == "finished" and check(other.last.log).proved


def test_his_disputes_share_seven_days_and_are_counted(post, game):
    first, second = game
    play(first, second, until_turn=3)
    for turn, days in (0, 2), (1, 1), (2, 0):
        assert f"by {9 if turn == 0 else post.now.day + 7 - (2 if turn == 1 else 3)} Mar" in first.reply(
            f"dispute turn {turn}: no"
        )
        post.wait(days=days)
        first.reply("go on")
        second.reply("go on")
    assert "no more disputes" in first.reply("dispute turn 3: no")
    assert "disputes turn 3" in second.reply("dispute turn 3: no")


def test_a_dispute_that_the_first_release_left_open_gets_a_deadline(post, game):
    first, second = game
    first.reply("dispute turn 1: no")
    with post.database.transaction() as tx, post.desk.on_behalf(tx, "as it was stored", post.now) as context:
        StoredGame.find(context, first.last.game).state.dispute = Dispute(turn=1)
        key_values.drop(tx.session, review.REVIEWED)
    post.wait(days=100)
    assert "still in dispute" in second.last and first.reply("pass").status == "refused"
    post.wait(days=7)
    assert first.reply("pass").status == "waiting"


@pytest.mark.parametrize("outcome", ["go on", "void", "award"])
def test_a_host_cannot_rule_on_his_own_game(post, game, outcome):
    host, other = game
    reconfigure(post, host=host.address)
    assert "host can rule" not in other.reply("dispute turn 1: no")
    assert not any("referee ruling" in mail for mail in host.box)
    with post.database.transaction() as tx:
        assert "cannot rule on it" in post.desk.rule(tx, host.last.game, outcome, host.address, "", post.now)
    assert host.reply("pass").status == "refused"


def test_a_personal_mark_can_be_renewed(alice, bob):
    roll = f"roll 2d6 to {bob.address} for luck"
    leaked = alice.ask(roll)
    assert "new mark" in alice.reply(roll, leaked, Cc=bob.address)
    renewed = alice.reply("new mark", leaked)
    heard = len(bob.box)
    assert "You have a new mark" in renewed and alice.reply(roll, leaked).status == "confirm"
    assert alice.reply("new mark", leaked).status == "confirm" and len(bob.box) == heard
    assert alice.reply(roll, renewed).status == "info" and len(bob.box) == heard + 1
    assert bob.reply("games", bob.box[0]).status == "info"


def test_a_challenge_does_not_tell_whose_address_it_is(post, alice):
    bob = post.player("x123")
    bob.ask("name Robert Ray\nladder join")
    alice.ask("ladder join")
    bob.ask(f"seek {TERMS}")
    for line in "ladder challenge %s", "challenge %s on the ladder", "seek take %s", "record of %s":
        answers = {alice.ask(line % address).text for address in (bob.address, "nobody@players.test")}
        assert len(answers) == 1 and "does not tell whose" in alice.last
    before = len(alice.box)
    for terms in TERMS, "campaign moscow german vs russian":
        sent = alice.ask(f"challenge {bob.address} {terms}")
        for line in "status", "say hello", "audit", "games":
            alice.reply(line, sent)
        bob.reply("decline")
    assert not any(b"Robert" in mail.raw or "Robert" in f"{mail.text}{mail.files}" for mail in alice.box[before:])
    begin(alice, bob)
    assert any("Robert Ray has accepted" in mail for mail in alice.box[before:]) or "Robert" in alice.reply("status")


def run_for(post, time, jump=timedelta()):
    """The daemon starts with its date moved by `jump`, and is in touch with the mailbox from then on."""
    post.now += jump
    with post.database.transaction() as tx:
        downtime.note_date(tx.session, post.now)
        downtime.note_in_touch(tx.session, post.now)
    post.wait()
    with post.database.transaction() as tx:
        key_values.put(tx.session, downtime.IN_TOUCH, post.now + time + timedelta(minutes=1))
    post.wait(seconds=time.total_seconds())


@pytest.mark.parametrize("error", swept([YEARS, -YEARS]))
@pytest.mark.parametrize("moves", [False, True])
def test_a_wrong_date_neither_freezes_a_clock_nor_forfeits_a_game(post, game, error, moves):
    late, other = game
    run_for(post, timedelta(days=1))
    run_for(post, timedelta(hours=1), error)
    if moves:
        late.reply("pass")
        late, other = other, late
    assert other.reply("claim").status == "refused"
    run_for(post, timedelta(hours=1), -error)
    assert other.reply("claim").status == "refused" and mover(late, other) is late
    run_for(post, timedelta(days=3))
    assert "A reminder" in late.last and other.reply("claim").status == "refused"
    run_for(post, timedelta(days=6))
    assert other.reply("claim").status == "finished" and check(other.last.log).proved


@pytest.mark.parametrize("error", [YEARS, -YEARS])
def test_a_wrong_date_ends_no_challenge_or_dispute_and_opens_no_envelope(post, game, error):
    first, second = game
    carl, dora = post.player("carl"), post.player("dora")
    first.reply("dispute turn 1: no")
    carl.ask(f"seal to {dora.address} for plans, open in 9 days:\nnorth\nend seal")
    assert carl.ask(f"challenge {dora.address} {TERMS}").status == "waiting"
    run_for(post, timedelta(hours=1))
    heard = [len(each.box) for each in (second, carl, dora)]
    run_for(post, timedelta(hours=1), error)
    run_for(post, timedelta(days=6), -error)
    assert [len(each.box) for each in (second, carl, dora)] == heard
    run_for(post, timedelta(days=4))
    assert "not settled in time" in second.last and any("has lapsed" in mail for mail in carl.box)
    assert "north" in dora.last


@pytest.mark.parametrize("error", [YEARS, timedelta(days=30)])
def test_no_mail_opens_an_envelope_while_the_date_is_in_doubt(post, alice, bob, error):
    alice.ask(f"seal to {bob.address} for plans, open in 9 days:\nnorth\nend seal")
    bob.ask("games")
    run_for(post, timedelta(hours=1))
    post.now += error  # the first mail is handled before the gap is noted
    bob.ask("open envelope")
    run_for(post, timedelta(hours=1))
    name = re.search(r"seal in (\w+)", next(mail.text for mail in bob.box if "seal in " in mail))[1]
    assert "still sealed" in bob.ask(f"seal in {name}:\nsouth\nend seal")
    assert not any("north" in mail for mail in bob.box)


def test_an_envelope_sealed_under_a_past_date_keeps_its_days(post, alice, bob):
    run_for(post, timedelta(hours=1))
    run_for(post, timedelta(hours=1), -YEARS)
    alice.ask(f"seal to {bob.address} for plans, open in 9 days:\nnorth\nend seal")
    run_for(post, timedelta(days=8), YEARS)
    assert not any("north" in mail for mail in bob.box)
    run_for(post, timedelta(days=2))
    assert "north" in bob.last


@pytest.mark.parametrize("line", ["A: fire at B", "resign"])
def test_a_campaign_whose_last_seed_comes_in_a_refused_mail(alice, bob, line):
    alice.ask(f"challenge {bob.address} campaign moscow german vs russian")
    bob.reply("accept")
    assert 'waits for you to reply "ok"' in alice.reply(line) and alice.last.status == "refused"
    assert alice.reply("ok").status in ("your-move", "waiting")
