"""The events of these building blocks."""

from referee.rules.model.event_types import Fact, TypedEvent, WordingFact, logged
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact


class SpareHeroEvent(TypedEvent, kind="spare_hero"):
    """A side is given a Hero card beyond its hand."""

    seat: Fact[int] = logged("seat")
    card: Fact[int] = logged("card")


class FixedTerrainEvent(TypedEvent, kind="fixed_terrain"):
    """A group halts in the terrain that lies at its range chit."""

    group: GroupFact = logged("group")
    name: WordingFact = logged("name")


class GroupShownEvent(TypedEvent, kind="group_shown"):
    """The men of a hidden group are laid out."""

    group: GroupFact = logged("group")
    men: Fact[list[str]] = logged("men")


class GroupExposedEvent(TypedEvent, kind="group_exposed"):
    """A group that was hidden can now be attacked."""

    group: GroupFact = logged("group")


class BoardingEvent(TypedEvent, kind="boarding"):
    """Men set out for a vehicle or a wreck."""

    group: GroupFact = logged("group")
    men: Fact[list[str]] = logged("men")


class AboardEvent(TypedEvent, kind="aboard"):
    """Men are inside a vehicle."""

    group: GroupFact = logged("group")
    men: Fact[list[str]] = logged("men")


class EmptyVehicleEvent(TypedEvent, kind="empty_vehicle"):
    """An empty vehicle is put on the table."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    letter: Fact[str] = logged("letter")
    chit: Fact[int] = logged("chit")


class WreckLeftEvent(TypedEvent, kind="wreck_left"):
    """A group moves off a wreck."""

    group: GroupFact = logged("group")
    for_good: Fact[bool] = logged("for_good")


class WreckBurnsEvent(TypedEvent, kind="wreck_burns"):
    """The draw for whether a wreck blows up."""

    drawn: DrawnFact = logged("drawn")
    least: Fact[int] = logged("least")
    explodes: Fact[bool] = logged("explodes")


class StrayStarshellEvent(TypedEvent, kind="stray_starshell"):
    """A starshell bursts over a group that is drawn from all those in play."""

    group: GroupFact = logged("group")
    drawn: DrawnFact = logged("drawn")
    among: Fact[int] = logged("among")


class StartsAtEvent(TypedEvent, kind="starts_at"):
    """A group starts at a range chit of its owner's choice."""

    group: GroupFact = logged("group")
    chit: Fact[int] = logged("chit")
