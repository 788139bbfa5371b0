"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import DrawnFact


class AsleepEvent(TypedEvent, kind="asleep"):
    """A side starts with every man pinned."""

    seat: Fact[int] = logged("seat")


class AwakenedEvent(TypedEvent, kind="awakened"):
    """A side that was asleep rallies without a card."""

    seat: Fact[int] = logged("seat")
    men: Fact[list[str]] = logged("men")


class QuestionedEvent(TypedEvent, kind="questioned"):
    """The draw for whether a prisoner knows anything."""

    man: Fact[str] = logged("man")
    morale: Fact[int] = logged("morale")
    drawn: DrawnFact = logged("drawn")
    useful: Fact[bool] = logged("useful")
