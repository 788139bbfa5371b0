"""The events of the house rules."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact


class DrawnForFirstEvent(TypedEvent, kind="drawn_for_first"):
    """The draw for who plays first."""

    seat: Fact[int] = logged("seat")
    drawn: DrawnFact = logged("drawn")
    position: Fact[int] = logged("position")
    column: Fact[int] = logged("column")


class LetRunEvent(TypedEvent, kind="let_run"):
    """A man who panics is allowed to rout."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")


class PinPreventedEvent(TypedEvent, kind="pin_prevented"):
    """A man is spared a pin."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")


class GoalLostEvent(TypedEvent, kind="goal_lost"):
    """A side no longer meets its victory condition after the last turn."""

    seat: Fact[int] = logged("seat")


class LastTurnEvent(TypedEvent, kind="last_turn"):
    """A side gets one last turn."""

    seat: Fact[int] = logged("seat")


class KeptOutEvent(TypedEvent, kind="kept_out"):
    """Cards are kept out of a reshuffle."""

    cards: Fact[list[int]] = logged("cards")


class WhichTenEvent(TypedEvent, kind="which_ten"):
    """The draw for which ten men of a larger group can be picked."""

    drawn: DrawnFact = logged("drawn")
