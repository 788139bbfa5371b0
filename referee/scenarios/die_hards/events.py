"""The events of this scenario."""

from referee.rules.model.event_types import TypedEvent, logged
from referee.rules.model.facts import GroupFact, ManFact


class GunTakenOverEvent(TypedEvent, kind="gun_taken_over"):
    """A leader takes a machine gun from its crew."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
