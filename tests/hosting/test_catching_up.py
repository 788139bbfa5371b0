"""What a restored desk makes of the mail since its backup, with days passing as the test pleases."""

from contextlib import closing
from datetime import timedelta

import pytest

from referee import audit
from referee.desk.recovery import memos
from referee.mail.parse.read import read_envelope
from referee.store import downtime, games, key_values, people
from referee.store.backup import back_up, restore
from tests.desk.post import REFEREE, START, TERMS, Post, begin, play


class Mailbox(Post):
    """Mail that the referee sends itself comes back to it."""

    def send(self):
        super().send()
        if self.boxes[REFEREE]:
            self.deliver(self.boxes[REFEREE].pop(0).raw)

    def command(self, name, *words):
        with self.database.transaction() as tx:
            result = getattr(self.desk, name)(tx, *words, self.now)
        self.send()
        return result

    def in_touch(self, **time):
        """Time passes with no outage."""
        with self.database.transaction() as tx:
            key_values.put(tx.session, downtime.IN_TOUCH, self.now + timedelta(**time))
        self.wait(**time)

    def back_up(self):
        self.in_touch()
        back_up(self.database, self.state, [], self.state / "backup.zip")
        self.before = len(self.received)

    def restored(self):
        restore(self.state / "backup.zip", self.state / "restored", None)
        with closing(Mailbox(self.state / "restored")) as new:
            for raw, arrived in self.received[self.before :]:
                new.deliver(raw, arrived)
        return new

    def phases(self):
        with self.database.reading() as session:
            return games.count_by_phase(session)


@pytest.fixture
def post(tmp_path):
    with closing(Mailbox(tmp_path / "state")) as post:
        yield post


@pytest.fixture
def game(post):
    """Whoever is to move, and the other."""
    players = [post.player("alice"), post.player("bob")]
    begin(*players)
    first = play(*players, until_turn=1)
    post.back_up()
    return first, players[1 - players.index(first)]


def test_a_game_won_on_time_stays_won_under_the_same_signed_head(post, game):
    other, late = game
    other.reply("pass")
    post.in_touch(days=10)
    assert other.reply("claim").status == "finished"
    new = post.restored()
    assert new.phases() == {games.OVER: 1}
    assert new.boxes[late.address][-1].files == late.last.files
    assert audit.verify(late.last.files[f"{late.last.game}.audit.json"]).head.over


def test_a_claim_that_was_refused_is_refused_again(post, game):
    post.wait(days=10)  # the referee was down
    assert game[1].reply("claim").status == "refused"
    assert post.restored().phases() == {games.PLAYING: 1}


def test_a_challenge_that_could_not_be_delivered_stays_closed(post, game):
    game[0].ask(f"challenge gone@players.test {TERMS}")
    post.command("undeliverable", "", "gone@players.test")
    assert post.restored().phases() == post.phases() == {games.PLAYING: 1, games.OVER: 1}


def test_the_hosts_commands_are_repeated_in_their_place(post, game):
    mover, other = game
    post.command("set_standing", "admit", other.address)
    post.command("set_standing", "block", mover.address)
    assert mover.reply("auto") is None
    post.command("set_standing", "unblock", mover.address)
    report = mover.reply("pass")
    new = post.restored()
    assert [mail.raw for mail in new.boxes[mover.address]] == [report.raw]
    with new.database.reading() as session:
        assert people.look_up(session, other.address).member


def test_whoever_was_forgotten_stays_forgotten(post, game):
    post.command("forget", game[0].address)
    new = post.restored()
    with new.database.reading() as session:
        assert [person.address for person in people.everyone(session)] == [game[1].address]
    assert new.phases() == {} and new.boxes[game[1].address][-1].files == game[1].last.files


def test_a_memo_is_obeyed_only_unaltered_and_by_a_store_that_has_not_had_it(post, game):
    mover, other = game
    for deed in "block", "unblock":
        post.command("set_standing", deed, mover.address)
    memo = read_envelope(post.received[-2][0])
    assert memos.read(memo, post.database.keys).action == "block"
    other.write("", memo.subject)
    other.write("", memo.subject.replace(mover.address, other.address))
    assert mover.reply("pass").status == "waiting" and other.reply("auto")


def test_after_lost_mail_no_card_is_drawn_until_the_host_has_ruled(post, game):
    mover, other = game
    mover.ask(f"challenge carl@players.test {TERMS}")
    name, report = other.report.game, next(mail for mail in reversed(mover.box) if mail.status == "your-move")
    assert not post.command("resume", name)
    post.command("mail_lost", START)
    post.wait(days=20)
    assert audit.find_heads(other.last.text) == audit.find_heads(report.text)
    assert mover.reply("auto", report).status == other.reply("claim").status == "refused"
    assert post.phases() == {games.PLAYING: 1, games.OVER: 1}
    assert post.command("resume", name) and "The pause is over" in other.last
    assert mover.reply("pass", report).status == "waiting"


def test_players_can_end_a_game_that_is_in_doubt(post, game):
    post.command("mail_lost", START)
    for player in game:
        player.reply("offer draw")
    assert [player.last.status for player in game] == ["finished"] * 2
