import shutil
from functools import cache

import pytest

from referee import audit
from referee.replay import replay_page
from referee.replay.luck import luck
from referee.reports import Templates
from referee.rules.model.events import Event
from referee.rules.model.game_data import SHIPPED
from referee.rules.shipped import CARDS
from tests.audit.real import Real, note, short_game
from tests.audit.test_commands import run
from tests.audit.toy import keys_for, signed_file
from tests.reports.test_browser import OVERFLOWING, browser  # noqa: F401

TALK = '</script><img src="x" onerror="document.title=1"> @title {{ 7*7 }} ' + "W" * 200
NAME = "<i>Zoë</i>"


def in_chromium(test):
    return pytest.mark.slow(pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")(test))


@cache
def whole_game():
    game = Real()
    game.seats[1] = audit.LoggedSeat(NAME)
    events = game.play()
    events.insert(
        next(at for at, event in enumerate(events) if event.kind == "turn") + 1, note("say", seat=1, text=TALK)
    )
    return game, replay_page(audit.verify(signed_file(game.keys, events)), 0, Templates())


def test_luck_is_counted_against_the_whole_deck():
    six = next(card for card in CARDS.values() if card.signed == 6)
    drawn = {"card": six.number, "rnc": 6, "red": False}
    facts = {"group": [1, "A"], "drawn": drawn, "result": 8, "limit": 4, "kia": 8, "effect": "kill"}
    spared, shot = (side["shot"] for side in luck([Event("shot", "6.51", facts)] * 4, 2, SHIPPED))
    chance = sum(not card.red and card.rnc >= 2 for card in CARDS.values()) / 162  # strength 2 against Morale 4
    assert (spared.tries, shot.got, shot.expected) == (0, 4, pytest.approx(4 * chance))
    assert shot.deviations == pytest.approx((4 - 4 * chance) / (4 * chance * (1 - chance)) ** 0.5)


def test_a_mid_game_file_gives_the_story_and_his_own_hand(tmp_path):
    file, page = tmp_path / "file", tmp_path / "game.html"
    file.write_bytes(signed_file(keys_for(), short_game()[:-3], 1))
    assert run("replay", file, "-o", page)[0] == 0
    text = page.read_text(encoding="utf-8").replace("&#39;", "'")
    assert "Bob's hand" in text and "Alice's hand" not in text and "fired at" in text and "is not over" in text
    for words in ["-o", file], ["-o", tmp_path / "no/folder"], ["-o", page, "--seat", 2]:
        code, text = run("replay", file, *words)
        assert (code, text.count("\n")) == (1, 1)


@in_chromium
@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1200, "light")])
def test_stepping_through_a_game(browser, tmp_path, width, scheme):  # noqa: F811
    game, html = whole_game()
    file, last = tmp_path / "game.html", game.match.turn
    file.write_text(html, encoding="utf-8")
    assert len(html) < 400_000
    page, seen = browser.new_page(viewport={"width": width, "height": 800}, color_scheme=scheme), []
    page.on("request", lambda request: seen.append(request.url))
    page.on("pageerror", lambda error: seen.append(error))
    page.goto(file.as_uri())
    page.wait_for_selector("#table table")

    def story():
        return page.inner_text("#story")

    assert "formed up" in story() and page.is_disabled("#back")
    page.click("#next")
    assert story().startswith("Turn 1:") and TALK in story() and not page.query_selector("img")
    assert page.title() == f"Up Front: Alice v {NAME}" and page.evaluate(OVERFLOWING) == []
    early = page.inner_text("#table")
    for key, turn in ("ArrowRight", 2), ("ArrowRight", 3), ("ArrowLeft", 2), ("End", last), ("ArrowRight", last):
        page.keyboard.press(key)
        assert story().startswith(f"Turn {turn}:")
    table = page.text_content("#table")
    assert "The game ended" in story() and page.inner_text("#table") != early and f"{NAME}'s hand" in table
    assert all(f"#{card}" in table for side in game.match.table.game.sides for card in side.hand)
    for turn in range(0, last, 9):
        page.select_option("#turn", index=turn)
        assert page.evaluate(OVERFLOWING) == []
    page.keyboard.press("Home")
    assert "formed up" in story() and "Shots at his men" in page.inner_text("#luck")
    assert [each for each in seen if not str(each).startswith("blob:")] == [file.as_uri()]
