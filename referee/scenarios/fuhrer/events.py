"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact


class HouseSearchedEvent(TypedEvent, kind="house_searched"):
    """A group searches its Buildings."""

    group: GroupFact = logged("group")
    needs: Fact[int] = logged("needs")
    drawn: DrawnFact = logged("drawn")
    found: Fact[bool] = logged("found")


class QuarrySeizedEvent(TypedEvent, kind="quarry_seized"):
    """A group takes der Führer in close combat."""

    group: GroupFact = logged("group")


class QuarryGuardedEvent(TypedEvent, kind="quarry_guarded"):
    """A man becomes der Führer's guard."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")


class QuarryLostEvent(TypedEvent, kind="quarry_lost"):
    """Der Führer disappears, and must be found again."""
