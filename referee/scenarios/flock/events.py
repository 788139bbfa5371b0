"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import DrawnFact, GroupFact


class DawnEvent(TypedEvent, kind="dawn"):
    """The draw for whether day breaks."""

    drawn: DrawnFact = logged("drawn")
    day: Fact[bool] = logged("day")


class SlipAwayEvent(TypedEvent, kind="slip_away"):
    """The draw for whether a group gets away."""

    group: GroupFact = logged("group")
    drawn: DrawnFact = logged("drawn")
