"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import GroupFact, ManFact


class StartsWoundedEvent(TypedEvent, kind="starts_wounded"):
    """A man starts wounded."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    numbers: Fact[list[list[object]]] = logged("numbers")  # each man's name, Random Number, and whether it is red
