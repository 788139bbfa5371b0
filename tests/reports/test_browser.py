import shutil
from dataclasses import replace
from itertools import islice
from statistics import median

import pytest

from bench.report_sizes import GAMES, PHONE, mails_of, size
from referee.play.outcome import Outcome, Refusal
from tests.reports.playing import REPORTS, briefing_of, match_reports, random_game, report_of, terms_of

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")]
OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll('body *')]
    .filter(e => e.getBoundingClientRect().right > innerWidth + 1
        || (e.clientWidth && e.scrollWidth > e.clientWidth + 1))
    .map(e => e.outerHTML.slice(0, 200))"""


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="module")
def pages():
    """The largest squads from set-up on, four groups a side, and the longest words that a player could send."""
    terms = terms_of("B", "italian", "russian", conditions=("desert",))
    reports = [report for _, report in islice(match_reports(terms, 2), 60)]
    wide = replace(reports[-1], names=["W" * 200] * 2, outcome=Outcome(Refusal("unreadable", "W" * 600, "no")))
    for side in wide.briefing.view.sides:
        side.groups = [replace(side.groups[0], spot=side.groups[0].spot._replace(letter=x)) for x in "ABCD"]
    shown = [*reports[:4], *reports[4:-1:6], wide, *crowded()]
    shown += [replace(report, full=False, new=True) for report in shown]
    return [*(REPORTS.report(report).html for report in shown), REPORTS.plain("W" * 300).html]


def crowded():
    """Three sides, two fronts, and vehicles and guns, from each chair."""
    for scenario, *nations in (
        ("J", "german", "american", "russian"),
        ("X", "german", "american"),
        ("H", "german", "american"),
    ):
        for table, events in islice(random_game(terms_of(scenario, *nations), 1), 0, 160, 40):
            yield from (report_of(briefing_of(table, seat), events) for seat in range(len(nations)))


@pytest.mark.parametrize("width", [375, 900])
@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.rotated
def test_nothing_overflows(browser, pages, width, scheme):
    page = browser.new_page(viewport={"width": width, "height": 800}, color_scheme=scheme)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    for html in pages:
        page.set_content(html)
        assert page.evaluate(OVERFLOWING) == []
        paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
        assert (paper == "rgb(255, 255, 255)") == (scheme == "light")
    assert fetched == []


@pytest.mark.rotated
@pytest.mark.parametrize("game", ["A", "solo"])
def test_a_turn_of_scenario_a_fits_a_phone(browser, game):
    page = browser.new_page(viewport={"width": PHONE, "height": 667})
    mails = mails_of(*GAMES[game])
    lines, heights, widths = zip(*(size(page, mail) for mail in mails if mail.status == "your-move"), strict=True)
    assert median(lines) <= 80 and median(heights) <= 1700 and max(widths) == PHONE
    if game != "solo":  # there each report holds its receipt
        assert median(len(mail.text.splitlines()) for mail in mails if mail.status == "waiting") <= 45
