"""Through Dovecot and Postfix, over TLS."""

import secrets

import pytest
from typer.testing import CliRunner

from referee.cli import app
from referee.daemon.fetcher import HANDLED
from tests.daemon.tiny import MARK, Player, mail, until

pytestmark = pytest.mark.slow


@pytest.fixture
def people(mail_server, referee):
    """Ann, and the referee's own mailbox."""
    ann, address = (f"{name}{secrets.token_hex(3)}@game.test" for name in ("ann", "referee"))
    referee.environment = mail_server.settings(address)
    return [Player(who, mail_server.smtp, mail_server.imaps, address, mail_server.ca) for who in (ann, address)]


@pytest.mark.rotated
@pytest.mark.parametrize("starttls", [False, True])
def test_from_init_to_a_clean_stop(mail_server, referee, people, starttls):
    ann, mailbox = people
    referee.environment = mail_server.settings(ann.referee, starttls)
    mail_server.restart(refused="gone@game.test 550 5.1.1 No such user")
    ann.send("from before init")
    mailbox.expect(1)
    assert referee.run("init")[0] == 0
    code, report = referee.run("doctor")
    assert (code, report.count("A test mail")) == (0, 2), report
    mailbox.put("Junk", mail(ann.address, ann.referee, "rescued", f"[g2] {MARK}"))
    daemon = referee.serve()
    ann.expect(1)
    ann.send("tell gone@game.test")
    with_photo = mail(ann.address, ann.referee.replace("@", "+g1@"), "move")
    with_photo.add_attachment(bytes(8_000_000), maintype="image", subtype="jpeg")
    ann.post(with_photo)
    assert ann.expect(2) == ["1: rescued", "2: move"]
    mailbox.expect(3, HANDLED)
    assert len(mailbox.subjects()) == 1
    assert "To send: 0" in referee.run("queue")[1]
    daemon.terminate()
    assert daemon.wait(30) == 0


@pytest.mark.rotated(quarter=0)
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


def test_init_asks_again_for_a_wrong_password(mail_server, people, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(mail_server.ca))
    servers = [f"127.0.0.1:{mail_server.imaps}", f"smtp://127.0.0.1:{mail_server.smtp_starttls}"]
    answers = ["other", people[1].address, "none", *servers, "n", "", "", "hunter2", "", "", " secret "]
    result = CliRunner().invoke(app, ["init", "--state", str(tmp_path)], input="\n".join([*answers, ""]))
    assert (result.exit_code, result.output.count("refused the login"), result.output.count("came in")) == (0, 1, 2)
    assert not people[1].subjects()


@pytest.mark.rotated(quarter=2)
def test_a_mail_refused_for_our_quota_waits_and_the_warning_reaches_the_inbox(mail_server, referee, people):
    ann, mailbox = people
    mail_server.restart(refused=f"{ann.address} 554 5.7.1 You may send 100 messages per day")
    referee.run("init")
    referee.serve()
    ann.send("move")
    until(lambda: "Referee: mail is not getting out" in mailbox.subjects())
    assert "To send: 1" in referee.run("queue")[1]
    mail_server.restart(refused="")
    assert ann.expect(1) == ["1: move"]
