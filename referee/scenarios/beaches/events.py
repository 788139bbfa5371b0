"""The events of a landing."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact, OptionalDrawnFact


class ShakenEvent(TypedEvent, kind="shaken"):
    """The men of a group are about to check morale, under bombardment or air attack."""

    group: GroupFact = logged("group")


class PillboxRadioEvent(TypedEvent, kind="pillbox_radio"):
    """A man in the Pillbox is given a radio."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")


class SwimEvent(TypedEvent, kind="swim"):
    """The draw for whether a swimming vehicle sinks."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")
    sinks: Fact[bool] = logged("sinks")


class ShellHoleEvent(TypedEvent, kind="shell_hole"):
    """The draw for whether a group finds shell holes in Open Ground."""

    group: GroupFact = logged("group")
    drawn: DrawnFact = logged("drawn")


class NavalFireEvent(TypedEvent, kind="naval_fire"):
    """The draw for the group on which naval fire falls, if on any."""

    target: GroupFact = logged("target")
    drawn: DrawnFact = logged("drawn")
    column: Fact[int] = logged("column")
    position: Fact[int] = logged("position")
    falls: Fact[bool] = logged("falls")


class AirAttackEvent(TypedEvent, kind="air_attack"):
    """A group calls aircraft."""

    group: GroupFact = logged("group")
    card: Fact[int] = logged("card")
    drawn: OptionalDrawnFact = logged("drawn")
    comes: Fact[bool] = logged("comes")
