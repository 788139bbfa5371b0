"""The real daemon and desk on the embedded server, with the automatic player held in the middle of a thought."""

from concurrent.futures import Future
from contextlib import contextmanager
from datetime import timedelta
from threading import Event
from types import SimpleNamespace

import pytest

from referee import audit
from referee.daemon.ai_queue import Thinker
from referee.daemon.runtime import now
from referee.daemon.serve import running
from referee.players import PLAYERS
from referee.store import inbox
from referee.store.database import LOBBY
from tests.daemon.tiny import in_background
from tests.desk import post as desk
from tests.e2e.outside import PATIENCE, Player, Server, begin

TERMS = "scenario A american vs german"  # the Germans set up first, so a challenge needs a thought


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


@pytest.mark.slow
def test_the_lobby_is_open_while_it_thinks_about_a_challenge(server, holding):
    ann = Player(server, "ann")
    ann.send(ann.draft(f"challenge solo {TERMS}"))
    with holding(server, ann.draft("yes", ann.last)):
        assert solo(server, "bob")
    assert ann.receive().status == "your-move"


@pytest.mark.slow
def test_a_fault_in_a_thought_sets_aside_that_mail_alone(server, monkeypatch, caplog):
    ann = solo(server, "ann")
    monkeypatch.setitem(PLAYERS, "auto", lambda decision, random: 1 / 0)
    server.post(ann.draft("auto", ann.last))
    assert ann.reply("status").status == "info"
    assert "was set aside: ZeroDivisionError" in caplog.text


def test_mail_from_before_the_daemon_began_is_thought_on_the_spot():
    thinker = Thinker(runtime=None)
    assert thinker.had_for(SimpleNamespace(id=1, arrived=now() - timedelta(minutes=1))) is None
    assert thinker.had_for(SimpleNamespace(id=2, arrived=now())) == {}


@pytest.mark.parametrize("lobby_first", [False, True])
def test_a_players_lobby_mail_keeps_its_place_among_the_mail_of_his_game(tmp_path, lobby_first):
    """It may change that game, as "forget me" does, and a restore reads both in their order of arrival."""
    post = desk.Post(tmp_path / "state")
    ann, bob, cat = map(post.player, ("ann", "bob", "cat"))
    desk.begin(ann, bob)
    mails = [(ann.report.game, ann), (LOBBY, bob)]
    thinker = Thinker(runtime=None)
    thinker._thoughts[1][b"key"] = Future()
    with post.database.transaction() as tx:
        for lane, sender in (*(mails[::-1] if lobby_first else mails), (LOBBY, cat)):
            inbox.add(tx, b"", lane=lane, sender=sender.address, arrived=now(), size=0)
        assert list(thinker.line(tx.session)) == [(3, LOBBY)]
        thinker._thoughts[1][b"key"].set_result([])
        assert [number for number, _ in thinker.line(tx.session)] == [1, 2, 3]
    post.close()
