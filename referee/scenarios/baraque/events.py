"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import DrawnFact, GroupFact


class StrungOutEvent(TypedEvent, kind="strung_out"):
    """The draw for a group's starting range chit."""

    group: GroupFact = logged("group")
    drawn: DrawnFact = logged("drawn")
    position: Fact[int] = logged("position")
    chit: Fact[int] = logged("chit")
