"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import ManFact


class NappingEvent(TypedEvent, kind="napping"):
    """The surprised side starts pinned, but for its sentry."""

    seat: Fact[int] = logged("seat")
    man: ManFact = logged("man")


class AlarmEvent(TypedEvent, kind="alarm"):
    """The alarm is raised."""

    seat: Fact[int] = logged("seat")
