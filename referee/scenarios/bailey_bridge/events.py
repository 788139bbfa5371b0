"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import DrawnFact, GroupFact


class FilingEvent(TypedEvent, kind="filing"):
    """A group starts to move to another letter."""

    group: GroupFact = logged("group")
    letter: Fact[str] = logged("letter")


class BridgeRepairEvent(TypedEvent, kind="bridge_repair"):
    """A group tries to repair the bridge."""

    group: GroupFact = logged("group")
    drawn: DrawnFact = logged("drawn")
    done: Fact[bool] = logged("done")


class BridgeLaidEvent(TypedEvent, kind="bridge_laid"):
    """The bridge is placed."""

    group: GroupFact = logged("group")
    chit: Fact[int] = logged("chit")


class BridgeHoledEvent(TypedEvent, kind="bridge_holed"):
    """The bridge is damaged."""


class FiledEvent(TypedEvent, kind="filed"):
    """A group has reached its new letter."""

    group: GroupFact = logged("group")
    letter: Fact[str] = logged("letter")
