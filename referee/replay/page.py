"""A game as one page that needs no network.

The tables are the reports' own, drawn while the game is played again from its log. From turn to turn they are
much alike, so they are stored compressed and the page unpacks them. The story is plain HTML.
"""

import base64
import gzip
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from types import SimpleNamespace

from jinja2 import Environment

from referee import audit
from referee.audit.checks.rerun import on_the_table, rerun
from referee.play.standing_orders.model import Standing
from referee.replay.luck import luck
from referee.replay.narration import errors_as_audit_errors, terms_of_begun, viewer_of
from referee.reports import Templates, html_layout
from referee.reports.narration import Viewer, event_blocks
from referee.reports.outline import Block, outline
from referee.rules.cardplay.events import CardsMovedEvent, DealEvent
from referee.rules.engine import Table
from referee.rules.model.events import Event
from referee.rules.sequence.undo import UNDO
from referee.rules.view import View, card_view, view


def replay_page(verdict: audit.Verdict, seat: int, templates: Templates) -> str:
    """The page, from that seat's side. Raises AuditError if a finished game does not follow from its log."""
    terms, views = terms_of_begun(verdict), dict[int, list[View]]()
    viewer = viewer_of(verdict, terms, seat)
    if verdict.head.over:
        rerun(verdict, terms, partial(_collect_views, views, seat))

    def render(environment: Environment) -> str:
        renderer, hands = _PageRenderer(environment, viewer), _hands(verdict)
        turns = [
            {"number": turn, "html": renderer.turn(list(entries), {} if turn in views else hands[turn])}
            for turn, entries in groupby(verdict.entries, lambda entry: entry.turn)
        ]
        tables = json.dumps({turn: renderer.table(*seen) for turn, seen in views.items()})
        return environment.get_template("replay/page.html").render(
            verdict=verdict, terms=audit.headline(terms, verdict.events), seat=seat, turns=turns,
            luck=luck(verdict.events, len(verdict.seats), terms.data),
            tables=base64.b64encode(gzip.compress(tables.encode(), 6, mtime=0)).decode(),
        )  # fmt: skip

    with errors_as_audit_errors():
        return templates.with_fallback("replay/page.html", render)


def _collect_views(views: dict[int, list[View]], seat: int, table: Table) -> None:
    """For each turn that has ended, add the seat's own view, then one for each other hand."""
    game = table.game
    if ended := range(len(views), game.turn_number + bool(game.result)):
        own = view(game, seat, None)
        others = [
            replace(own, seat=side.seat, hand=[card_view(game, side, card) for card in sorted(side.hand)])
            for side in game.sides
            if side.seat != seat
        ]
        views |= {turn: [own, *others] for turn in ended}


def _is_play(event: Event) -> bool:
    """An undo is told in one note, and not move by move."""
    return on_the_table(event) and event.rule != UNDO


def _hands(verdict: audit.Verdict) -> dict[int, dict[int, list[int]]]:
    """After each turn, the hands that the file shows."""
    seats = [seat for seat in range(len(verdict.seats)) if verdict.head.over or seat == verdict.seat]
    places, found = defaultdict[str, set[int]](set), {}
    for turn, entries in groupby(verdict.entries, lambda entry: entry.turn):
        for entry in entries:
            if deal := DealEvent.from_log(entry.event):
                places[deal.to].update(deal.cards or ())
            elif moved := CardsMovedEvent.from_log(entry.event):
                places[moved.source].difference_update(moved.cards)
                places[moved.to].update(moved.cards)
        found[turn] = {seat: sorted(places[f"hand:{seat}"]) for seat in seats}
    return found


class _PageRenderer:
    def __init__(self, environment: Environment, viewer: Viewer) -> None:
        self._environment, self._viewer = environment, viewer
        self._outline = partial(outline, environment, eyes=viewer)
        self._layout = environment.get_template("report/report.html")

    def table(self, own: View, *others: View) -> str:
        blocks = [block for block in self._part("table", own) if block.tag not in ("title", "small")]
        for each in own, *others:
            blocks += self._part("holder", each) + [block for block in self._part("hand", each) if block.tag == "card"]
        return self._html([*blocks, *self._part("score", own)], html_layout.lanes(own))

    def turn(self, entries: Sequence[audit.LogEntry], hands: dict[int, list[int]]) -> str:
        blocks: list[Block] = []
        for played, run in groupby((entry.event for entry in entries), _is_play):
            if played:
                blocks += event_blocks(self._environment, run, self._viewer)
            else:
                blocks += self._outline("replay/notes.txt", notes=list(run))
        return self._html(blocks + self._outline("replay/hands.txt", hands=hands), [])

    def _part(self, part: str, seen: View) -> list[Block]:
        return self._outline(
            "replay/part.txt", part=part, view=seen,
            report=SimpleNamespace(number=0), stamp="", standing=Standing(), asked=None,
            full=True, uses={}, drawn_now=(), leaders=None,
        )  # fmt: skip

    def _html(self, blocks: Iterable[Block], lanes: list[html_layout.Lane]) -> str:
        context = self._layout.new_context({**html_layout.context(blocks, lanes), "stamp": ""})
        return "".join(self._layout.blocks["content"](context))
