import pytest

from referee.daemon.fetcher import HANDLED
from tests.daemon.tiny import until
from tests.hosting.club import Club, Member

pytestmark = pytest.mark.slow


def backed_up(site, workers, games):
    """Play goes on for a while after a backup that was taken in mid-game."""
    site.run("init")
    site.serve(workers)
    club = Club(site)
    club.challenge(games)
    club.play_on(8 * games)
    site.run("backup", site.folder / "backup.zip")
    club.play_on(3 * games)
    return club


def restore(site):
    site.state = site.folder / "restored"
    site.run("restore", site.folder / "backup.zip")


def test_a_backup_from_mid_game_restores_on_a_clean_folder_and_the_games_finish(site, workers, postgres):
    club = backed_up(site, workers, games=2)
    site.run("block", "pest@game.test")
    until(lambda: any("memo" in subject for subject in Member(site.server, site.address, "").subjects(HANDLED)))
    club.play_on(3)
    site.stop()
    if workers > 1:
        site.environment["REFEREE_DATABASE_URL"] = postgres.new_database()
    restore(site)
    site.serve(workers)
    club.finish(whole=1)
    assert any(member.repeats for member in club.members)
    assert 'pest@game.test  "pest", games: 0, blocked' in site.run("players")


def test_a_restore_that_has_lost_mail_pauses_the_games(site):
    club, mailbox = backed_up(site, 1, games=1), Member(site.server, site.address, "")
    until(lambda: not mailbox.subjects())
    site.stop()
    with mailbox.imap() as imap:
        imap.select(HANDLED)
        imap.store("*", "+FLAGS", "\\Deleted")
        imap.expunge()
    restore(site)
    site.serve()
    for member in club.members[:2]:
        until(lambda: any("This game is paused" in letter for letter in member.news()))  # noqa: B023
    assert "paused, turn" in site.run("games")
