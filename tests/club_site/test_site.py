"""What the site has, what it must not have, and what it does to its folder."""

import re
from contextlib import closing

import pytest
from typer.testing import CliRunner

from referee.cli import app
from referee.club_site.addresses import public_name, without_addresses
from referee.club_site.folder import update
from referee.desk import Desk, HostConfig
from referee.pages.table_page import table_link
from tests.club.clubhouse import Club
from tests.club_site.publishing import replays, write_site
from tests.desk.post import REFEREE, begin, play
from tests.pages.browsing import IN_CHROMIUM, browser, data_in, opened, serious_findings  # noqa: F401
from tests.release.kept import FOLDER, bundle, hand_out, reports
from tests.tournament.cup import GAME

MARKUP = '../<i>Zoë</i> & "Co"'


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("write to Ann.Lee+up@mail.example.org.", "write to (address withheld)."),
        ("<o'neil@example.org>, zoë@bücher.example", "<(address withheld)>, (address withheld)"),
        ("ann @ example.org or ann\uff20example.org", "(address withheld) or (address withheld)"),
        ("fire @ range 2, again @ 7.30pm, @Bob", "fire @ range 2, again @ 7.30pm, @Bob"),
    ],
)
def test_an_address_is_taken_out_of_a_text(text, left):
    assert without_addresses(text) == left


def test_a_logged_name_that_is_an_address_is_cut_as_in_the_clubs_lists():
    assert [public_name(name) for name in ("ann@example.org", "Bob", "@example.org")] == ["ann", "Bob", "Player"]


def test_only_the_referees_own_files_are_replaced_or_deleted(tmp_path):
    assert update(tmp_path, {"a.html": "one", "b.html": "two", "c.html": "three"}).written[-1] == "c.html"
    (tmp_path / "copy.html").write_bytes((tmp_path / "a.html").read_bytes())
    (tmp_path / "link.html").symlink_to("copy.html")
    (tmp_path / "folder.html").mkdir()
    (tmp_path / "mine.html").write_text("mine")
    done = update(
        tmp_path, dict.fromkeys(["link.html", "folder.html", "mine.html", "c.html"], "new") | {"b.html": "two"}
    )
    assert (done.written, done.removed) == (["c.html"], ["a.html"])
    assert done.in_the_way == ["folder.html", "link.html", "mine.html"]
    assert (tmp_path / "link.html").read_text().startswith("one") and (tmp_path / "mine.html").read_text() == "mine"
    assert len(list(tmp_path.iterdir())) == 6


def test_a_new_club_has_a_site_and_a_wrong_folder_is_left_alone(cup, tmp_path):
    cup.desk = Desk(HostConfig(REFEREE, f"Our club, at {REFEREE}"), cup.database.keys)
    site = tmp_path / "www"
    site.mkdir()
    (site / "index.html").write_text("ours")
    refused = cup.host("site", site)
    assert refused.exit_code == 1 and "is not the referee's" in refused.said and len(list(site.iterdir())) == 1
    assert "keys must never be published" in cup.host("site", tmp_path).said
    pages = write_site(cup, site / "club")
    assert "Our club, at (address withheld)" in pages["index.html"]
    links = {link for page in pages.values() for link in re.findall(r'href="([^"#:]+)["#]', page)}
    linked_by_mail = table_link("https://club.test/", {}).partition("#")[0].removeprefix("https://club.test/")
    assert {*links, linked_by_mail} == {path.name for path in (site / "club").iterdir()}
    assert "Pages written: 0." in cup.host("site", site / "club").said


@pytest.mark.slow
def test_a_game_is_there_only_while_all_agree_and_has_no_address(cup, tmp_path):
    ann, bob = cup.seed(["ann", "bob"])
    begin(ann, bob)
    game, site = ann.report.game, tmp_path / "www"
    play(ann, bob, until_turn=2)
    ann.reply("say Mail me at ann@home.test\nnote: cormorant\nallow publishing\n\ncomment: Ask cat@players.test why")
    bob.reply("allow publishing")
    assert game not in str(write_site(cup, site))
    bob.reply("dispute turn 1: as bob@work.test I object")
    bob.reply("resign")
    pages = write_site(cup, site)
    replay = pages[f"game-{game}.html"]
    assert "Won by Ann" in pages["index.html"] and not re.search(
        r"@\w+\.|(home|work|players|club)\.test|cormorant", str(pages)
    )
    for words in "Mail me at (address withheld)", "Ask (address withheld) why", "as (address withheld) I object":
        assert words in replay
    assert not any("hand" in side for frame in data_in(replay)["frames"] for side in frame["table"]["sides"])
    bob.reply("refuse publishing")
    assert game not in str(write_site(cup, site))
    bob.reply("allow publishing")
    assert replays(write_site(cup, site)) == {game}
    cup.host("forget", bob.address, "--yes")
    assert not re.search(f"Bob|{game}", str(write_site(cup, site)))


@pytest.mark.slow
def test_the_releases_campaign_is_published_whole_or_not_at_all(tmp_path):
    state, site = tmp_path / "state", tmp_path / "www"
    assert CliRunner().invoke(app, ["restore", str(FOLDER / "backup.zip"), "--state", str(state)]).exit_code == 0
    with closing(hand_out(Club(state, scenarios=state / "scenarios"), bundle("backup"))) as club:
        jo, kim = club.player("jo"), club.player("kim")
        whole, *_, battle = reports(jo)
        assert "campaign's battles" in jo.reply("allow publishing", reports(jo)[battle])
        kim.reply("allow publishing", reports(kim)[whole])
        assert not replays(write_site(club, site))
        kim.reply("resign campaign", reports(kim)[whole])
        pages = write_site(club, site)
        assert battle in replays(pages) and "Gus" in pages["ratings.html"] and "players.test" not in str(pages)
        kim.reply("refuse publishing", reports(kim)[battle])
        assert not replays(write_site(club, site))


# The entrants, the rounds that are played, and the matches that the bracket then shows.
FORMATS = {
    "swiss, 3 rounds, cut to 4": (7, 3 + 2, 2 + 1),
    "round robin, two games": (4, 1, 0),
    "knockout": (6, 1, 4 + 2 + 1),
    "double elimination": (4, 4, 3 + 2 + 1),
}


@IN_CHROMIUM
@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize("terms", FORMATS)
def test_a_tournament_in_the_browser(cup, tmp_path, browser, terms):  # noqa: F811
    (count, rounds, boxes), site = FORMATS[terms], tmp_path / "www"
    ann, bob, *_, last = cup.start(f"{terms}, {GAME}", count)
    for _ in range(rounds):
        shown = cup.games[0]
        for name in shown.names:
            cup.write(name, shown, "allow publishing")
        cup.resign_round()
    ann.ask(f"name {MARKUP}")
    assert ann.ask(f"tournament create {MARKUP}: knockout, {GAME}").status == "info"
    ann.ask(f"result {MARKUP}: I beat Bob")
    assert bob.reply("yes", bob.last).status == "info"
    cup.host("forget", last.address, "--yes")
    pages = write_site(cup, site)
    assert not re.search(
        rf"\.test\b|<i>|\b{last.name}\b", str([page for name, page in pages.items() if "game-" not in name])
    )
    assert "Ratings for ../&lt;i&gt;" in pages["ratings.html"]
    own = next(name for name, page in pages.items() if "<h1>Cup</h1>" in page)
    for width, scheme, names in (375, "dark", [own, "index.html"]), (1280, "light", [own, "ratings.html"]):
        for name in names:
            with opened(browser, (site / name).as_uri(), width, scheme) as page:
                assert serious_findings(page) == [], name
                if name == own:
                    assert page.inner_text("th[scope=row]").removeprefix("1.\xa0").startswith(MARKUP)
                    assert (page.locator("th[scope=row]").count(), page.locator(".match").count()) == (count, boxes)
                    linked = page.eval_on_selector_all("main a", "all => all.map(each => each.getAttribute('href'))")
                    assert replays(linked) == replays(pages)
