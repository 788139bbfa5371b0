"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import GroupFact


class StartsInTownEvent(TypedEvent, kind="starts_in_town"):
    """A side's groups begin in Buildings for which there is no card."""

    seat: Fact[int] = logged("seat")


class SecondCardEvent(TypedEvent, kind="second_movement_card"):
    """A move in the dark costs another Movement card."""

    group: GroupFact = logged("group")
    card: Fact[int] = logged("card")
