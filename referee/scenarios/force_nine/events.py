"""The events of this scenario."""

from referee.rules.model.event_types import Fact, TypedEvent, logged
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact, OptionalDrawnFact


class SearchEvent(TypedEvent, kind="search"):
    """A group searches for the prize."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    most: Fact[int] = logged("most")
    drawn: OptionalDrawnFact = logged("drawn")
    found: Fact[bool] = logged("found")


class PrizeHiddenEvent(TypedEvent, kind="prize_hidden"):
    """The prize is hidden with a group."""

    group: GroupFact = logged("group")


class SortieEvent(TypedEvent, kind="sortie"):
    """The draw for whether a group of guards may move out."""

    group: GroupFact = logged("group")
    drawn: DrawnFact = logged("drawn")
    done: Fact[bool] = logged("done")


class GuardsAlertEvent(TypedEvent, kind="guards_alert"):
    """The guards are alerted."""


class WrongBuildingEvent(TypedEvent, kind="wrong_building"):
    """A search shows that the prize is elsewhere."""

    letter: Fact[str] = logged("letter")


class BearerLostEvent(TypedEvent, kind="bearer_lost"):
    """The man who carried the prize in secret leaves the table."""

    man: Fact[str] = logged("man")
