"""The page as a doubter uses it."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from referee import audit
from referee.rules.model.events import Event
from tests.audit import test_tampering
from tests.audit.toy import NOON, Toy, holds, keys_for, signed_file
from tests.desk.conftest import new_post, post  # noqa: F401
from tests.desk.post import Mail, begin, play
from tests.dice.forged import MARKUP, signed, story
from tests.release.kept import bundle

pytestmark = pytest.mark.slow
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
KEYS = keys_for()
EVENTS = Toy(KEYS).play(3)
FILE = signed_file(KEYS, EVENTS)


def text_of(page, selector="main"):
    return " ".join(page.inner_text(selector).split())


def head_of(events, keys=KEYS):
    log = audit.Log(keys)
    log.append(events, NOON)
    return log.head().text()


def usable(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run().then((result) => result.violations.map((each) => each.id))")
    return found == [] and page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_doubter_checks_a_draw_by_keyboard_with_what_one_mail_brought(post, page, tmp_path):  # noqa: F811
    alice, bob = post.player("alice"), post.player("bob")
    begin(alice, bob)
    play(alice, bob, until_turn=3)
    earlier, answer = alice.report, alice.reply("audit turn 0")
    (tmp_path / "game.audit.json").write_bytes(answer.log)
    assert answer.files["check.html"].replace("\r\n", "\n") == Path(page.url.removeprefix("file://")).read_text("utf-8")
    page.reload()
    page.keyboard.press("Tab")
    page.locator("input[type=file]:focus").set_input_files(tmp_path / "game.audit.json")
    page.get_by_role("status").filter(has_text="Verified so far").wait_for()
    page.keyboard.press("Tab")
    page.keyboard.insert_text("".join(f"> {line}\n" for line in earlier.text.splitlines()))
    assert "the very history" in text_of(page, "#comparison")
    page.keyboard.press("Tab")
    page.keyboard.press("Home")
    entries = audit.verify(answer.log).entries
    deal = next(each.event for each in entries if each.event.kind == "deal" and each.event.private)
    told = f"Card {deal.private['cards'][0]}: from the draw pile to the hand of Alice. Shuffle {deal.facts['shuffle']}"
    assert f"{told} put it at position {deal.facts['position']}." in text_of(page, "#cards")
    assert "face down, from the draw pile to the hand of bob" in text_of(page, "#cards")
    assert "That nobody chose the shuffles" in text_of(page) and usable(page)


def test_the_head_in_his_own_mail(page, verdict):
    other = Toy(KEYS, choices=1).play(3)
    stranger = replace(KEYS, signing_key=bytes(32))
    verdict(signed_file(KEYS, EVENTS[:-1], 0))
    for pasted, good, words in [
        (head_of(EVENTS[:9]), True, "the very history"),
        (head_of(EVENTS[:9]) + head_of(other, stranger), True, "stamps of two keys"),
        (head_of(EVENTS), True, "newer than this file"),
        (head_of(Toy(keys := replace(KEYS, game="other")).events, keys), True, "another game"),
        (audit.fingerprint_text(KEYS.public_key), True, "the same key"),
        (head_of(EVENTS[:9])[:-40], True, "Nothing was compared"),
        (head_of(other[:12]), False, "two histories"),
        (head_of(EVENTS[:9], stranger), False, "not signed by this file's key"),
        (audit.fingerprint_text(stranger.public_key), False, "not signed by this file's key"),
        (audit.commitment_text(KEYS.game, "0" * 64), False, "another secret"),
    ]:
        page.fill("textarea", pasted)
        assert words in text_of(page, "#comparison")
        assert text_of(page, "[role=status]").startswith("Verified" if good else "FAILED")
    assert usable(page)


def test_names_talk_and_unknown_entries_stay_text(page, verdict):
    seats = [audit.LoggedSeat(MARKUP + "W" * 200), audit.LoggedSeat("Bob"), audit.LoggedSeat("Carol", "host")]
    odd = {"\U0001f3b2": 2**53 - 1, "\uffff": "\ud800\x7f\u2028", "10": -1, "9": None, "__proto__": {"a": '\\"'}, "": 0}
    notes = [Event("say", "", {"seat": 0, "text": MARKUP}), Event("constructor", "", odd)]
    assert verdict(signed_file(KEYS, [*Toy(KEYS, seats).play(2), *notes])).startswith("Verified")
    assert f"says: {MARKUP}" in text_of(page) and "constructor" in text_of(page, "#cards")
    assert not page.locator("img").count() and usable(page)
    assert verdict(*map(signed, story()[0].values())).startswith("Verified: 9 slips")
    assert f"had sealed {MARKUP}" in text_of(page) and "plots meet: C4 D6" in text_of(page)
    page.emulate_media(color_scheme="dark")
    assert not page.locator("img").count() and usable(page)


def test_slips_are_held_against_each_other(page, verdict):
    slips = story()[0]
    assert verdict(signed(slips["revealed"])).startswith("Verified") and "number 1." in text_of(page)
    other = json.loads(json.dumps(slips["secret"]))
    other["pages"][0]["entries"][1]["purpose"] = "practice"
    assert "two histories" in verdict(signed(slips["revealed"]), signed(other))
    assert "choose one game" in verdict(signed(other), FILE) and "choose one game" in verdict(FILE, FILE)


def test_the_releases_slips(verdict):
    mails = [Mail(raw.encode(), False) for raws in bundle("backup")["mail"].values() for raw in raws]
    slips = [data for mail in mails for name, data in mail.files.items() if name.endswith(".slip.json")]
    assert slips and verdict(*slips).startswith("Verified")


def test_a_campaign_binds_its_battles_and_its_lots(page, verdict):
    content = bundle("campaign-short")["files"]["finished"]["content"]
    assert verdict(content.encode()).startswith("Verified: campaign") and "Battle 2: Set-up" in text_of(page)
    file = json.loads(content)
    first, *rest = file["games"]
    short = json.dumps(file | {"games": [None, *rest]}).encode()
    assert f"Choose {first['head']['game']}.audit.json too" in verdict(short)
    assert verdict(short, json.dumps(first).encode()).startswith("Verified")
    assert "not the game that" in verdict(json.dumps(file | {"games": [*rest, first]}).encode())
    assert "does not hold the games" in verdict(json.dumps(file | {"games": rest}).encode())
    toy = Toy(KEYS)
    for cards, said in (toy.stack(1), "Verified"), (toy.stack(2), "the lots are not"):
        events = [*EVENTS[:4], Event("lots", "", {"number": 1, "cards": cards}), EVENTS[-1]]
        assert said in verdict(json.dumps(file | {"log": json.loads(signed_file(KEYS, events)), "games": []}).encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
def test_a_file_as_an_editor_saves_it(verdict, encoding):
    text = json.dumps(json.loads(FILE), indent="\t", ensure_ascii=False).replace("\n", "\r\n") + "\r\n"
    assert holds(text.encode(encoding)) and verdict(text.encode(encoding)).startswith("Verified")


def test_a_file_that_cannot_be_checked_says_why(page, verdict):
    for data, why in [
        (b"", "it is empty"),
        (FILE[:-30], "cut short"),
        (test_tampering.FOREIGN["deep entry"][0], "nested too deeply"),
        (test_tampering.FOREIGN["picture"][0], "not UTF-8"),
        (b"<!doctype html>", "not an audit file or a slip"),
        (b"Received: from a\r\n\r\nhello", "a whole mail"),
        (b"{\\rtf1 " + FILE, "rich text"),
        (FILE.replace(b'"version":1', b'"version":2,"more":0.5'), "newer release"),
        (FILE.replace(b'"seat":null', b'"se\\u0061t" : 1,"seat":null'), "a key twice"),
        (FILE.replace(b'"index":1,', b'"index":1.0,'), "not whole"),
        (FILE.replace(b'"toy"', b"9007199254740993"), "too large"),
    ]:
        assert why in verdict(data) and not page.locator("#result").is_visible()
    page.evaluate("""() => {
      const [chosen, input] = [new DataTransfer(), document.querySelector("input")];
      chosen.items.add(new File([new Uint8Array(2 ** 24 + 1)], "film.mp4"));
      input.files = chosen.files;
      input.dispatchEvent(new Event("change"));
    }""")
    page.get_by_role("status").filter(has_text="FAILED: film.mp4: it is larger than 16 MiB").wait_for()


def test_a_substitute_needs_consent_and_is_named(page, verdict):
    toy = Toy(KEYS)
    toy.play(2, finish=False)
    toy.events.append(change := Event("substitute", "", {"seat": 0, "name": "Dora", "allowed": [1]}))
    toy.play_turn(0)
    assert verdict(signed_file(KEYS, toy.events, 0)).startswith("Verified")
    assert "The turn of Dora" in text_of(page) and "In turn 2, Dora took the seat of Alice" in text_of(page)
    change.facts["allowed"] = []
    assert "did not allow this substitute" in verdict(signed_file(KEYS, toy.events, 0))
