"""`referee serve --local`, stopped and killed."""

import pytest
from typer.testing import CliRunner

from referee.daemon.worker import MOST_ATTEMPTS
from referee.store.files import StoreError
from tests.daemon.tiny import CARD, Player, app, until
from tests.servers import free_ports


def local():
    port = free_ports(2)
    return ["--local", "--smtp-port", port, "--imap-port", port + 1], Player("ann@local.test", port, port + 1)


@pytest.mark.slow
def test_it_survives_a_kill_and_stops_cleanly(referee):
    options, ann = local()
    daemon = referee.serve(*options)
    ann.send("one")
    ann.expect(1)
    ann.send("two")
    daemon.kill()
    daemon.wait()
    daemon = referee.serve(*options)
    ann.send("three")
    until(lambda: "3: three" in ann.subjects())
    assert list(dict.fromkeys(ann.subjects())) == ["1: one", "2: two", "3: three"]
    stored = b"".join(path.read_bytes() for path in referee.state.iterdir())
    assert CARD.encode() not in stored and b"3: three" not in stored
    with ann.imap() as imap:
        imap.select()
        daemon.terminate()
        assert daemon.wait(30) == 0
        imap.logout = lambda: None
    assert [line.split()[2] for line in referee.log.read_text().splitlines()] == ["INFO"] * 3


def test_a_second_daemon_on_one_folder_is_refused(site):
    with site.serving(), pytest.raises(StoreError, match="already running"), site.serving():
        pass


def test_real_games_are_kept_from_the_embedded_server(site):
    with site.serving():
        pass
    result = CliRunner().invoke(app, ["serve", "--local", "--state", str(site.state)])
    assert result.exit_code == 1 and "serves a real mailbox" in result.output


@pytest.mark.slow
@pytest.mark.rotated(quarter=3)
def test_a_mail_that_kills_the_process_is_set_aside(referee):
    options, ann = local()
    daemon = referee.serve(*options)
    ann.send("die")
    for _ in range(MOST_ATTEMPTS + 1):
        assert daemon.wait(60) == 9
        daemon = referee.serve(*options)
    ann.send("next")
    assert ann.expect(1) == ["1: next"]
    assert "the referee died each time" in referee.run("queue")[1]
