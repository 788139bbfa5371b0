"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import DrawnFact


class EntryDrawnEvent(TypedEvent, kind="entry_drawn"):
    """The draw for the letter at which reinforcements enter."""

    seat: Fact[int] = logged("seat")
    drawn: DrawnFact = logged("drawn")
    position: Fact[int] = logged("position")
    letter: Fact[str] = logged("letter")
    free: Fact[bool] = logged("free")
