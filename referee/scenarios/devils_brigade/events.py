"""The events of Monte la Difensa."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact


class RockslideEvent(TypedEvent, kind="rockslide"):
    """The draw for whether a climbing group gives itself away."""

    group: GroupFact = logged("group")
    needs: Fact[int] = logged("needs")
    drawn: DrawnFact = logged("drawn")
    falls: Fact[bool] = logged("falls")


class ClimbEvent(TypedEvent, kind="climb"):
    """A black Movement card takes the place of the red one beneath it."""

    group: GroupFact = logged("group")
    card: Fact[int] = logged("card")


class FalseSurrenderEvent(TypedEvent, kind="false_surrender"):
    """A man pretends to surrender, and draws a hidden weapon."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    captor: ManFact = logged("captor")
    drawn: DrawnFact = logged("drawn")


class RetaliationEvent(TypedEvent, kind="retaliation"):
    """The dead man's comrades fire back."""

    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")
