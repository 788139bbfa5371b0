"""The ladder's times under a system date that is wrong for a while."""

from datetime import timedelta

import pytest

from referee.club.ladder import months_after
from referee.store import club as tables
from tests.club.clubhouse import match
from tests.desk.post import TERMS
from tests.desk.test_safe_defaults import YEARS, run_for
from tests.games import swept

HOUR = timedelta(hours=1)


@pytest.mark.parametrize("error", swept([YEARS, -YEARS, timedelta(days=150)]))
@pytest.mark.parametrize("begun_under_it", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_deadlines_drops_and_the_year_are_as_if_it_had_been_right(club, players, error, begun_under_it):
    ann, bob, cat, dan, eve, *_ = players

    def begin():
        match(bob, ann, TERMS)
        bob.reply("resign")
        match(dan, cat, TERMS)
        eve.ask("ladder inactive")

    run_for(club, HOUR)
    start = club.now
    if not begun_under_it:
        begin()
    run_for(club, HOUR, error)
    if begun_under_it:
        begin()
    rungs = club.rungs
    run_for(club, HOUR, -error)
    book, settings = club.book, club.sheet(lambda sheet: sheet.ladder.settings)
    times = book.matches[0].deadline, book.members[5].next_drop, book.members[1].last.when
    for time, months in zip(times, (settings.ladder_match_months, settings.ladder_drop_months, 0), strict=True):
        assert abs(time - months_after(start, months)) < timedelta(days=3)  # months differ in length
    assert (club.rungs, book.year, book.matches[0].overdue, book.members[1].honours) == (rungs, start.year, False, [])
    with club.database.reading() as session:
        assert tables.ladder_is_due(session, min(times[:2]) + HOUR)
