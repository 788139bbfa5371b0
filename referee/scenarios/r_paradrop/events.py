"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact


class ScatteredEvent(TypedEvent, kind="scattered"):
    """A group of paratroops comes down at another letter."""

    group: GroupFact = logged("group")
    letter: Fact[str] = logged("letter")


class LandedEvent(TypedEvent, kind="landed"):
    """The draw for the range chit at which a group lands."""

    group: GroupFact = logged("group")
    low: Fact[int] = logged("low")
    high: Fact[int] = logged("high")
    drawn: DrawnFact = logged("drawn")
    chit: Fact[int] = logged("chit")


class TreeLandingEvent(TypedEvent, kind="tree_landing"):
    """A paratrooper checks morale as he lands."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")
    morale: Fact[int] = logged("morale")
    passed: Fact[bool] = logged("passed")
