"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import GroupFact, OptionalDrawnFact


class ScoutedEvent(TypedEvent, kind="scouted"):
    """Scouts try to move without a card."""

    group: GroupFact = logged("group")
    way: Fact[int] = logged("way")
    chit: Fact[int] = logged("chit")
    drawn: OptionalDrawnFact = logged("drawn")
