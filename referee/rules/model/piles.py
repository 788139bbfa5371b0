"""Where the action cards are that are neither in a hand nor on a group."""

from dataclasses import dataclass, field
from typing import Annotated

from referee.rules.model.cards import DECK
from referee.stored import StoredData, key


@dataclass(slots=True)
class Deck(StoredData):
    pile: Annotated[list[int], key("pile")] = field(default_factory=list)  # the top card is last
    discard: Annotated[list[int], key("discard")] = field(default_factory=lambda: list(DECK))
    removed: Annotated[list[int], key("removed")] = field(default_factory=list)
    aside: Annotated[list[int], key("aside")] = field(default_factory=list)  # face up, while a player shares them out
    to_remove: Annotated[dict[str, int], key("to_remove")] = field(default_factory=dict)  # by kind, or kind and figure
    shuffles: Annotated[int, key("shuffles")] = 0
    drawn: Annotated[int, key("drawn")] = 0  # since the last shuffle
    number: Annotated[int, key("number")] = 1  # which deck this is (16.2)
    # A kind of card that counts as another kind's removal (16.1).
    removed_as: Annotated[dict[str, str], key("removed_as")] = field(default_factory=dict)
