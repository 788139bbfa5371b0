"""What a campaign takes from the log of a finished game. The desk and the verifier read it alike."""

from collections.abc import Sequence

from referee.audit.log.milestones import is_milestone
from referee.campaign import debrief_of, forfeit
from referee.rules.model.events import Event
from referee.rules.sequence.events import ResultEvent
from referee.rules.variants.campaign.battle_result import Debrief
from referee.rules.variants.campaign.events import DebriefEvent

_NOTES = ("resign", "claim", "draw offered", "void offered", "ruling")


def ending(events: Sequence[Event]) -> Event:
    """The ruling or the note that ended it."""
    endings = (each for each in reversed(events) if each.kind in _NOTES and not each.rule)
    return next((each for each in events if each.kind == ResultEvent.kind and each.rule), None) or next(endings)


def debrief(events: Sequence[Event]) -> Debrief | None:
    """The losses and winners of a battle. None for a void game, which is fought again."""
    winners = next(each for each in events if is_milestone(each, "end")).facts["result"]["winners"]
    if not winners and ending(events).kind in ("void offered", "ruling"):
        return None
    # A game that was ended while it was paused has no table to read its losses from.
    return debrief_of(events) if any(DebriefEvent.all_in(events)) else forfeit(*winners)


def late(events: Sequence[Event]) -> int | None:
    """The seat that lost it on time."""
    last = ending(events)
    return last.facts["late"] if last.kind == "claim" else None
