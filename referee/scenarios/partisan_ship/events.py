"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import DrawnFact, GroupFact


class PatrolDrawnEvent(TypedEvent, kind="patrol_drawn"):
    """The draw for the letters of the patrol's two groups."""

    seat: Fact[int] = logged("seat")
    drawn: DrawnFact = logged("drawn")
    position: Fact[int] = logged("position")
    left: Fact[str] = logged("left")
    right: Fact[str] = logged("right")


class LaunchesEvent(TypedEvent, kind="launches"):
    """A group takes to its boat."""

    group: GroupFact = logged("group")


class LandsEvent(TypedEvent, kind="boat_lands"):
    """A group leaves its boat."""

    group: GroupFact = logged("group")
    across: Fact[bool] = logged("across")
