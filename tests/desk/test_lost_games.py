"""What the desk does after a restore that is not exact."""

import pytest

from referee import audit
from referee.mail.parse.read import read_letter
from referee.store import games
from referee.store.backup import back_up, restore
from tests.desk.post import REFEREE, START, TERMS, Post, begin, play


@pytest.fixture
def restore_later(post, tmp_path):
    """Takes a backup. What that returns restores it, with all later mail lost, and moves the players over."""

    def take():
        back_up(post.database, post.state, [], tmp_path / "backup.zip")
        before = len(post.received)

        def restored(*players, suspects=()):
            restore(tmp_path / "backup.zip", tmp_path / "restored", None)
            new = Post(tmp_path / "restored")
            opened.append(new)
            new.now, new.received, new.boxes = post.now, post.received, post.boxes
            for player in players:
                player.post = new
            letters = [read_letter(raw) for raw, _ in post.received[before:]]
            with new.database.transaction() as tx:
                found = new.desk.mail_lost(tx, START, new.now, letters, suspects)
            new.send()
            return new, *found

        return restored

    opened = []
    yield take
    for each in opened:
        each.close()


def resume(post, name):
    with post.database.transaction() as tx:
        done = post.desk.resume(tx, name, post.now)
    post.send()
    return done


def signed(*players):
    return {(head.count, head.hash) for each in players for mail in each.box for head in audit.find_heads(mail.text)}


def test_only_the_game_that_went_on_is_paused_and_nothing_more_is_signed(post, game, restore_later):
    mover, other = game
    idle = post.player("carl"), post.player("dora")
    begin(*idle)
    restored, old_report = restore_later(), mover.report
    play(mover, other, until_turn=int(old_report["X-Referee-Turn"]) + 2)
    heads, idle_mail = signed(*game), len(idle[0].box)
    new, paused, lost = restored(*game, *idle)
    assert (paused, lost) == ([old_report.game], []) and len(idle[0].box) == idle_mail
    assert all("This game is paused" in player.last for player in game)
    new.wait(days=20)
    for line in "auto", "claim", "dispute turn 1: lost":
        assert mover.reply(line, old_report).status == "refused"
    mover.reply("say What now?", old_report)
    assert "What now?" in other.last
    mover.reply("audit", old_report)
    assert signed(*game) <= heads
    assert play(*idle, until_turn=2)


def test_the_host_resumes_a_game_that_did_not_go_on(post, game, restore_later):
    mover, other = game
    restored, report = restore_later(), mover.report
    assert not resume(post, report.game)
    other.reply("status")
    new, paused, _ = restored(*game)
    assert audit.find_heads(other.last.text) == audit.find_heads(report.text)
    assert resume(new, *paused) and "The pause is over" in other.last
    assert mover.reply("auto", report).status in ("waiting", "your-move")


def test_players_can_end_a_paused_game(game, restore_later):
    restore_later()(*game, suspects=None)
    for player in game:
        player.reply("offer draw")
    assert [player.last.status for player in game] == ["finished"] * 2
    assert audit.verify(game[0].last.log).head.over


def test_the_players_of_a_game_newer_than_the_backup_are_told(post, alice, bob, restore_later):
    restored, carl = restore_later(), post.player("carl")
    begin(alice, bob)
    name = bob.report.game
    alice.ask(f"challenge {carl.address} {TERMS}")
    _, paused, lost = restored(alice, bob, carl)
    assert (paused, lost) == ([], [name])
    assert f"cannot go on: {name}" in bob.last and "has to be sent again" in alice.last
    assert "no longer has this game" in carl.reply("accept")


def test_a_challenge_that_was_accepted_since_is_dropped_unsigned(post, alice, bob, restore_later):
    alice.ask(f"challenge {bob.address} {TERMS}")
    restored = restore_later()
    bob.reply("accept")
    heads = signed(alice, bob)
    new, _, lost = restored(alice, bob)
    assert lost == [bob.report.game] and all("This challenge is closed" in each.last for each in (alice, bob))
    assert "no longer has this game" in bob.reply("audit") and signed(alice, bob) == heads
    with new.database.reading() as session:
        assert games.count_by_phase(session) == {}


def test_the_automatic_player_waits_in_a_paused_game(post, game, restore_later):
    mover, _ = game
    post.running_jobs = False
    mover.reply("auto")
    (job,) = post.jobs()
    new, paused, _ = restore_later()(*game, suspects=[job.game])
    assert paused == [job.game] and "This game is paused" in mover.last
    before = signed(*game)
    assert resume(new, job.game) and signed(*game) > before


def test_a_memo_of_the_first_release_is_neither_obeyed_nor_answered(post, game):
    mover, _ = game
    text = f"{START.isoformat()} block {mover.address}"
    subject = f"Referee memo 1: {text} {post.database.keys.derive('memo', text).hex()[:32]}"
    memo = mover.draft("", subject, X_Referee_Status="info")
    memo.replace_header("From", REFEREE)
    post.deliver(memo.as_bytes())
    assert not post.boxes[REFEREE] and mover.reply("auto")
