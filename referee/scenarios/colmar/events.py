"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import ManFact


class LastStandEvent(TypedEvent, kind="last_stand"):
    """A squad breaks, and its SL stays."""

    seat: Fact[int] = logged("seat")
    man: ManFact = logged("man")
