"""Who may use a club whose members came from a file."""

import cProfile
import pstats

import pytest

from referee.daemon.serve import real_desk
from referee.daemon.settings import Settings
from referee.desk.host import announcements
from tests.desk.post import REFEREE, TERMS


def serve(club, monkeypatch, **settings):
    for name, value in {"address": REFEREE, "send_limit": "none", **settings}.items():
        monkeypatch.setenv(f"REFEREE_{name.upper()}", value)
    club.desk = real_desk(club.state, Settings.load(club.state), club.database.keys)


@pytest.mark.parametrize("access", ["members", "open"])
def test_a_stranger_is_welcomed_only_to_an_open_club(club, monkeypatch, access):
    serve(club, monkeypatch, access="open")
    monkeypatch.setattr(announcements, "welcome_text", lambda context: "We meet on Fridays.")
    stranger = club.player("stranger")
    instructions = stranger.write("help")
    serve(club, monkeypatch, access=access)
    stranger.reply(f"challenge ann@example.org {TERMS}", instructions)
    assert any("Fridays" in mail for mail in club.boxes[stranger.address]) == (access == "open")


@pytest.mark.parametrize("access", ["", "open"])
def test_an_import_closes_the_club_unless_the_host_has_opened_it(club, monkeypatch, tmp_path, access):
    serve(club, monkeypatch, access=access)
    early, ann, stranger = map(club.player, ("early", "ann", "stranger"))
    (file := tmp_path / "club.csv").write_text(f"Rung,Name,Email\n1,Ann Lee,{ann.address}\n")
    assert club.host("ladder", "import", file, "--check").exit_code == 0
    assert "1. Early" in early.ask("ladder join")
    assert ("for members only" in club.host("ladder", "import", file).said) == (not access)
    assert "2. Early" in ann.ask("ladder") and "1. Ann Lee" in early.ask("ladder")
    for line in "ladder", f"challenge {ann.address} {TERMS}":
        assert ("members only" in stranger.ask(line)) == (not access)


def test_a_club_that_the_first_release_imported_is_closed_at_the_first_start(club, monkeypatch):
    (ann,) = club.seed(["ann"])
    serve(club, monkeypatch)
    club.wait(seconds=1)
    assert "members only" in club.player("stranger").ask("ladder") and "1. Ann" in ann.ask("ladder")


@pytest.mark.slow
def test_an_import_does_work_in_proportion_to_its_rows(new_club, tmp_path):
    """Work is counted in calls of Python functions. The second import turns the first upside down."""

    def calls(rows):
        club, profile = new_club(f"club{rows}"), cProfile.Profile()
        for order in range(1, rows + 1), range(rows, 0, -1):
            lines = (f"{rung},info@{at}.test,{'inactive' if at % 2 else 'active'}" for at, rung in enumerate(order))
            (file := tmp_path / "club.csv").write_text("\n".join(["Rung,Email,Status", *lines]))
            assert profile.runcall(club.host, "ladder", "import", file).exit_code == 0
        assert club.book.rungs == list(range(rows, 0, -1))
        return pstats.Stats(profile).total_calls

    _, few, more, most = map(calls, (2, 10, 80, 150))
    assert most - more < 1.1 * (more - few)
