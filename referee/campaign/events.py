"""The events of a campaign, between its battles. All are public, and each has a sentence, `what`, for the reader."""

from referee.rules.model.event_types import EventTypes, Fact, TypedEvent, WordingFact, logged
from referee.rules.model.events import Facts


class CampaignEvent(TypedEvent):
    what: WordingFact = logged("what")


class BattleSetEvent(CampaignEvent, kind="battle"):
    """The next battle, and who attacks in it."""

    number: Fact[int] = logged("number")
    scenario: Fact[str] = logged("scenario")
    attacker: Fact[int | None] = logged("attacker")


class LotDrawnEvent(CampaignEvent, kind="lot"):
    """Something is settled by a shuffle of the campaign's own."""

    shuffle: Fact[int] = logged("shuffle")
    among: Fact[list[int]] = logged("among")
    card: Fact[int] = logged("card")


class BattleOutcomeEvent(CampaignEvent, kind="outcome"):
    """A battle is over, or was given up."""

    number: Fact[int] = logged("number")
    winners: Fact[list[int]] = logged("winners")
    played: Fact[bool] = logged("played")


class CampaignOverEvent(CampaignEvent, kind="over"):
    """The campaign ends."""

    winners: Fact[list[int]] = logged("winners")
    points: Fact[list[int]] = logged("points")


class RosterEvent(CampaignEvent):
    seat: Fact[int] = logged("seat")


class ChoicesEvent(RosterEvent, kind="choices"):
    """A player's choices, once both are in."""

    step: Fact[str] = logged("step")
    lines: Fact[list[str]] = logged("lines")


class ForceNoteEvent(RosterEvent, kind="force"):
    """A remark on how a force is fielded. The force itself is in the terms that its game begins with."""


class ManChangedEvent(RosterEvent, kind="man"):
    """A man's line of the roster changes."""

    number: Fact[int] = logged("number")
    man: Fact[str] = logged("man")
    changes: Fact[Facts] = logged("changes")  # the old and new value, under each stored key of a RosterLine


class ManJoinsEvent(RosterEvent, kind="joins"):
    """A man is added to the roster."""

    number: Fact[int] = logged("number")
    man: Fact[str] = logged("man")
    record: Fact[Facts] = logged("record")  # his RosterLine, as it is stored


class PointsEvent(RosterEvent, kind="points"):
    """A side gains or loses campaign points."""

    amount: Fact[int] = logged("amount")
    total: Fact[int] = logged("total")


CAMPAIGN_EVENTS = EventTypes((
    BattleSetEvent, LotDrawnEvent, BattleOutcomeEvent, CampaignOverEvent, ChoicesEvent, ForceNoteEvent, ManChangedEvent,
    ManJoinsEvent, PointsEvent,
))  # fmt: skip
