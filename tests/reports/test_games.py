"""Whole seeded games: every report renders, both parts agree, and whatever it offers can be played."""

import re
from collections import Counter
from dataclasses import replace
from itertools import cycle, islice

import pytest
from selectolax.lexbor import LexborHTMLParser

from referee.orders.reading import read
from referee.play.parsing.wrapping import rejoin
from referee.reports.text_layout import SLACK, WIDTH
from referee.rules.model.terms import SCENARIOS
from tests.games import seeds, varied_terms
from tests.reports.parts import copyable, links, section, seen, words
from tests.reports.playing import (
    ADDRESS,
    REPORTS,
    RICHEST_FIRST,
    SUBJECT,
    briefing_of,
    match_reports,
    random_game,
    report_of,
)


def check_parts(report):
    body, full = REPORTS.report(report), report.full
    for line in body.text.splitlines():  # only an order with no comma to break at may run over, and not its remark
        if len(line) > WIDTH + SLACK:
            assert ", " not in line and "(" not in line and any(line in order for order in copyable(body.text)), line
    assert not re.search(r"\b(None|True|False)\b|[{}|@\x1e\x1f]", body.text)
    page = LexborHTMLParser(body.html)
    for drawn_only in page.css(".button, .board" if full else ".button"):
        drawn_only.decompose()
    assert Counter(words(body.text)) == Counter(words(seen(page.html)))


def check_draws_are_told(events, terms):
    story = " ".join(chapter.text for chapter in REPORTS.story(events, [a.nation for a in terms.armies]))
    turned_up = Counter(event.facts["card"] for event in events if event.kind == "draw")
    assert not turned_up - Counter(map(int, re.findall(r"#(\d+)", story)))


@pytest.mark.parametrize("seed", seeds(1, 2 * len(SCENARIOS)))
def test_every_event_and_question_renders_alike_in_both_parts(seed):
    terms, unseen, asked, everything = varied_terms(seed, RICHEST_FIRST), [], set(), []
    for step, (table, events) in enumerate(random_game(terms, seed)):
        unseen += events
        everything += events
        question = table.asked and (table.asked.kind, table.asked.facts.get("moment"), table.asked.facts.get("against"))
        if question not in asked or step % 80 == 0:
            asked.add(question)
            for seat in range(len(terms.armies)):
                report = report_of(briefing_of(table, seat), unseen)
                check_parts(report)
                check_parts(replace(report, full=False, new=True))
            unseen = []
    assert REPORTS.report(report_of(briefing_of(table, 0))).text.startswith("Game over.")
    check_draws_are_told(everything, terms)


def test_cards_that_a_search_shuffled_back_are_told():
    terms = varied_terms(0, ("difensa",))
    events = [event for _, events in islice(random_game(terms, 102), 12) for event in events]
    assert "draw cards shuffle starts_in" in " ".join(event.kind for event in events)
    check_draws_are_told(events, terms)


@pytest.mark.parametrize("full", [True, False])
@pytest.mark.parametrize("seed", seeds(1, len(SCENARIOS)))
def test_lines_to_copy_read_back(seed, full):
    for table, _ in islice(random_game(varied_terms(seed, RICHEST_FIRST), seed), 0, 400, 7):
        if not table.asked:
            break
        side = table.asked.side
        if table.asked.kind != "deploy":
            orders = copyable(REPORTS.report(report_of(briefing_of(table, side.seat), full=full)).text)
            assert orders
            for lines in orders:
                [line] = rejoin(lines)
                table.check(read(line, table))


@pytest.mark.parametrize("full", [True, False])
@pytest.mark.parametrize("seed", seeds(1, len(SCENARIOS)))
def test_every_link_and_every_line_to_copy_is_a_mail_that_the_referee_takes(seed, full):
    for wanted, (match, report) in zip(
        cycle([1, 0, 0]), islice(match_reports(varied_terms(seed, RICHEST_FIRST), seed), 24)
    ):
        view = report.briefing.view
        if not (wanted or view.asked.kind != "turn"):
            continue
        body = REPORTS.report(replace(report, full=full))
        mails = []
        for address, subject, lines in links(body.html):
            assert (address, subject) == (ADDRESS, SUBJECT)
            mails.append(lines)
        if view.asked.kind == "deploy":
            mails.append([line for order in copyable(body.text)[:-1] for line in order])
        if view.asked.kind == "turn":
            assert "Write a whole turn" in body.html
            steps = [lines for lines in mails if lines[-1] == "more"]
            assert len(steps) == len(copyable(body.text)) - len(re.findall(r"(?m)^  (pass|end turn)", body.text[-900:]))
        assert mails
        assert section(body.text, "THE TABLE")
        for lines in mails:
            outcome = match.submit(view.seat, [*rejoin(lines), "check"])
            assert (outcome.refusal, outcome.ignored) == (None, []), lines
