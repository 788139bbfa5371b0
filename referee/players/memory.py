"""Which cards a seat has seen leave the draw pile, for good or until the next shuffle."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated

from referee.rules.cardplay.events import CardsMovedEvent, DrawEvent, ShuffleEvent
from referee.rules.model.events import Event
from referee.stored import StoredData, key

LASTING = ("table", "removed")  # a card that was seen to go to a hand may since have been discarded unseen
_KINDS = {DrawEvent.kind, CardsMovedEvent.kind, ShuffleEvent.kind}


@dataclass
class Memory(StoredData):
    seat: Annotated[int, key("seat")]
    # a card, to the table, the discard pile or out of the game
    places: Annotated[dict[int, str], key("places")] = field(default_factory=dict)

    def watch(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.kind not in _KINDS:
                continue
            if draw := DrawEvent.from_log(event):
                self.places[draw.card] = draw.to
            elif moved := CardsMovedEvent.from_log(event.seen_by(self.seat)):
                self.places |= dict.fromkeys(moved.cards, moved.to)
            elif event.kind == ShuffleEvent.kind:
                self.places = {card: place for card, place in self.places.items() if place in LASTING}

    @property
    def gone(self) -> list[int]:
        return sorted(self.places)
