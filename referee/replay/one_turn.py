"""One turn explained: its orders, its rulings with their arithmetic, and each card with its proof."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from jinja2 import Environment

from referee import audit
from referee.play.held import MAIN
from referee.replay.narration import errors_as_audit_errors, terms_of_begun, viewer_of
from referee.reports import Templates
from referee.reports.narration import Viewer, event_blocks
from referee.reports.outline import outline
from referee.reports.text_layout import as_text
from referee.rules.cardplay.events import DealEvent, DrawEvent, ShuffleEvent
from referee.rules.model.game_data import game_data
from referee.rules.sequence.events import OrderEvent
from referee.rules.sequence.undo import UNDO, UndoEvent


class CardProof(NamedTuple):
    """A card that left the pile, with the shuffle that put it at that position."""

    entry: audit.LogEntry
    shuffle: audit.LogEntry
    shuffle_number: int
    position: int
    card: int


def account(verdict: audit.Verdict, turn: int, templates: Templates) -> str:
    """One turn as text, with as much as the file shows. Turn 0 is the set-up."""
    terms, last = terms_of_begun(verdict), verdict.entries[-1].turn
    if not 0 <= turn <= last:
        raise audit.AuditError(f"there is no turn {turn}: the log goes from 0, the set-up, to {last}")
    viewer = viewer_of(verdict, terms, verdict.seat)
    with errors_as_audit_errors():
        return templates.with_fallback("replay/account.txt", partial(_render, verdict, turn, viewer))


def _render(verdict: audit.Verdict, turn: int, viewer: Viewer, environment: Environment) -> str:
    entries = [entry for entry in verdict.entries if entry.turn == turn]
    blocks = []
    for orders, run in groupby(entries, lambda entry: entry.event.kind == OrderEvent.kind):
        if orders:
            blocks += outline(environment, "replay/orders.txt", entries=[*run], eyes=viewer, main=MAIN, spell=_spell)
        else:
            blocks += event_blocks(environment, (entry.event for entry in run if entry.event.rule != UNDO), viewer)
    proofs = [each for each in _proofs(verdict.entries) if each.entry.turn == turn and each.entry.event.rule != UNDO]
    undos = [
        each for each in verdict.entries if (undo := UndoEvent.from_log(each.event)) and undo.turn <= turn <= each.turn
    ]
    cards = game_data(viewer.figures).cards
    frame = outline(
        environment, "replay/account.txt",
        verdict=verdict, turn=turn, entries=entries, openings=proofs, undos=undos, cards=cards, eyes=viewer,
    )  # fmt: skip
    return as_text(each for block in frame for each in (blocks if block.tag == "story" else [block]))


def _proofs(entries: Sequence[audit.LogEntry]) -> Iterator[CardProof]:
    shuffle = entries[0]
    for entry in entries:
        if entry.event.kind == ShuffleEvent.kind:
            shuffle = entry
        elif draw := DrawEvent.from_log(entry.event):
            yield CardProof(entry, shuffle, draw.shuffle, draw.position, draw.card)
        elif deal := DealEvent.from_log(entry.event):
            for at, card in enumerate(deal.cards or ()):
                yield CardProof(entry, shuffle, deal.shuffle, deal.position + at, card)


def _spell(value: Any) -> str:
    """An order as it is logged, for one that came from no line."""
    if isinstance(value, dict):
        return ", ".join(_spell(each) if key == "is" else f"{key} {_spell(each)}" for key, each in value.items())
    return f"({' '.join(map(_spell, value))})" if isinstance(value, list) else str(value)
