"""Seeded games of random orders, seen as the reports that they would bring."""

from random import Random

from referee.audit.log.heads import Head
from referee.play.match import Match
from referee.play.odds import option
from referee.play.outcome import Briefing
from referee.play.standing_orders.model import Standing
from referee.players.simulation import shuffler
from referee.reports import Report, Reports, Templates
from referee.rules.engine import Table
from referee.rules.model.terms import SCENARIOS, agree
from referee.rules.movement.moves import ADVANCE, Move
from referee.rules.view import view

REPORTS = Reports(Templates())
ADDRESS, SUBJECT = "referee+g7k2-x8f3k2m9q4w7-12@club.test", "Up Front g7k2: Ann v Bob [x8f3k2m9q4w7]"
HEAD = Head("g7k2", 412, "5f" * 32, False, "ab" * 64).text()
RICHEST_FIRST = tuple(dict.fromkeys([*"HJXRAVKPWU", *SCENARIOS]))  # the scenarios with most wording of their own lead


def terms_of(scenario, *nations, troops=(), conditions=()):
    return agree(SCENARIOS[scenario], nations, troops, conditions)


def report_of(briefing, events=(), **more):
    """A full report, unless `full` says otherwise."""
    names = ["Ann", "Bob", "Cy"][: len(briefing.view.sides)]
    facts = {"game": "g7k2", "number": 12, "names": names, "head": HEAD, "sent": "Fri 3 May 18:04 UTC", "full": True}
    seen = [event.seen_by(briefing.view.seat) for event in events]
    return Report(briefing=briefing, events=seen, reply_to=ADDRESS, subject=SUBJECT, **facts | more)


def briefing_of(table, seat):
    asked = table.asked and table.asked.side.seat == seat
    options = [option(order, table) for order in table.options()] if asked else []
    return Briefing(view(table.game, seat, table.asked), options, Standing(), [])


def random_game(terms, seed, recorded=False):
    """The table at each question and at the end, with the events since the last. Squads tend to close in."""
    table, chance = Table.start(terms, shuffler(seed), recorded), Random(seed)
    while table.asked:
        yield table, table.take_events()
        options = list(table.options())
        eager = [order for order in options if isinstance(order, Move) and order.way == ADVANCE]
        kind = chance.choice(sorted({type(order).__name__ for order in options}))
        alike = [order for order in options if type(order).__name__ == kind]
        table.answer(chance.choice(eager if eager and chance.random() < 0.7 else alike))
    yield table, table.take_events()


def match_reports(terms, seed):
    """A match that the automatic player plays for both seats, with the report that asks for each move."""
    match, unseen = Match.start(terms, shuffler(seed)), [[] for _ in terms.armies]
    while (seat := match.waiting_for) is not None:
        events = match.take_events()
        unseen = [each + events for each in unseen]
        yield match, report_of(match.briefing(seat), unseen[seat], receipt=match.take_receipt(seat))
        unseen[seat] = []
        match.submit(seat, ["auto"])
