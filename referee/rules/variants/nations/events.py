"""The events of national rules."""

from referee.rules.model.event_types import Fact, TypedEvent, WordingFact, logged
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact


class BanzaiEvent(TypedEvent, kind="banzai"):
    """A group declares Banzai."""

    group: GroupFact = logged("group")
    target: GroupFact = logged("target")
    card: Fact[int] = logged("card")
    rallied: Fact[list[str]] = logged("rallied")


class StormEvent(TypedEvent, kind="storm"):
    """A Banzai reaches its target."""

    group: GroupFact = logged("group")
    target: GroupFact = logged("target")
    men: Fact[list[str]] = logged("men")


class ThroughMinesEvent(TypedEvent, kind="through_mines"):
    """The draw for whether a charging man crosses the mines."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")
    lives: Fact[bool] = logged("lives")


class BanzaiEndsEvent(TypedEvent, kind="banzai_ends"):
    """A Banzai is over."""

    group: GroupFact = logged("group")


class ChargeEvent(TypedEvent, kind="charge"):
    """A group declares a Charge."""

    group: GroupFact = logged("group")
    target: GroupFact = logged("target")
    card: Fact[int] = logged("card")
    rallied: Fact[list[str]] = logged("rallied")


class ChargeEndsEvent(TypedEvent, kind="charge_ends"):
    """A Charge is over."""

    group: GroupFact = logged("group")


class CounterattackEvent(TypedEvent, kind="counterattack"):
    """The target of a Banzai counterattacks."""

    group: GroupFact = logged("group")
    target: GroupFact = logged("target")
    men: Fact[list[str]] = logged("men")


class BerserkEvent(TypedEvent, kind="berserk"):
    """A man goes berserk."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")


class BerserkChargeEvent(TypedEvent, kind="berserk_charge"):
    """A berserk man charges a group."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    target: GroupFact = logged("target")


class CalmsEvent(TypedEvent, kind="calms"):
    """A berserk man comes to his senses."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")


class SurrendersEvent(TypedEvent, kind="surrenders"):
    """A group surrenders."""

    group: GroupFact = logged("group")


class DefiantEvent(TypedEvent, kind="defiant"):
    """A group is attacked after surrendering."""

    group: GroupFact = logged("group")


class StandsFastEvent(TypedEvent, kind="stands_fast"):
    """A man does not rout."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")


class LeftOutEvent(TypedEvent, kind="left_out"):
    """A squad is cut before it forms its groups."""

    seat: Fact[int] = logged("seat")
    men: Fact[list[str]] = logged("men")


class RearmedEvent(TypedEvent, kind="rearmed"):
    """A man is given another weapon before play."""

    seat: Fact[int] = logged("seat")
    man: Fact[str] = logged("man")
    weapon: WordingFact = logged("weapon")


class ExtraMenEvent(TypedEvent, kind="extra_men"):
    """The draw for how many men join a force."""

    seat: Fact[int] = logged("seat")
    drawn: DrawnFact = logged("drawn")
    count: Fact[int] = logged("count")


class ExtraManEvent(TypedEvent, kind="extra_man"):
    """The draw for one of those men."""

    seat: Fact[int] = logged("seat")
    drawn: DrawnFact = logged("drawn")
    man: Fact[str] = logged("man")
    among: Fact[int] = logged("among")


class TankDrawnEvent(TypedEvent, kind="tank_drawn"):
    """The draw for the type of a tank."""

    seat: Fact[int] = logged("seat")
    drawn: DrawnFact = logged("drawn")
    position: Fact[int] = logged("position")
    man: Fact[str] = logged("man")


class SupplyEvent(TypedEvent, kind="supply"):
    """The draw for whether a side is short of a weapon."""

    seat: Fact[int] = logged("seat")
    drawn: DrawnFact = logged("drawn")
    position: Fact[int] = logged("position")
    weapon: Fact[str] = logged("weapon")
    short: Fact[bool] = logged("short")


class ChaplainEvent(TypedEvent, kind="chaplain"):
    """A side names its chaplain."""

    seat: Fact[int] = logged("seat")
    man: Fact[str] = logged("man")


# Those that report/events.txt words. A rule object lists each of the others in its `news`.
EVENTS = (
    BanzaiEvent, StormEvent, ThroughMinesEvent, BanzaiEndsEvent, CounterattackEvent, BerserkEvent, BerserkChargeEvent,
    CalmsEvent, SurrendersEvent, DefiantEvent,
)  # fmt: skip
