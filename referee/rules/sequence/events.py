"""The events of set-up, the turn and the end of the game."""

from typing import Any

from referee.rules.model.event_types import EACH, BaseFact, Fact, TypedEvent, WordingFact, logged
from referee.rules.model.facts import DrawnFact, GroupFact, ManFact, TallyFact
from referee.rules.model.tally import Tally

# The keys of the core's ways to end a game. A rule object adds its own in `endings`.
ENDINGS = ("broken", "all broken", "time", "sandstorm")


class TalliesFact(BaseFact[list[Tally], list[Tally]]):
    """A sum for each seat."""

    wording = ((EACH, EACH, 0),)

    def write(self, tallies: list[Tally]) -> list[list[list[int | str]]]:
        return [[list(term) for term in tally] for tally in tallies]

    def read(self, value: Any) -> list[Tally]:
        return [Tally(map(tuple, tally)) for tally in value]


class OrderEvent(TypedEvent, kind="order"):
    """A seat answers a question. The table puts the order, and where it came from, in the private part."""

    seat: Fact[int] = logged("seat")
    question: Fact[str] = logged("question")


class GroupGoneEvent(TypedEvent, kind="group_gone"):
    """A group has nobody left."""

    group: GroupFact = logged("group")


class TerrainCapturedEvent(TypedEvent, kind="terrain_captured"):
    """A group takes the terrain of a group that it has wiped out."""

    group: GroupFact = logged("group")
    target: GroupFact = logged("target")
    name: WordingFact = logged("name")


class EntersEvent(TypedEvent, kind="enters"):
    """Reinforcements enter."""

    group: GroupFact = logged("group")
    men: Fact[list[str]] = logged("men")
    chit: Fact[int] = logged("chit")
    name: WordingFact = logged("name")


class DeployedEvent(TypedEvent, kind="deployed"):
    """A group is formed at set-up."""

    group: GroupFact = logged("group")
    men: Fact[list[str]] = logged("men")


class DealtEvent(TypedEvent, kind="dealt"):
    """A player is dealt his first hand."""

    seat: Fact[int] = logged("seat")
    count: Fact[int] = logged("count")


class PlacedEvent(TypedEvent, kind="placed"):
    """A terrain card is placed before play."""

    seat: Fact[int] = logged("seat")
    target: GroupFact = logged("target")
    card: Fact[int] = logged("card")
    name: WordingFact = logged("name")


class PassesEvent(TypedEvent, kind="passes"):
    """A player passes."""

    seat: Fact[int] = logged("seat")


class NoDrawEvent(TypedEvent, kind="no_draw"):
    """A player chooses not to draw."""

    seat: Fact[int] = logged("seat")


class RefillEvent(TypedEvent, kind="refill"):
    """A player refills his hand."""

    seat: Fact[int] = logged("seat")
    count: Fact[int] = logged("count")
    size: TallyFact = logged("size")


class TurnEvent(TypedEvent, kind="turn"):
    """A player turn begins."""

    number: Fact[int] = logged("number")
    seat: Fact[int] = logged("seat")


class EnduranceEvent(TypedEvent, kind="endurance"):
    """A wounded man draws at the start of a deck."""

    group: GroupFact = logged("group")
    man: ManFact = logged("man")
    drawn: DrawnFact = logged("drawn")
    lives: Fact[bool] = logged("lives")


class BrokenEvent(TypedEvent, kind="broken"):
    """A squad breaks."""

    seat: Fact[int] = logged("seat")
    lost: Fact[int] = logged("lost")
    of: Fact[int] = logged("of")


class ResultEvent(TypedEvent, kind="result"):
    """The game ends."""

    winners: Fact[list[int]] = logged("winners")
    why: Fact[str] = logged("why")  # with a rule, a key: see ENDINGS. Without one, the words of whoever ended the game
    points: Fact[list[int]] = logged("points")
    working: TalliesFact = logged("working")


EVENTS = (
    OrderEvent, GroupGoneEvent, TerrainCapturedEvent, EntersEvent, DeployedEvent, DealtEvent, PlacedEvent, PassesEvent,
    NoDrawEvent, RefillEvent, TurnEvent, EnduranceEvent, BrokenEvent, ResultEvent,
)  # fmt: skip
