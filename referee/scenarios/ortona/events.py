"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact, WeaponFact


class HeldBackEvent(TypedEvent, kind="held_back"):
    """Men are held back at set-up."""

    seat: Fact[int] = logged("seat")
    men: Fact[list[str]] = logged("men")
    charge: Fact[bool] = logged("charge")


class MouseHoleEvent(TypedEvent, kind="mouse_hole"):
    """A man tries to blow a hole through a wall."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    weapon: WeaponFact = logged("weapon")
    target: GroupFact = logged("target")
    drawn: DrawnFact = logged("drawn")
    done: Fact[bool] = logged("done")
