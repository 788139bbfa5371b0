"""Holtrop's Berlin campaign, by mail on the embedded server, across restarts.

At full size each battle is fought to its end; otherwise it is resigned in turn 8.
"""

import imaplib
import sys

import pytest

from tests.e2e.outside import COMMAND, HOST, PATIENCE, ROOT, Player, Server, run, until
from tests.games import sized


def unread(player):
    with imaplib.IMAP4(HOST, player.server.imap_port, PATIENCE) as imap:
        imap.login(player.address, "any")
        return int(imap.select(readonly=True)[1][0]) > len(player.box)


def in_battle(mail):
    return ", battle " in mail.message["Subject"]


def play(players, asked, pause):
    """Answer each mail that waits for a move, until one makes `pause` true or the campaign is over."""
    while not all(each.last.status == "finished" and not in_battle(each.last) for each in players):
        if asked:
            player, mail = asked.pop(0)
            order = "resign" if mail.turn >= sized(8, 10_000) else "auto"
            player.server.post(player.draft(order if in_battle(mail) else "ok", mail))
        player = until(lambda: next(filter(unread, players), None))
        mail = player.receive()
        assert mail.status in ("your-move", "waiting", "finished"), mail
        asked += [(player, mail)] * (mail.status == "your-move")
        if pause(mail):
            return


@pytest.mark.slow
@pytest.mark.rotated(quarter=1)
def test_a_short_campaign_is_played_through_and_verifies(tmp_path):
    server, asked = Server(tmp_path), []
    players = alice, bob = Player(server, "alice"), Player(server, "bob")
    with server.running():
        alice.send(alice.draft(f"challenge {bob.address} campaign berlin german vs russian"))
        alice.reply("yes")
        assert bob.receive().status == "invited"
        bob.reply("accept")
        play(players, asked, lambda mail: mail.turn >= 5)
    with server.running():
        play(players, asked, lambda mail: "YOUR CHOICES" in mail.text)
    assert "YOUR CHOICES" in asked[-1][1].text
    with server.running():
        play(players, asked, lambda mail: False)
    assert "The campaign is over (on points)" in alice.last.text and "6 of 6 battles fought" in bob.last.text
    assert alice.last.file == bob.last.file
    (file := tmp_path / alice.last.file[0]).write_bytes(alice.last.file[1])
    checked = run(COMMAND, "verify", file)
    assert checked.returncode == 0 and "Take note" not in checked.stdout, checked.stdout + checked.stderr
    assert run(sys.executable, ROOT / "verify_audit.py", file).returncode == 0
    first = next(mail for mail in bob.box if mail.status == "finished")
    (battle := tmp_path / first.file[0]).write_bytes(first.file[1])
    checked = run(COMMAND, "verify", battle)
    assert checked.returncode == 0 and "Take note" not in checked.stdout, checked.stdout + checked.stderr
