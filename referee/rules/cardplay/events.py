"""The events of the deck and the hands."""

from referee.rules.model.event_types import Fact, TypedEvent, WordingFact, logged
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact


class ShuffleEvent(TypedEvent, kind="shuffle"):
    """The discards and what is left of the draw pile are shuffled."""

    number: Fact[int] = logged("number")
    size: Fact[int] = logged("size")
    pile: Fact[list[int]] = logged("pile", private=True)


class DrawEvent(TypedEvent, kind="draw"):
    """The top card is turned up."""

    shuffle: Fact[int] = logged("shuffle")
    position: Fact[int] = logged("position")
    card: Fact[int] = logged("card")
    to: Fact[str] = logged("to")


class DealEvent(TypedEvent, kind="deal"):
    """Cards leave the draw pile face down."""

    shuffle: Fact[int] = logged("shuffle")
    position: Fact[int] = logged("position")
    count: Fact[int] = logged("count")
    to: Fact[str] = logged("to")
    cards: Fact[list[int] | None] = logged("cards", default=None, private=True)


class CardsMovedEvent(TypedEvent, kind="cards"):
    """Cards move between hands, the table and the discards, either face up or face down."""

    source: Fact[str] = logged("from")
    to: Fact[str] = logged("to")
    count: Fact[int] = logged("count")
    face_up: Fact[list[int] | None] = logged("cards", default=None)
    face_down: Fact[list[int] | None] = logged("cards", default=None, private=True)

    @property
    def cards(self) -> list[int]:
        """Those that this copy of the event shows."""
        return self.face_down or self.face_up or []


class PositionEvent(TypedEvent, kind="position"):
    """A Random Position draw picks a man."""

    group: GroupFact = logged("group")
    why: WordingFact = logged("why")
    drawn: DrawnFact = logged("drawn")
    column: Fact[int] = logged("column")
    position: Fact[int] = logged("position")
    man: ManFact = logged("man")


class RemovedEvent(TypedEvent, kind="removed"):
    """A card leaves the game."""

    card: Fact[int] = logged("card")
    what: Fact[str] = logged("what")  # a kind of card, as a scenario's `remove` names it
    left: Fact[int] = logged("left")


class DeckEndsEvent(TypedEvent, kind="deck_ends"):
    """The draw pile runs out."""

    number: Fact[int] = logged("number")
    last: Fact[bool] = logged("last")


class DiscardsEvent(TypedEvent, kind="discards"):
    """A player discards."""

    seat: Fact[int] = logged("seat")
    count: Fact[int] = logged("count")
    shown: Fact[list[int]] = logged("shown")


EVENTS = (
    ShuffleEvent, DrawEvent, DealEvent, CardsMovedEvent, PositionEvent, RemovedEvent, DeckEndsEvent, DiscardsEvent,
)  # fmt: skip
