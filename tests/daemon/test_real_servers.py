"""Through Dovecot, Postfix and PostgreSQL, over TLS."""

import secrets
import time

import pytest

from referee.daemon.fetcher import HANDLED
from tests.daemon.tiny import MARK, Player, mail, until

pytestmark = pytest.mark.slow


@pytest.fixture
def people(mail_server, referee):
    """Ann, and the referee's own mailbox."""
    ann, address = (f"{name}{secrets.token_hex(3)}@game.test" for name in ("ann", "referee"))
    referee.environment = mail_server.settings(address)
    return [
        Player(who, mail_server.smtp, mail_server.imaps, address, mail_server.ca) for who in (ann, address)
    ]


@pytest.mark.parametrize("starttls", [False, True])
def test_from_init_to_a_clean_stop(mail_server, referee, people, starttls):
    ann, mailbox = people
    referee.environment = mail_server.settings(ann.referee, starttls)
    ann.send("from before init")
    mailbox.expect(1)
    assert referee.run("init")[0] == 0
    code, report = referee.run("doctor")
    assert (code, report.count("A test mail")) == (0, 2), report
    mailbox.put("Junk", mail(ann.address, ann.referee, "rescued", f"[g2] {MARK}"))
    daemon = referee.serve()
    ann.expect(1)
    ann.send("tell nobody@elsewhere.test")
    with_photo = mail(ann.address, ann.referee.replace("@", "+g1@"), "move")
    with_photo.add_attachment(bytes(8_000_000), maintype="image", subtype="jpeg")
    ann.post(with_photo)
    assert ann.expect(2) == ["1: rescued", "2: move"]
    mailbox.expect(3, HANDLED)
    assert len(mailbox.subjects()) == 1
    assert "To send: 0" in referee.run("queue")[1]
    daemon.terminate()
    assert daemon.wait(30) == 0


def test_doctor_names_what_is_wrong(mail_server, referee, people):
    referee.run("init")
    good = referee.environment
    for change, words in [
        ({k: v.replace(":secret@", ":hunter2@") for k, v in good.items()}, "refused the login"),
        ({"SSL_CERT_FILE": ""}, "is not trusted"),
        (
            {k: v.replace("p://", "ps://") for k, v in mail_server.settings("a@game.test", True).items()},
            "TLS failed",
        ),
    ]:
        referee.environment = good | change
        code, report = referee.run("doctor")
        assert (code, report.count(words)) == (1, 2), report
        assert "hunter2" not in report
    referee.environment = good | {"REFEREE_ADDRESS": "other@game.test"}
    assert "did not come in 1 s" in referee.run("doctor", "--wait", 1)[1]


def test_a_mail_server_restart(mail_server, referee, people):
    ann, _ = people
    referee.run("init")
    referee.serve()
    ann.send("one")
    ann.expect(1)
    mail_server.stop()
    until(lambda: "will try again" in referee.log.read_text())
    mail_server.start()
    ann.send("two")
    assert ann.expect(2) == ["1: one", "2: two"]


def test_a_restore_catches_up(referee, people, tmp_path):
    ann, mailbox = people
    referee.run("init")
    daemon = referee.serve()
    ann.send("one")
    ann.expect(1)
    assert referee.run("backup", tmp_path / "backup.zip")[0] == 0
    ann.send("two")
    mailbox.expect(2, HANDLED)
    daemon.terminate()
    referee.state = tmp_path / "restored"
    assert referee.run("restore", tmp_path / "backup.zip")[0] == 0
    referee.serve()
    ann.send("three")
    assert ann.expect(4) == ["1: one", "2: two", "2: two", "3: three"]
    assert "is gone" not in referee.log.read_text()


def test_three_workers_keep_each_lane_in_order_through_a_death_and_an_outage(referee, people, postgres):
    ann, mailbox = people
    referee.environment["REFEREE_DATABASE_URL"] = postgres.new_database()
    referee.run("init")
    leader = referee.serve()
    until(lambda: "now fetches" in referee.log.read_text())
    others = [referee.serve(), referee.serve()]
    assert "Stop them all" in referee.run("rotate-key")[1]
    assert referee.log.read_text().count("now fetches") == 1

    def post(moves):
        for n in moves:  # one at a time, since Postfix delivers a batch in any order
            mailbox.put("INBOX", mail(ann.address, ann.referee, f"move {n}", f"[g{n % 5}]"))

    post(range(20))
    leader.kill()
    post(range(20, 40))
    postgres.stop()
    post(range(40, 100))
    time.sleep(1)
    postgres.start()
    until(lambda: len(set(ann.subjects())) >= 100)
    assert set(ann.subjects()) == {f"{n // 5 + 1}: move {n}" for n in range(100)}
    for worker in others:
        worker.terminate()
        assert worker.wait(30) == 0
