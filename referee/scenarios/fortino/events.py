"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import DrawnFact, GroupFact


class WokenEvent(TypedEvent, kind="woken"):
    """The men who start awake."""

    men: Fact[list[str]] = logged("men")


class CreptUpEvent(TypedEvent, kind="crept_up"):
    """The draw for how far a group has crept up."""

    group: GroupFact = logged("group")
    drawn: DrawnFact = logged("drawn")
    chit: Fact[int] = logged("chit")


class RousedEvent(TypedEvent, kind="roused"):
    """A sleeping group is roused."""

    group: GroupFact = logged("group")


class StirringManyEvent(TypedEvent, kind="stirring_many"):
    """A group is too large to draw for at once."""

    group: GroupFact = logged("group")


class StirringEvent(TypedEvent, kind="stirring"):
    """The draw for how many men of a group are awake."""

    group: GroupFact = logged("group")
    drawn: DrawnFact = logged("drawn")
    column: Fact[int] = logged("column")
    count: Fact[int] = logged("count")
