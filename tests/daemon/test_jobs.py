"""The real daemon and desk on the embedded server, with the automatic player held in the middle of its turn."""

from contextlib import closing, contextmanager
from threading import Event
from types import SimpleNamespace

import pytest

from referee import audit
from referee.daemon.job_runner import JobRunner
from referee.daemon.runtime import MOST_ATTEMPTS, Runtime
from referee.daemon.serve import running
from referee.daemon.settings import Settings
from referee.desk.upfront import match_reports
from referee.players.player_list import PLAYERS
from referee.store import job_queue
from tests.daemon.tiny import in_background
from tests.desk import post as desk
from tests.e2e.outside import PATIENCE, Player, Server, begin

TERMS = "scenario A american vs german"  # the Germans set up first, so a challenge queues a job


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    with in_background(running(server.state, local=(0, 0))) as (imap, smtp):
        server.imap_port, server.smtp_port = imap.port, smtp.port
        yield server


@pytest.fixture
def holding(monkeypatch):
    """Within it, the first decision that is asked for is not made. Leaving it lets that go on."""
    gate = SimpleNamespace(armed=False, reached=Event(), freed=Event())

    def player(decision, random):
        if gate.armed:
            gate.armed = False
            gate.reached.set()
            assert gate.freed.wait(3 * PATIENCE)
        return PLAYERS["random"](decision, random)

    @contextmanager
    def hold(server, mail):
        gate.armed = True
        server.post(mail)
        try:
            assert gate.reached.wait(PATIENCE)
            yield
        finally:
            gate.freed.set()

    monkeypatch.setitem(PLAYERS, "auto", player)
    return hold


def solo(server, name):
    player = Player(server, name)
    player.send(player.draft(f"challenge solo {TERMS}"))
    assert player.reply("yes").status == "your-move"
    return player


@pytest.mark.slow
def test_other_mail_is_answered_while_it_thinks_about_a_move(server, holding):
    ann = solo(server, "ann")
    report = ann.last
    with holding(server, ann.draft("auto", report)):
        server.post(ann.draft("status", report))
        server.post(ann.draft("help solo"))
        mover, _ = begin(server, "bob", "cat")  # the lobby, and a game of two people
        assert mover.reply("status").status == "info"
        assert solo(server, "dan").reply("auto").status == "your-move"
    # Her own mail kept its order: the move, the new report again, the help.
    moved, status, helped = ann.receive(), ann.receive(), ann.receive()
    assert (moved.status, status.status, helped.status) == ("your-move", "info", "info")
    assert moved.hand and status.hand == moved.hand and not report.hand
    assert "PLAYING ALONE" in helped.text
    ann.send(ann.draft("resign", moved))
    assert audit.check_rulings(audit.verify(ann.last.file[1]))


def test_other_mail_is_answered_while_a_finished_games_replays_are_drawn(server, monkeypatch):
    reached, freed, seats, draw = Event(), Event(), [], match_reports.replay_page

    def replay_page(verdict, seat, **options):
        seats.append(seat)
        reached.set()
        assert freed.wait(3 * PATIENCE)
        return draw(verdict, seat, **options)

    monkeypatch.setattr(match_reports, "replay_page", replay_page)
    (ann, bob), (cat, _) = begin(server, "ann", "bob"), begin(server, "cat", "dan")
    report = ann.last
    server.post(ann.draft("resign", report))
    try:
        assert reached.wait(PATIENCE)
        server.post(ann.draft("help solo"))
        assert cat.reply("status").status == "info"
    finally:
        freed.set()
    ended, helped = ann.receive(), ann.receive()  # her own mail kept its order
    assert ended.status == bob.receive().status == "finished" and "PLAYING ALONE" in helped.text
    assert seats == [0, 1]  # each page was drawn once, although the mail was handled twice


@pytest.mark.slow
def test_the_lobby_is_open_while_it_thinks_about_a_challenge(server, holding):
    ann = Player(server, "ann")
    ann.send(ann.draft(f"challenge solo {TERMS}"))
    with holding(server, ann.draft("yes", ann.last)):
        assert solo(server, "bob")
    assert ann.receive().status == "your-move"


def test_a_fault_in_the_automatic_player_pauses_that_game_alone(server, monkeypatch, caplog):
    ann = solo(server, "ann")
    report = ann.last
    monkeypatch.setitem(PLAYERS, "auto", lambda decision, random: 1 / 0)
    ann.send(ann.draft("auto", report))
    assert "could not make its move" in " ".join(ann.last.text.split())
    assert "The automatic player failed in game" in caplog.text and "ZeroDivisionError" in caplog.text
    assert begin(server, "bob", "cat")
    ann.send(ann.draft("resign", report))
    assert audit.verify(ann.last.file[1]).head.over


@pytest.mark.parametrize(("attempts", "answer"), [(0, "your-move"), (MOST_ATTEMPTS, "info")])
async def test_a_job_left_by_a_dead_process_is_run_unless_it_has_killed_too_many(tmp_path, attempts, answer):
    with closing(desk.Post(tmp_path / "state")) as post:
        ann, post.running_jobs = post.player("ann"), False
        assert ann.ask(f"challenge solo {TERMS}") is None
        with post.database.transaction() as tx:
            for _ in range(attempts):
                job_queue.count_attempt(tx.session, *job_queue.waiting(tx.session))
        settings = Settings.load(post.state, address=desk.REFEREE, host_address="host@club.test")
        with closing(Runtime(post.state, settings, post.database, post.desk)) as runtime:
            JobRunner(runtime).start(post.jobs())
            await runtime.mail_in.wait_for(PATIENCE)
        post.send()
        assert not post.jobs() and [mail.status for mail in ann.box] == ["confirm", answer]
        assert ["died each time" in mail for mail in post.boxes["host@club.test"]] == [True] * bool(attempts)
