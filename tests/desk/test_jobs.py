"""The automatic player's turn as a queued job: what a kill, a delay or a fault does to it, and which mail waits."""

from datetime import timedelta

import pytest

from referee import audit
from referee.daemon import handling_order
from referee.desk.games.stored_game import StoredGame
from referee.players.player_list import PLAYERS
from referee.store import inbox, job_queue
from referee.store.database import LOBBY
from tests.desk.post import START, TERMS, begin, mover, play


@pytest.fixture(autouse=True)
def quick_player(monkeypatch):
    monkeypatch.setitem(PLAYERS, "auto", PLAYERS["random"])


def solo(post):
    alice = post.player("alice")
    alice.ask(f"challenge solo {TERMS}")
    play(alice, until_turn=2)
    return alice


def leave_queued(player, text="auto", mail=None):
    """Deliver a mail, and run no job."""
    player.post.running_jobs = False
    assert player.reply(text, mail) is None
    player.post.running_jobs = True
    (job,) = player.post.jobs()
    return job


def texts(player):
    return [(mail["Message-ID"], mail["Date"], mail["In-Reply-To"], mail.text) for mail in player.box]


def test_a_job_that_waited_or_was_run_twice_sends_the_same_one_report(new_post):
    prompt, late = solo(new_post("prompt")), solo(post := new_post("late"))
    prompt.reply("auto\nLovely weather here.")
    game = leave_queued(late, "auto\nLovely weather here.").game
    post.now += timedelta(days=3)
    results = []
    for _ in range(2):  # a second worker, or a start after a kill
        with post.database.transaction(game) as tx:
            think = post.desk.prepare_job(tx, post.now)
        results.append(think())
    with pytest.raises(KeyboardInterrupt), post.database.transaction(game) as tx:
        post.desk.finish_job(tx, results[0], post.now)
        raise KeyboardInterrupt
    assert post.jobs()
    for result in results:
        with post.database.transaction(game) as tx:
            post.desk.finish_job(tx, result, post.now)
    assert not post.jobs()
    post.send()
    assert texts(late) == texts(prompt) and "Lovely weather here." in late.last


def test_an_audit_file_asked_for_with_the_orders_holds_the_automatic_players_turn(post):
    alice = solo(post)
    file = alice.reply("audit\nauto")
    assert alice.box[-2] is alice.report
    assert audit.verify(file.log).head == audit.find_heads(alice.report.text)[-1]


def test_line_ups_sent_ahead_are_played_around_the_automatic_players(alice, bob):
    """The automatic seat, which is the last, sets up second: so each person's `auto` needs a job of its own."""
    alice.ask(f"challenge {bob.address} solo scenario J german vs british vs russian")
    alice.reply("auto")
    before = len(bob.box)
    bob.reply("accept\nauto", bob.last)
    assert len(bob.box) == before + 1 and sum(mail.text.count("has accepted") for mail in alice.box) <= 1
    assert play(alice, bob, until_turn=2)
    log = audit.verify(alice.reply("audit").log)
    assert [event.facts["seat"] for event in log.events if event.facts.get("question") == "deploy"] == [0, 2, 1]


def test_a_failed_job_pauses_its_game_until_the_host_lets_it_go_on(post):
    alice = solo(post)
    turn, game = alice.report["X-Referee-Turn"], leave_queued(alice).game
    with post.database.transaction(game) as tx:
        job_queue.remove(tx.session, game)
        post.desk.job_failed(tx, post.now)
    post.send()
    assert "could not make its move" in alice.last
    assert alice.reply("pass").status == "refused" and "paused" in alice.last
    with post.database.transaction() as tx:
        assert not post.desk.rule(tx, game, "go on", "", "", post.now)
    post.send()
    assert alice.last.status == "your-move" and alice.last["X-Referee-Turn"] != turn
    assert audit.check_rulings(audit.verify(alice.reply("resign").log))


def test_forgetting_a_player_plays_his_queued_turn_first(post, game):
    first, second = game
    leave_queued(first)
    with post.database.transaction() as tx:
        post.desk.forget(tx, first.address, post.now)
    assert not post.jobs()
    post.send()
    assert [mail.status for mail in second.box[-2:]] == ["your-move", "finished"]


def ready(post, mails):
    """Which of these mails, each a lane and a sender, the daemon would handle now."""
    with post.database.transaction() as tx:
        for lane, sender in mails:
            inbox.add(tx, b"", lane=lane, sender=sender.address, arrived=START, size=0)
        waiting = inbox.waiting(tx.session)
        return [number for number, _ in handling_order.ready(tx.session, waiting, job_queue.waiting(tx.session))]


def test_only_mail_that_may_touch_the_game_waits_for_its_job(post, alice, bob):
    """A player's lobby mail may change the game, and then holds back the mail of his other games."""
    carl = post.player("carl")
    begin(bob, carl)
    other = bob.report.game
    begin(alice, bob)
    game = leave_queued(mover(alice, bob), mail=mover(alice, bob).report).game
    mails = [(game, bob), (other, carl), (LOBBY, carl), (LOBBY, bob), (other, carl)]
    assert ready(post, mails) == [2, 3]


def test_all_mail_waits_for_the_job_of_a_game_whose_end_matters_to_others(post, game):
    first, _ = game
    with post.database.transaction() as tx, post.desk.on_behalf(tx, "test", post.now) as context:
        StoredGame.find(context, first.report.game).state.belongs = {"league": "1"}
    leave_queued(first)
    assert not ready(post, [(LOBBY, post.player("carl"))])
