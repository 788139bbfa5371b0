"""The events of vehicles and guns."""

from typing import Literal

from referee.rules.combat.events import Effect
from referee.rules.model.event_types import Fact, TypedEvent, logged, unlogged
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact, OptionalDrawnFact, TallyFact

ArmourEffect = Literal["none", "immobilise", "stun", "kill"]
AssaultEffect = Literal["killed", "none", "immobilise", "destroy"]  # "killed" is the attacker's fate


class UnbogEvent(TypedEvent, kind="unbog"):
    """A vehicle tries to get out of a bog."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    card: Fact[int] = logged("card")
    drawn: DrawnFact = logged("drawn")
    free: Fact[bool] = logged("free")
    needs: Fact[int | None] = logged("needs", default=None)  # the lowest black number, if not any


class SmokeFiredEvent(TypedEvent, kind="smoke_fired"):
    """Ordnance fires Smoke."""

    group: GroupFact = logged("group")
    target: GroupFact = logged("target")
    card: Fact[int] = logged("card")
    count: Fact[int] = logged("count")


class OverrunDeclaredEvent(TypedEvent, kind="overrun_declared"):
    """A vehicle sets out to overrun a group."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    target: GroupFact = logged("target")


class OverrunEvent(TypedEvent, kind="overrun"):
    """The strength of an overrun."""

    group: GroupFact = logged("group")
    target: GroupFact = logged("target")
    drawn: DrawnFact = logged("drawn")
    strength: TallyFact = logged("strength")
    flame: Fact[bool] = logged("flame")


class MishapEvent(TypedEvent, kind="mishap"):
    """An overrun at close quarters harms the vehicle."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    defender: ManFact = logged("defender")
    destroyed: Fact[bool] = logged("destroyed")


class MagneticMineEvent(TypedEvent, kind="magnetic_mine"):
    """A man tries to stick a magnetic mine on a vehicle."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")
    column: Fact[int] = logged("column")
    sticks: Fact[bool] = logged("sticks")
    number: Fact[int] = logged("number")


class AssaultEvent(TypedEvent, kind="assault"):
    """A man attacks a vehicle in close combat."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    target: GroupFact = logged("target")
    odds: TallyFact = logged("odds")
    drawn: DrawnFact = logged("drawn")
    total: Fact[int] = logged("total")
    effect: Fact[AssaultEffect] = logged("effect")
    explosive: Fact[bool] = unlogged("explosive")  # he used a demo charge or a magnetic mine


class ButtonedEvent(TypedEvent, kind="buttoned"):
    """A vehicle is buttoned up or pinned."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    pinned: Fact[bool] = logged("pinned")


class CrewKilledEvent(TypedEvent, kind="crew_killed"):
    """A crewman is killed."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    count: Fact[int] = logged("count")


class CrewHitEvent(TypedEvent, kind="crew_hit"):
    """An attack is resolved against a crew."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    strength: TallyFact = logged("strength")
    drawn: DrawnFact = logged("drawn")
    result: Fact[int] = logged("result")
    limit: Fact[int] = logged("limit")
    exposed: Fact[int] = logged("exposed")
    closed: Fact[bool] = logged("closed")
    effect: Fact[Effect] = logged("effect")


class ArmourHitEvent(TypedEvent, kind="armour_hit"):
    """An attack is resolved against armour."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    strength: TallyFact = logged("strength")
    drawn: DrawnFact = logged("drawn")
    result: Fact[int] = logged("result")
    flank: Fact[str] = logged("flank")  # the rule by which the flank armour counts, if it does
    armour: Fact[list[int]] = logged("armour")
    toss: OptionalDrawnFact = logged("toss")
    effect: Fact[ArmourEffect] = logged("effect")


class CriticalEvent(TypedEvent, kind="critical"):
    """A Critical Hit."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")
    destroyed: Fact[bool] = logged("destroyed")


class ImmobilisedEvent(TypedEvent, kind="immobilised"):
    """A vehicle is immobilised."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")


class StunnedEvent(TypedEvent, kind="stunned"):
    """A vehicle is stunned."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    times: Fact[int] = logged("times")


class BogEvent(TypedEvent, kind="bog"):
    """A vehicle checks for Bog."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")
    column: Fact[int] = logged("column")
    bogged: Fact[bool] = logged("bogged")
    why: Fact[str] = logged("why")  # the rule that calls for the check


EVENTS = (
    UnbogEvent, SmokeFiredEvent, OverrunDeclaredEvent, OverrunEvent, MishapEvent, MagneticMineEvent, AssaultEvent,
    ButtonedEvent, CrewKilledEvent, CrewHitEvent, ArmourHitEvent, CriticalEvent, ImmobilisedEvent, StunnedEvent,
    BogEvent,
)  # fmt: skip
