import re
from functools import cache

import pytest

from referee import audit
from referee.replay import TurnNote, replay_page
from referee.replay.luck import luck
from referee.reports import Templates
from referee.rules.model.events import Event
from referee.rules.model.game_data import SHIPPED
from referee.rules.shipped import CARDS
from referee.rules.view import onlooker_view, view
from tests.audit.real import Real, note, short_game
from tests.audit.test_commands import run
from tests.audit.toy import keys_for, signed_file
from tests.games import match_at
from tests.pages.browsing import IN_CHROMIUM, browser, data_in, opened, serious_findings  # noqa: F401

TALK = '</script><img src="x" onerror="document.title=1"> @title {{ 7*7 }} ' + "W" * 200
NAME = "<i>Zoë</i>"


@cache
def whole_game():
    game = Real()
    game.seats[1] = audit.LoggedSeat(NAME)
    events = game.play()
    events.insert(
        next(at for at, event in enumerate(events) if event.kind == "turn") + 1, note("say", seat=1, text=TALK)
    )
    return game, audit.verify(signed_file(game.keys, events))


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


@pytest.mark.slow
def test_a_public_replay_has_tables_and_notes_but_no_hidden_card():
    game, verdict = whole_game()
    notes = [TurnNote(3, "Carol", "A bold advance.", commentator=True)]
    page = replay_page(verdict, 0, Templates(), public=True, notes=notes)
    frames = data_in(page)["frames"]
    assert len(frames) == game.match.turn + 1 and frames[3]["notes"] == [["Carol", "A bold advance.", True]]
    assert not any("hand" in side for frame in frames for side in frame["table"]["sides"])
    told = " ".join(line[0] for frame in frames for line in frame["story"])
    assert "fired at" in told and not re.search(r"You |, unseen|drew \w+[^.]* #\d+[^.]* \[4\.5\]", told)


@IN_CHROMIUM
@pytest.mark.slow
def test_stepping_through_a_game(browser, tmp_path):  # noqa: F811
    game, verdict = whole_game()
    file, last = tmp_path / "game.html", game.match.turn
    file.write_text(replay_page(verdict, 0, Templates(), notes=[TurnNote(1, NAME, TALK)]), encoding="utf-8")
    assert file.stat().st_size < 400_000
    with opened(browser, file.as_uri(), 360, "dark") as page:

        def story():
            return page.inner_text(".story").removeprefix("WHAT HAPPENED").strip()

        assert "formed up" in story() and page.is_disabled("[aria-label='Previous turn']")
        page.click("[aria-label='Next turn']")
        assert story().startswith("Turn 1:") and TALK in story() and TALK in page.inner_text(".notes")
        assert page.title() == f"Up Front: Alice v {NAME}" and not page.query_selector("img, i")
        early = page.inner_text(".board")
        page.click(".tile")
        page.click(".luck summary")
        assert "Shots at their men" in page.inner_text(".luck") and serious_findings(page) == []
        for key, turn in ("ArrowRight", 2), ("ArrowRight", 3), ("ArrowLeft", 2), ("End", last), ("ArrowRight", last):
            page.keyboard.press(key)
            assert story().startswith(f"Turn {turn}:")
        assert "The game ended" in story() and page.inner_text(".board") != early
        cards = page.eval_on_selector_all(".card", "cards => cards.map(card => Number(card.dataset.key.slice(1)))")
        assert sorted(cards) == sorted(card for side in game.match.table.game.sides for card in side.hand)
        page.keyboard.press("Home")
        assert "formed up" in story()


def test_an_onlooker_does_not_see_the_hidden_groups_of_the_side_that_he_sits_on():
    position = """american vs german
american with { name = "hidden groups" }
american A: Myers, Fox | hidden
german A: Wolff
american hand: movement"""
    game = match_at(position).table.game
    own, onlooker = view(game, 0, None), onlooker_view(game, 0)
    assert [man.name for man in own.sides[0].groups[0].men] == ["Myers", "Fox"] and own.hand
    assert not onlooker.sides[0].groups[0].men and not onlooker.hand
