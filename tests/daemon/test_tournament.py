"""A tournament under the real daemon, and its way back from the mailbox."""

import shutil
from contextlib import closing
from datetime import UTC, datetime

import pytest

from referee import limits
from referee.daemon import fetcher
from referee.daemon.backup import restore
from referee.daemon.serve import running
from referee.desk import Desk, HostConfig
from referee.mail.transport.imap import open_imap
from tests.daemon.test_backup import command
from tests.daemon.tiny import in_background, mail, until
from tests.desk.post import REFEREE, Mail, Player
from tests.tournament.cup import GAME, Cup

FORMAT = f'id = "ours"\nname = "Ours"\nsystem = "swiss"\ncut = 2\nwin = 3\ngames = ["{GAME}"]\n'


@pytest.mark.slow
def test_a_tournament_starts_without_delay_and_comes_back_whole_from_the_mailbox(site, monkeypatch):
    monkeypatch.setattr(fetcher, "ROUND", 600)  # so only the tournament itself can have the scheduler go on
    monkeypatch.setattr(limits, "MAX_STEP_GAMES", 1)
    monkeypatch.setattr(restore, "open_imap", lambda *_: open_imap(site.server.imap()))
    site.set(imap_url="imaps://referee:any@127.0.0.1", recovery_key=command(site, "recovery-key").split()[-1])
    (site.state / "scenarios").mkdir()
    (site.state / "scenarios" / "ours.toml").write_text(FORMAT)
    names = ("ann", "bob", "cat", "dan", "eve", "fay")
    boxes = {name.title(): site.player(name) for name in names}

    def office():
        cup, config = Cup(site.state), HostConfig(REFEREE, limited=False, scenarios=site.state / "scenarios")
        cup.desk, cup.now = Desk(config, cup.database.keys), datetime.now(UTC)
        cup.player = lambda name: Player(cup, name.title(), f"{name}@local.test")
        return closing(cup)

    with office() as cup:
        ann, *_ = cup.open("ours, seeded by ladder", 6, names)
    with in_background(running(site.state)):
        boxes["Ann"].post(mail(ann.address, site.login, "tournament start Cup", f"Re: {ann.last['Subject']}"))
        until(lambda: all(any("round 1" in each for each in box.subjects()) for box in boxes.values()))
    with office() as cup:
        before = cup.sheets
    shutil.rmtree(site.state)
    assert "pause" not in command(site, "restore", "--from-mailbox")
    assert (site.state / "scenarios" / "ours.toml").read_text() == FORMAT
    with office() as cup:
        assert cup.sheets == before
        cup.named = {name.title(): cup.player(name) for name in names}
        for name, box in boxes.items():
            cup.named[name].box.extend(Mail(each.as_bytes(), False) for each in box.mails())
        while cup.sheets[0].phase == "playing":
            cup.resign_round()
        assert (cup.division.winner, cup.division.rows[0].points, len(cup.division.rounds)) == ("Ann", 3 * 3, 3 + 1)
