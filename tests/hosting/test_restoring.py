import pytest

from referee.daemon.backup.folder import BACKUP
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


@pytest.mark.rotated(quarter=2)
def test_a_backup_from_mid_game_restores_on_a_clean_folder_and_the_games_finish(site, workers, postgres):
    club = backed_up(site, workers, games=2)
    site.run("block", "pest@game.test")
    club.play_on(3)
    site.stop()
    if workers > 1:
        site.environment["REFEREE_DATABASE_URL"] = postgres.new_database()
    restore(site)
    site.serve(workers)
    club.finish(whole=1)
    assert 'pest@game.test  "pest", games: 0, blocked' in site.run("players")


@pytest.mark.rotated(quarter=1)
def test_a_backup_with_no_copy_behind_it_pauses_the_game_that_went_on(site):
    club = backed_up(site, 1, games=1)
    site.stop()
    with Member(site.server, site.address, "").imap() as imap:
        assert imap.delete(BACKUP)[0] == "OK"
    restore(site)
    site.serve()
    for member in club.members[:2]:
        until(lambda: any("This game is paused" in letter for letter in member.news()))  # noqa: B023
    (game,) = club.orders
    assert "paused, turn" in site.run("games") and f"Games paused: {game}." in site.log
    site.run("ruling", game, "void")
    for member in club.members[:2]:
        until(lambda: any(letter.status == "finished" for letter in member.news()))  # noqa: B023


@pytest.mark.rotated(quarter=3)
def test_a_second_referee_on_the_mailbox_stops(site, sites):
    site.run("init")
    site.serve()
    club = Club(site)
    club.challenge(1)
    club.play_on(2)
    second = sites()
    second.environment = site.environment
    second.run("init")
    assert "so this one stops" in second.run("serve", code=1)
    club.finish()


def test_a_forgotten_person_leaves_the_copy(site):
    key = site.run("init").split()[-1]
    site.serve()
    club, mailbox = Club(site), Member(site.server, site.address, "")
    club.challenge(1)
    club.play_on(2)
    before = set(mailbox.subjects(BACKUP))
    site.run("forget", club.members[0].address, "--yes")
    until(lambda: not before & set(mailbox.subjects(BACKUP)))
    site.stop()
    site.state, site.environment["REFEREE_RECOVERY_KEY"] = site.folder / "restored", key
    site.run("restore", "--from-mailbox")
    assert [member.address in site.run("players") for member in club.members[:2]] == [False, True]
