"""A game as one page that needs no network.

The tables are the reports' own, drawn while the game is played again from its log. From turn to turn they are
much alike, so they travel compressed and the page unpacks them. The story is plain HTML.
"""

import base64
import gzip
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from types import SimpleNamespace

from referee import audit
from referee.audit.checks.rerun import on_the_table, rerun
from referee.play.standing_orders.model import Standing
from referee.replay.luck import luck
from referee.replay.narration import begun, eyes_of, story, wording
from referee.reports import Templates, html_layout
from referee.reports.narration import Eyes
from referee.reports.outline import Block, Outliner
from referee.rules.engine import Table
from referee.rules.view import View, card_view, view


def replay_page(verdict: audit.Verdict, seat: int, templates: Templates) -> str:
    """From that seat's side of the table. Raises AuditError if a finished game does not follow from its log."""
    terms = begun(verdict)
    artist = _Artist(templates, eyes_of(verdict, terms, seat), seat)
    if verdict.head.over:
        rerun(verdict, terms, artist.watch)
    with wording():
        hands = _hands(verdict)
        turns = [
            {"number": turn, "html": artist.turn(list(entries), {} if turn in artist.views else hands[turn])}
            for turn, entries in groupby(verdict.entries, lambda entry: entry.turn)
        ]
        tables = json.dumps({turn: artist.table(*seen) for turn, seen in artist.views.items()})
        return templates.render(
            "replay/page.html", verdict=verdict, terms=audit.headline(terms, verdict.events), seat=seat, turns=turns,
            luck=luck(verdict.events, len(verdict.seats)), drawn=len(artist.views),
            tables=base64.b64encode(gzip.compress(tables.encode(), 6, mtime=0)).decode(),
        )  # fmt: skip


def _hands(verdict: audit.Verdict) -> dict[int, dict[int, list[int]]]:
    """After each turn, the hands that the file opens."""
    seats = [seat for seat in range(len(verdict.seats)) if verdict.head.over or seat == verdict.seat]
    places, found = defaultdict[str, set[int]](set), {}
    for turn, entries in groupby(verdict.entries, lambda entry: entry.turn):
        for event in (entry.event for entry in entries if entry.event.kind in ("deal", "cards")):
            cards = (event.private or event.facts).get("cards", [])
            places[event.facts.get("from", "")].difference_update(cards)
            places[event.facts["to"]].update(cards)
        found[turn] = {seat: sorted(places[f"hand:{seat}"]) for seat in seats}
    return found


class _Artist:
    def __init__(self, templates: Templates, eyes: Eyes, seat: int) -> None:
        self._outliner, self._eyes, self._seat = Outliner(templates), eyes, seat
        self._layout = templates.environment.get_template("report/report.html")
        self.views: dict[int, list[View]] = {}  # as each turn left the table: his own, then one for each other hand

    def watch(self, table: Table) -> None:
        game = table.game
        ended = range(len(self.views), game.turn + bool(game.result))
        if ended:
            own = view(game, self._seat, None)
            others = [
                replace(own, seat=side.seat, hand=[card_view(game, side, card) for card in sorted(side.hand)])
                for side in game.sides
                if side.seat != self._seat
            ]
            self.views |= {turn: [own, *others] for turn in ended}

    def table(self, own: View, *others: View) -> str:
        blocks = [block for block in self._part("table", own) if block.tag not in ("title", "small")]
        for each in own, *others:
            blocks += self._part("holder", each) + [block for block in self._part("hand", each) if block.tag == "card"]
        return self._html([*blocks, *self._part("score", own)], html_layout.lanes(own))

    def turn(self, entries: Sequence[audit.LogEntry], hands: dict[int, list[int]]) -> str:
        blocks: list[Block] = []
        for played, run in groupby((entry.event for entry in entries), on_the_table):
            if played:
                blocks += story(self._outliner, run, self._eyes)
            else:
                blocks += self._outliner.outline("replay/notes.txt", notes=list(run), eyes=self._eyes)
        return self._html(blocks + self._outliner.outline("replay/hands.txt", hands=hands, eyes=self._eyes), [])

    def _part(self, part: str, seen: View) -> list[Block]:
        return self._outliner.outline(
            "replay/part.txt", part=part, view=seen, eyes=self._eyes,
            report=SimpleNamespace(number=0), stamp="", standing=Standing(), asked=None,
        )  # fmt: skip

    def _html(self, blocks: Iterable[Block], lanes: list[html_layout.Lane]) -> str:
        context = self._layout.new_context(
            {"runs": html_layout.runs(blocks), "facing": html_layout.facing, "lanes": lanes}
        )
        return "".join(self._layout.blocks["content"](context))
