import pytest

from tests.e2e import outside
from tests.e2e.outside import Player, Server


@pytest.mark.slow
def test_the_host_keeps_a_local_club_by_mail_through_a_restart(tmp_path, monkeypatch):
    monkeypatch.setitem(outside.ENVIRONMENT, "REFEREE_HOST_ADDRESS", "host@local.test")
    server = Server(tmp_path)
    host, ann = Player(server, "host"), Player(server, "ann")
    with server.running():
        assert host.send(host.draft(f"host admit {ann.address}")).status == "confirm"
        assert "is a member" in host.reply("yes").text and "made you a member" in ann.receive().text
    with server.running():
        assert host.reply("host announce We meet on Friday.").status == "info"
        assert "We meet on Friday." in ann.receive().text
        assert ann.reply("host players").status == "refused"
