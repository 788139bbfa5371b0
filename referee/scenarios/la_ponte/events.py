"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import GroupFact


class CarriedEvent(TypedEvent, kind="carried"):
    """Men carry the leader's body."""

    group: GroupFact = logged("group")
    man: Fact[str] = logged("man")
    men: Fact[list[str]] = logged("men")


class PutDownEvent(TypedEvent, kind="put_down"):
    """The leader's body is put down."""

    man: Fact[str] = logged("man")
    letter: Fact[str] = logged("letter")
    chit: Fact[int] = logged("chit")


class UnmaskedEvent(TypedEvent, kind="unmasked"):
    """The man who made the vow is revealed."""

    man: Fact[str] = logged("man")
