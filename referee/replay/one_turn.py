"""One turn explained: its orders, its rulings with their arithmetic, and each card with its proof."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from referee import audit
from referee.audit.log.encoding import message
from referee.play.seat_runner import MAIN
from referee.replay.narration import begun, eyes_of, story, wording
from referee.reports import Templates
from referee.reports.outline import Outliner
from referee.reports.text_layout import as_text
from referee.rules.model.cards import CARDS


class CardProof(NamedTuple):
    """A card that left the pile, and what shows that it lay there all along."""

    entry: audit.LogEntry
    shuffle: audit.LogEntry
    position: int
    card: int
    salt: str

    @property
    def hashed(self) -> str:
        return message("position", self.shuffle.event.facts["number"], self.position, self.card, self.salt).decode()


def account(verdict: audit.Verdict, turn: int, templates: Templates) -> str:
    """As far as the file opens it. Turn 0 is the set-up."""
    terms, last = begun(verdict), verdict.entries[-1].turn
    if not 0 <= turn <= last:
        raise audit.AuditError(f"there is no turn {turn}: the log goes from 0, the set-up, to {last}")
    entries = [entry for entry in verdict.entries if entry.turn == turn]
    eyes, outliner = eyes_of(verdict, terms, verdict.seat), Outliner(templates)
    with wording():
        blocks = []
        for orders, run in groupby(entries, lambda entry: entry.event.kind == "order"):
            if orders:
                blocks += outliner.outline("replay/orders.txt", entries=[*run], eyes=eyes, main=MAIN, spell=_spell)
            else:
                blocks += story(outliner, (entry.event for entry in run), eyes)
        openings = [each for each in _openings(verdict.entries) if each.entry.turn == turn]
        outline = outliner.outline(
            "replay/account.txt", verdict=verdict, turn=turn, entries=entries, openings=openings, cards=CARDS, eyes=eyes
        )
        return as_text(each for block in outline for each in (blocks if block.tag == "story" else [block]))


def _openings(entries: Sequence[audit.LogEntry]) -> Iterator[CardProof]:
    shuffle = entries[0]
    for entry in entries:
        event = entry.event
        if event.kind == "shuffle":
            shuffle = entry
        elif event.kind == "draw":
            yield CardProof(entry, shuffle, event.facts["position"], event.facts["card"], entry.proof[0])
        elif event.kind == "deal" and event.private:
            for at, card in enumerate(event.private["cards"]):
                yield CardProof(entry, shuffle, event.facts["position"] + at, card, entry.proof[at])


def _spell(value: Any) -> str:
    """An order as it is logged, for one that came from no line."""
    if isinstance(value, dict):
        return ", ".join(_spell(each) if key == "is" else f"{key} {_spell(each)}" for key, each in value.items())
    return f"({' '.join(map(_spell, value))})" if isinstance(value, list) else str(value)
