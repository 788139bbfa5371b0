"""The table page as a mail brings it."""

import zlib
from base64 import urlsafe_b64encode
from random import Random

import pytest

from referee.pages.packing import pack
from referee.pages.table_page import table_link, table_page
from tests.e2e import outside
from tests.games import match_at
from tests.pages.browsing import (  # noqa: F401
    IN_CHROMIUM,
    browser,
    mail_of,
    opened,
    serious_findings,
    tap,
    tap_out_a_move,
)
from tests.pages.positions import data_of

pytestmark = [IN_CHROMIUM, pytest.mark.slow]
NAME = '<img src="x" onerror="document.title=1">'
POSITION = """
    scenario A german vs american
    german A: Wolff, Beck (pinned) | chit 1
    german B: Schüssel + Hessel, Schultz | chit 1
    american A: Fox, Myers | chit 1
    american B: Allen, Smith
    german hand: #12, fire 1 fp 1, hero, wire
"""


@pytest.fixture
def site(tmp_path):
    (tmp_path / "table.html").write_text(table_page(), encoding="utf-8")
    return tmp_path.as_uri()


def lines_on(page):
    return mail_of(page.get_attribute("a.send", "href"))[2]


@pytest.mark.rotated(quarter=3)
def test_the_daemon_accepts_what_is_tapped_on_the_pages_that_it_mails(browser, tmp_path):  # noqa: F811
    with outside.Server(tmp_path).running() as server:
        mover, other = outside.begin(server, "ann", "bob")
        while mover.last.turn < 3:
            (attached,) = mover.reply("page").message.iter_attachments()
            file = tmp_path / attached.get_filename()
            file.write_bytes(attached.get_payload(decode=True))
            with opened(browser, file.as_uri(), 375 if mover.name == "Ann" else 1280) as page:
                tap_out_a_move(page)
                to, subject, lines = mail_of(page.get_attribute("a.send", "href"))
            mail = mover.draft("\n".join(lines))
            mail.replace_header("To", to)
            mail.replace_header("Subject", subject)
            assert mover.send(mail).status in ("waiting", "your-move"), mover.last
            if mover.last.status == "waiting":
                other.receive()
                mover, other = other, mover


@pytest.mark.parametrize(("width", "scheme"), [(375, "dark"), (1280, "light")])
def test_a_turn_with_a_condition_and_an_order_that_another_opens(browser, site, width, scheme):  # noqa: F811
    match = match_at(POSITION)
    data = data_of(match, names=["Ann", NAME])
    fire, hero, wire = (
        next(c[0] for c in data["table"]["sides"][0]["hand"] if c[2] == k) for k in ("fire", "hero", "wire")
    )
    with opened(browser, table_link(site, data), width, scheme) as page:
        assert NAME in page.text_content(".board") and not page.query_selector("img")
        assert "You can shoot" in page.inner_text(".advice") and not page.query_selector(".card.dim")
        tap(page, f"c{fire}")
        assert page.inner_text("[data-key=g1A] .badge") == "Strength 1" and serious_findings(page) == []
        for key in "g0B", "g1A", "c12":  # the target settles the order
            tap(page, key)
        assert page.locator(".ordered").all_inner_texts() == ["◎ B: fire 1 at A", "✓ fire 1 at A"]
        assert not page.query_selector("[data-key^='choice A: advance']")  # Beck is pinned (5.41)
        for key in f"c{hero}", f"choice hero #{hero} Beck", "c12", "choice A: advance with movement #12":
            tap(page, key)
        page.select_option("[data-key='when 2']", "if their A has 2 pinned")
        for key in (
            "otherwise 2",
            "g0A",
            "choice A: entrench",
            f"c{wire}",
            f"choice discard wire #{wire} on A",
            "standing",
        ):
            tap(page, key)
        page.select_option("[data-key='standing A Hero saves']", "standing hero nobody")
        tap(page, "mail")
        page.fill("[data-key=talk]", "Take that & more")
        lines = lines_on(page)
        assert lines == [
            "standing hero nobody",
            f"B: fire 1 #{fire} at A",
            f"hero #{hero} Beck",
            "if their A has 2 pinned: A: advance with movement #12, else A: entrench",
            f"if their A is not gone: discard wire #{wire} on A",
            "say Take that & more",
        ]
        assert serious_findings(page) == []
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        tap(page, "copy")
        page.wait_for_selector(".status:has-text('Copied')")
        assert page.evaluate("navigator.clipboard.readText()").splitlines() == lines
        for _ in range(3):
            tap(page, "undo")
        assert lines_on(page) == [*lines[1:3], "if their A has 2 pinned: A: advance with movement #12", lines[-1]]
    assert not match.submit(0, lines[:-1]).refusal and match.waiting_for == 1


def test_a_turn_by_keyboard_alone(browser, site):  # noqa: F811
    with opened(browser, table_link(site, data_of(match_at(POSITION))), 1280) as page:
        for wanted in "c12", "choice B: advance with movement #12", "send":
            for _ in range(40):
                if page.evaluate("document.activeElement.dataset.key") != wanted:
                    page.keyboard.press("Tab")
            assert page.evaluate("document.activeElement.dataset.key") == wanted
            if wanted != "send":
                page.keyboard.press("Enter")
        assert lines_on(page) == ["B: advance with movement #12"]


def test_a_damaged_oversize_or_newer_link_gets_a_message(browser, site):  # noqa: F811
    good, chance = pack(data_of(match_at(POSITION))), Random(1)
    swollen = urlsafe_b64encode(zlib.compress(b" " * 31_000_000)).decode().rstrip("=")
    changed = [good[:at] + "AB"[good[at] == "A"] + good[at + 1 :] for at in chance.sample(range(9, len(good) - 9), 5)]
    links = {
        "damaged": [good[:900], "1.%%%", "nonsense", pack({"kind": "seat"}), pack({"kind": "replay"}), *changed],
        "newer referee": ["2" + good[1:]],
        "far larger": [f"1.{swollen}.z"],
    }
    with opened(browser, f"{site}/table.html") as page:
        assert "link in a report" in page.inner_text("[role=alert]")
        for words, link in ((words, link) for words, each in links.items() for link in each):
            page.goto(f"{site}/table.html#{good[:500]}%20{good[500:]}")  # as a client has wrapped it
            page.wait_for_selector(".board")
            page.goto(f"{site}/table.html#{link}")
            assert words in page.inner_text("[role=alert]") and 'Reply "page"' in page.inner_text("[role=alert]")
