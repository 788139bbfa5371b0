"""The events of Nagel's solitaire system."""

from typing import Literal

from referee.rules.model.event_types import Fact, TypedEvent, WordingFact, logged
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact, OptionalSpotFact


class NagelConcealsEvent(TypedEvent, kind="nagel_conceals"):
    """The draw for the solitaire side's concealment."""

    group: GroupFact = logged("group")
    drawn: DrawnFact = logged("drawn")
    position: Fact[int] = logged("position")
    worth: Fact[int] = logged("worth")


class NagelHandEvent(TypedEvent, kind="nagel_hand"):
    """The solitaire side's hand is shown."""

    seat: Fact[int] = logged("seat")
    cards: Fact[list[int]] = logged("cards")


class NagelAsideEvent(TypedEvent, kind="nagel_aside"):
    """The solitaire side does something outside its list of actions."""

    what: Fact[Literal["enter", "summon", "accept", "reject", "owed"]] = logged("what")


class NagelStepEvent(TypedEvent, kind="nagel_step"):
    """The step of the list by which a group acts."""

    group: GroupFact = logged("group")
    step: Fact[int] = logged("step")


class NagelDareEvent(TypedEvent, kind="nagel_dare"):
    """The draw for whether a group charges."""

    group: GroupFact = logged("group")
    step: Fact[int] = logged("step")
    drawn: DrawnFact = logged("drawn")


class NagelDiscardEvent(TypedEvent, kind="nagel_discard"):
    """The step of the list by which a card is discarded."""

    seat: Fact[int] = logged("seat")
    step: Fact[int] = logged("step")
    card: Fact[int] = logged("card")
    target: OptionalSpotFact = logged("target")


class NagelTrenchEvent(TypedEvent, kind="nagel_trench"):
    """The draw for whether a group starts entrenched."""

    group: GroupFact = logged("group")
    drawn: DrawnFact = logged("drawn")
    done: Fact[bool] = logged("done")
    chit: Fact[int] = logged("chit")


class NagelSetUpEvent(TypedEvent, kind="nagel_set_up"):
    """The solitaire side's set-up is drawn again, or given up."""

    what: Fact[Literal["again", "suggested"]] = logged("what")


class NagelGroupsEvent(TypedEvent, kind="nagel_groups"):
    """The draw for how many groups the solitaire side forms."""

    drawn: DrawnFact = logged("drawn")
    change: Fact[int] = logged("change")
    count: Fact[int] = logged("count")


class NagelMovedEvent(TypedEvent, kind="nagel_moved"):
    """A man is moved to another group at set-up."""

    man: ManFact = logged("man")


class NagelPartedEvent(TypedEvent, kind="nagel_parted"):
    """The draw for which man leaves a group at set-up."""

    drawn: DrawnFact = logged("drawn")
    man: ManFact = logged("man")


class NagelLotEvent(TypedEvent, kind="nagel_lot"):
    """A tie is broken by Random Position."""

    why: WordingFact = logged("why")
    drawn: DrawnFact = logged("drawn")
    column: Fact[int] = logged("column")
    position: Fact[int] = logged("position")
    chosen: Fact[str] = logged("chosen")  # a man's name, a weapon's word or "group A"
