"""Which cards a seat has seen leave the draw pile, for good or until the next shuffle."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated

from referee.rules.model.events import Event
from referee.stored import StoredData, key

LASTING = ("table", "removed")  # a card that was seen to go to a hand may since have been discarded unseen


@dataclass
class Memory(StoredData):
    seat: Annotated[int, key("seat")]
    places: Annotated[dict[int, str], key("places")] = field(
        default_factory=dict
    )  # a card, to the table, the discard pile or out of the game

    def watch(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.kind == "shuffle":
                self.places = {card: place for card, place in self.places.items() if place in LASTING}
            elif event.kind == "draw":
                self.places[event.facts["card"]] = event.facts["to"]
            elif event.kind == "cards":
                seen = event.seen_by(self.seat)
                self.places |= dict.fromkeys((seen.private or seen.facts).get("cards", ()), seen.facts["to"])

    @property
    def gone(self) -> list[int]:
        return sorted(self.places)
