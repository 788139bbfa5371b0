"""From a player's mail to the answer, through real SMTP and IMAP."""

import errno
import socket
import sqlite3
from dataclasses import replace
from datetime import timedelta
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from sqlalchemy.exc import OperationalError
from typer.testing import CliRunner

from referee import limits
from referee.daemon import fetcher
from referee.daemon.fetcher import HANDLED
from referee.daemon.runtime import now
from referee.mail.transport.imap import Imap, ImapRefused
from referee.store import key_values
from tests.daemon.tiny import CARD, app, mail, until


def command(site, *words):
    return CliRunner().invoke(app, [*map(str, words), "--state", str(site.state)])


def test_a_backlog_is_answered_in_order_lane_by_lane(site):
    ann = site.player("ann")
    ann.post(*(mail(ann.address, ann.referee, f"move {n}", f"[g{n % 2}]") for n in range(60)))
    with site.serving():
        assert ann.expect(60) == [f"{n // 2 + 1}: move {n}" for n in range(60)]
    assert site.desk.events[:2] == [("sent", "g0", "g0 1"), ("sent", "g1", "g1 1")]


@pytest.mark.parametrize("lacking", [(), ("IDLE", "MOVE")])
def test_the_same_mail_twice_counts_once_and_is_filed(site, monkeypatch, lacking):
    monkeypatch.setattr(Imap, "can", lambda _, name: name in {"IDLE", "MOVE", "UIDPLUS"} - set(lacking))
    ann, referee = site.player("ann"), site.player("referee")
    with site.serving():
        ann.post(ann.send("first"))
        ann.send("second")
        assert ann.expect(2) == ["1: first", "2: second"]
        referee.expect(3, HANDLED)
        until(lambda: not referee.subjects())


def test_a_mail_that_breaks_the_desk_is_set_aside_and_can_be_released(site, caplog):
    ann, host = site.player("ann"), site.player("host")
    with site.serving():
        ann.send("boom")
        ann.send("next")
        assert ann.expect(1) == ["1: next"]
        assert host.expect(1) == ["Referee: a mail was set aside"]
        listing = command(site, "queue").output
        for told in (host.mails()[0].get_content(), caplog.text, listing):
            assert "ValueError < daemon/tiny.py" in told
            assert CARD not in told and "boom" not in told
        site.desk.broken = False
        assert command(site, "release", 2).exit_code != 0
        assert command(site, "release", 1).exit_code == 0
        assert ann.expect(2) == ["1: next", "2: boom"]


def full_database():
    with sqlite3.connect(":memory:") as db, pytest.raises(sqlite3.OperationalError) as full:
        db.executescript("PRAGMA max_page_count=2; CREATE TABLE t AS SELECT zeroblob(99999)")
    return OperationalError("INSERT", None, full.value)


@pytest.mark.parametrize("failure", [full_database(), OSError(errno.ENOSPC, "No space left on device")])
def test_a_full_disk_is_not_the_mails_fault(site, failure):
    ann, handle, failures = site.player("ann"), site.desk.handle, [failure]

    def handle_then_fail(*arguments):
        handle(*arguments)
        if failures:
            raise failures.pop()

    site.desk.handle = handle_then_fail
    with site.serving():
        ann.send("move")
        assert ann.expect(1) == ["1: move"]
    assert not failures and not site.player("host").subjects()


def test_of_an_oversized_mail_only_the_headers_are_fetched(site, monkeypatch):
    monkeypatch.setattr(fetcher, "MAX_BYTES", 2000)
    monkeypatch.setattr(limits, "MAX_BYTES", 2000)
    ann, handle, sizes = site.player("ann"), site.desk.handle, []
    site.desk.handle = lambda tx, letter, raw, when: (sizes.append(len(raw)), handle(tx, letter, raw, when))
    with site.serving():
        ann.send("photo\n" * 1000)
        assert "more than 2,000 bytes" in ann.expect(1)[0]
    assert sizes[0] < 1000


def test_the_desk_gets_the_servers_time_of_arrival(site):
    ann, arrived = site.player("ann"), (now() + timedelta(hours=3)).replace(microsecond=0)
    site.player("referee").put("INBOX", mail(ann.address, ann.referee, "move"), arrived)
    with site.serving():
        ann.expect(1)
    assert ann.mails()[0]["Date"].datetime == arrived


def test_no_mail_can_be_read_in_the_state_folder(site):
    site.smtp = replace(site.smtp, security="starttls")  # which it does not offer, so answers stay queued
    site.player("ann").send("boom\nmy hidden plan")
    site.player("ann").send("move")
    with site.serving():
        until(lambda: "To handle: 0\nTo send: 2" in command(site, "queue").output)
        stored = b"".join(path.read_bytes() for path in site.state.iterdir())
    assert b"ann@local.test" in stored
    assert b"hidden plan" not in stored and CARD.encode() not in stored


def test_the_clock_goes_on_past_a_lane_that_fails(site):
    site.desk.lanes_due = ["boom", "g1"]
    with site.serving():
        assert site.player("host").expect(1) == ["Referee: a fault in boom"]
        until(lambda: ("tick", "g1") in site.desk.events)


def test_the_clock_waits_for_mail_that_came_in_time(site):
    ann, tick, counts = site.player("ann"), site.desk.tick, []
    ann.post(*(mail(ann.address, ann.referee, f"move {n}", "[g1]") for n in range(40)))
    site.desk.due = lambda *_: ["g1"]
    site.desk.tick = lambda tx, *rest: (counts.append(key_values.get(tx.session, "count g1")), tick(tx, *rest))
    with site.serving():
        until(lambda: counts)
    assert counts[0] == "40"


def get(url):
    try:
        with urlopen(url, timeout=20) as response:
            return response.status, response.read().decode()
    except HTTPError as error:
        return error.code, error.read().decode()


def test_health_metrics_and_heartbeat(site, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with socket.create_server(("127.0.0.1", 0)) as watcher:
        watcher.settimeout(30)
        site.set(metrics_port=port, heartbeat_url=f"http://127.0.0.1:{watcher.getsockname()[1]}/ping")
        with site.serving():
            with watcher.accept()[0] as beat:
                assert beat.recv(1000).startswith(b"GET /ping ")
            site.player("ann").send("move")
            until(lambda: 'referee_mails_total{outcome="sent"} 1.0' in get(f"http://127.0.0.1:{port}/metrics")[1])
            assert get(f"http://127.0.0.1:{port}/health") == (200, "ok\n")
            monkeypatch.setattr(Imap, "folders", None)
            until(lambda: get(f"http://127.0.0.1:{port}/health")[0] == 503)


@pytest.mark.parametrize(("patience", "answers"), [(600, ["1: one", "2: two"]), (0, ["1: two"])])
def test_a_mail_that_the_server_withholds_is_waited_for_but_not_for_ever(site, monkeypatch, patience, answers):
    contents, refusals = Imap.contents, [ImapRefused("no")] * 4

    async def withholding(imap, uids, size):
        if 1 in uids and refusals:
            raise refusals.pop()
        return await contents(imap, uids, size)

    monkeypatch.setattr(Imap, "contents", withholding)
    monkeypatch.setattr(fetcher, "PATIENCE", patience)
    ann = site.player("ann")
    ann.send("one")
    ann.send("two")
    with site.serving():
        assert ann.expect(len(answers)) == answers
        if not patience:
            assert site.player("host").expect(1) == ["Referee: a mail could not be fetched"]
