"""A game on the table page, turn by turn. The tables are drawn while the game is played again from its log."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from jinja2 import Environment

from referee import audit
from referee.audit.checks.rerun import on_the_table, rerun, rerun_entries
from referee.pages.drawing import Hands, TableDrawer, as_lines
from referee.pages.packing import sparse
from referee.pages.table_page import table_page
from referee.replay.luck import Luck, luck
from referee.replay.narration import errors_as_audit_errors, terms_of_begun, viewer_of
from referee.reports import Templates
from referee.reports.narration import Viewer, event_blocks
from referee.reports.outline import Block, outline
from referee.rules.cardplay.events import CardsMovedEvent, DealEvent
from referee.rules.engine import Table
from referee.rules.model.events import Event, Facts
from referee.rules.model.state import Shuffler
from referee.rules.model.terms import Terms
from referee.rules.sequence.undo import UNDO
from referee.rules.view import View, card_view, onlooker_view, view

_Views = dict[int, tuple[View, Hands]]  # after each turn


class TurnNote(NamedTuple):
    """What someone has written about a turn. Turn 0 is the set-up."""

    turn: int
    by: str
    text: str
    commentator: bool = False


class WholeLog(NamedTuple):
    """What only the referee has of a game in progress: each entry's event with its private part, and the shuffles."""

    events: Sequence[Event]
    shuffler: Shuffler


def replay_page(
    verdict: audit.Verdict,
    seat: int,
    templates: Templates,
    *,
    public: bool = False,
    notes: Sequence[TurnNote] = (),
    whole: WholeLog | None = None,
    pause: Callable[[], None] = lambda: None,
) -> str:
    """The page, from that seat's side of the table. Raises AuditError if the game does not follow from its log.

    A `public` page shows no hand, and only what an onlooker saw happen. A game in progress has tables only if
    the `whole` log is given, and then only on a seat's own page. `pause` is called between short steps of the work.
    """
    terms, over = terms_of_begun(verdict), verdict.head.over
    viewer = viewer_of(verdict, terms, None if public else seat)
    shown = [] if public else [each for each in range(len(verdict.seats)) if over or each == verdict.seat]
    views = _views(verdict, terms, seat, shown, None if public else whole, pause)

    def frames(environment: Environment) -> list[Facts]:
        drawer, hands, found = TableDrawer(environment, viewer), _hands(verdict, shown), []
        for turn, entries in groupby(verdict.entries, lambda entry: entry.turn):
            pause()
            story = _story(environment, viewer, [entry.event for entry in entries], {} if views else hands[turn])
            said = [[note.by, note.text, note.commentator] for note in notes if note.turn == turn]
            table = drawer.table(*views[turn]) if turn in views else None
            found.append({"turn": turn, "story": as_lines(story), **sparse(table=table, notes=said)})
        return found

    with errors_as_audit_errors():
        turns, names = templates.with_fallback("page/part.txt", frames), [each.name for each in verdict.seats]
        events = [event.seen_by(None) for event in verdict.events] if public else verdict.events
        about = _about(verdict, audit.headline(terms, verdict.events), names[seat], bool(views))
        data = {
            "kind": "replay",
            "title": " v ".join(names),
            "about": about,
            "frames": turns,
            "luck": list(zip(names, map(_luck_rows, luck(events, len(names), terms.data)), strict=True)),
        }
        return table_page(data, story=[about, *(line[0] for turn in turns for line in turn["story"])])


def _views(
    verdict: audit.Verdict,
    terms: Terms,
    seat: int,
    shown: Sequence[int],
    whole: WholeLog | None,
    pause: Callable[[], None],
) -> _Views:
    views: _Views = {}
    latest: list[Table] = []

    def seen(table: Table) -> tuple[View, Hands]:
        game = table.game
        hands = {each: sorted(game.sides[each].hand) for each in shown}
        return view(game, seat, None) if shown else onlooker_view(game, seat), {
            each: [card_view(game, game.sides[each], card) for card in cards] for each, cards in hands.items()
        }

    def watch(table: Table) -> None:
        pause()
        latest[:] = [table]
        if ended := range(len(views), table.game.turn_number):
            views.update(dict.fromkeys(ended, seen(table)))

    if verdict.head.over:
        rerun(verdict, terms, watch)
    elif whole:
        events = [*whole.events, Event("end", "", {})]
        entries = [audit.LogEntry(index, 0, 0, "", event, False, []) for index, event in enumerate(events)]
        rerun_entries(entries, terms, whole.shuffler, watch, None)
    return views | {table.game.turn_number: seen(table) for table in latest}


def _about(verdict: audit.Verdict, terms: Terms, name: str, has_tables: bool) -> str:
    setting = ", ".join([f"scenario {terms.scenario.id}", *terms.conditions])
    unfinished = " The game is not over" + ("." if has_tables else ", so its table cannot be drawn from this file.")
    game = f"{terms.scenario.name} ({setting}), game {verdict.head.game}, from {name}'s side of the table."
    return game + unfinished * (not verdict.head.over)


def _luck_rows(side: dict[str, Luck]) -> list[list[str]]:
    return [
        [
            "Shots at their men that told" if what == "shot" else f"{what.title()} cards dealt",
            str(count.tries),
            str(count.got),
            f"{count.expected:.1f}",
            f"{-count.deviations if what == 'shot' else count.deviations:+.1f}",
        ]
        for what, count in side.items()
        if count.tries
    ]


def _story(environment: Environment, viewer: Viewer, events: list[Event], hands: dict[int, list[int]]) -> list[Block]:
    blocks, worded = list[Block](), partial(outline, environment, eyes=viewer)
    for played, run in groupby(events, _is_play):
        some = list(run)
        blocks += event_blocks(environment, some, viewer) if played else worded("replay/notes.txt", notes=some)
    return blocks + worded("replay/hands.txt", hands=hands)


def _is_play(event: Event) -> bool:
    """An undo is told in one note, and not move by move."""
    return on_the_table(event) and event.rule != UNDO


def _hands(verdict: audit.Verdict, seats: Sequence[int]) -> dict[int, dict[int, list[int]]]:
    """After each turn, these seats' hands."""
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
