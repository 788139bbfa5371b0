"""Members in from CSV, and the standings out."""

import csv
import shutil

import pytest

from tests.club.clubhouse import match
from tests.desk.post import REFEREE, TERMS
from tests.reports.test_browser import OVERFLOWING

AWKWARD = ["<b>Ann</b> & co", "=SUM(A1);=1", "bob@players.test", "W" * 40]


def imported(club, text, *options):
    file = club.state / "members.csv"
    file.write_bytes(text.encode("cp1252"))
    return club.host("ladder", "import", file, *options)


def test_importing(club):
    club.player("ann").ask("name Annie\nladder join")
    club.player("old").ask("ladder join")
    rows = "Rank;Name;E-mail;Active\n9;Zoë;zoe@a.test;no\n1;Bob;bob@a.test;\n3;Ann;ann@players.test;\n;Cy;cy@a.test;"
    assert "1. Bob" in imported(club, rows, "--check").said and club.rungs == "Annie Old"
    assert "Line 6" in imported(club, f"{rows}\n;Us;{REFEREE};").said and club.rungs == "Annie Old"
    assert '"Ann" goes by "Annie"' in imported(club, rows).said
    assert club.rungs == "Bob Old Annie Zoë" and club.book.members[4].next_drop
    before = club.book
    assert imported(club, rows).exit_code == 0 and club.book == before
    assert "member" in club.host("players").said.partition("cy@a.test")[2][:40]
    club.host("ladder", "propose", "Anything")
    assert not any(address.endswith("@a.test") for address in club.boxes)
    assert "No such file" in club.host("ladder", "import", club.state / "none.csv").said


@pytest.mark.slow
def test_a_long_import_can_turn_the_ladder_over(club):
    for order in range(1, 101), range(100, 0, -1):
        rows = (f"{rung},Player Number {n},someone.{n}@example.test,1{n:03}" for n, rung in enumerate(order))
        assert imported(club, "\n".join(["Rung,Name,Email,AREA", *rows])).exit_code == 0
    assert club.book.rungs == list(range(100, 0, -1))


def test_the_hosts_hand(club, players):
    assert "Gus: 7 to 2, placed by the Keeper" in club.host("ladder", "place", "gus", 2).said
    assert "from rung 7 of the ladder to rung 2" in players[6].last
    club.host("ladder", "remove", players[0].address)
    club.host("ladder", "inactive", "Bob")
    assert "Bob is active, on rung 4" in club.host("ladder", "active", "Bob").said
    assert "1 to 6" in club.host("ladder", "place", "Bob", 7).said
    assert "Did you mean Cat?" in club.host("ladder", "remove", "Catt").said
    assert club.rungs == "Gus Cat Dan Bob Eve Fay"


@pytest.fixture
def exported(club, players, tmp_path):
    match(players[1], players[0], TERMS)
    players[0].reply("resign")
    for player, name in zip(players, AWKWARD, strict=False):
        player.ask(f"name {name}")
    assert club.host("ladder", "export", tmp_path / "site").exit_code == 0
    return tmp_path / "site"


def test_the_standings_hold_names_as_text_and_no_address(exported):
    page, table = ((exported / f"standings.{kind}").read_text("utf-8-sig") for kind in ("html", "csv"))
    assert "@" not in page + table and "players.test" not in page + table
    assert "<b>" not in page and page.count("&lt;b&gt;Ann&lt;/b&gt; &amp; co") == 3
    rows = list(csv.DictReader(table.splitlines()))
    assert [(row["Rung"], row["Name"], row["Rating"], row["Won"]) for row in rows[:3]] == [
        ("1", "'=SUM(A1),=1", "1658", "1"),
        ("2", "bob", "", "0"),
        ("3", AWKWARD[0], "1342", "0"),
    ]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
def test_the_page_fits_a_phone(exported):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 320, "height": 700})
        page.goto((exported / "standings.html").as_uri())
        page.locator("summary").first.click()
        assert page.get_by_text("German 1–0–0").is_visible() and page.evaluate(OVERFLOWING) == []
