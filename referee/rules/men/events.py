"""The events of rallying, leaders, crews and weapons."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact, OptionalDrawnFact, WeaponFact


class GuardEvent(TypedEvent, kind="guard"):
    """A man guards prisoners."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    count: Fact[int] = logged("count")


class DroppedEvent(TypedEvent, kind="dropped"):
    """A weapon is dropped."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    weapon: WeaponFact = logged("weapon")
    lost: Fact[bool] = logged("lost")


class DestroyedEvent(TypedEvent, kind="destroyed"):
    """A man destroys a weapon."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    weapon: WeaponFact = logged("weapon")


class CrewedEvent(TypedEvent, kind="crewed"):
    """A man becomes a gunner's assistant."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    gunner: ManFact = logged("gunner")
    weapon: WeaponFact = logged("weapon")


class UncrewedEvent(TypedEvent, kind="uncrewed"):
    """A man is an assistant no longer."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")


class ArrangedEvent(TypedEvent, kind="arranged"):
    """A group's men change positions."""

    group: GroupFact = logged("group")
    men: Fact[list[str]] = logged("men")


class CommissarEvent(TypedEvent, kind="commissar"):
    """The commissar judges a pinned man."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    shot: Fact[bool] = logged("shot")


class CrewRallyEvent(TypedEvent, kind="crew_rally"):
    """Rally points are spent on a vehicle or gun."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    points: Fact[int] = logged("points")
    needs: Fact[int] = logged("needs")


class RallyEvent(TypedEvent, kind="rally"):
    """A Rally card is played on a group."""

    group: GroupFact = logged("group")
    card: Fact[int] = logged("card")
    value: Fact[int] = logged("value")
    men: Fact[list[str]] = logged("men")


class HeroEvent(TypedEvent, kind="hero"):
    """A Hero card is played on a man."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    card: Fact[int] = logged("card")
    rallied: Fact[bool] = logged("rallied")
    wounded: Fact[bool] = logged("wounded")


class PickUpEvent(TypedEvent, kind="pick_up"):
    """A man reaches for a weapon."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    weapon: WeaponFact = logged("weapon")
    drawn: OptionalDrawnFact = logged("drawn")
    taken: Fact[bool] = logged("taken")
    needs: Fact[int | None] = logged("needs", default=None)  # the lowest black number, if not any


class HandedOverEvent(TypedEvent, kind="handed_over"):
    """A man gives his weapon to another."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    taker: ManFact = logged("taker")
    weapon: WeaponFact = logged("weapon")
    swap: Fact[bool] = logged("swap")


class WoundedRepairEvent(TypedEvent, kind="wounded_repair"):
    """The draw for whether a wounded man may try a repair."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")
    able: Fact[bool] = logged("able")


class RepairEvent(TypedEvent, kind="repair"):
    """A man tries to repair a weapon."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    weapon: WeaponFact = logged("weapon")
    drawn: DrawnFact = logged("drawn")
    repair: Fact[int] = logged("repair")
    ruin: Fact[int] = logged("ruin")
    mended: Fact[bool] = logged("mended")
    ruined: Fact[bool] = logged("ruined")


EVENTS = (
    GuardEvent, DroppedEvent, DestroyedEvent, CrewedEvent, UncrewedEvent, ArrangedEvent, CommissarEvent, CrewRallyEvent,
    RallyEvent, HeroEvent, PickUpEvent, HandedOverEvent, WoundedRepairEvent, RepairEvent,
)  # fmt: skip
