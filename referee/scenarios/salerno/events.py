"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import GroupFact, ManFact


class TankSpottedEvent(TypedEvent, kind="tank_spotted"):
    """The hidden tank is put in its true place."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    chit: Fact[int] = logged("chit")


class CamouflageOffEvent(TypedEvent, kind="camouflage_off"):
    """The tank spends its action on being revealed."""

    group: GroupFact = logged("group")


class SlippedAwayEvent(TypedEvent, kind="slipped_away"):
    """A group leaves the table for points."""

    group: GroupFact = logged("group")
    men: Fact[list[str]] = logged("men")
