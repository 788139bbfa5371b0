"""The events that settle a game's terms. All are of one kind, and their `step` tells them apart."""

from collections.abc import Sequence
from typing import TypedDict

from referee.rules.model.event_types import Fact, TypedEvent, WordingFact, logged
from referee.rules.model.facts import DrawnFact, OptionalDrawnFact, TallyFact


class LoggedLot(TypedDict):
    after: int
    items: list[str]  # men by name, and gear by key


class LoggedPurchase(TypedDict):
    lots: list[LoggedLot]
    troops: str
    snipers: int
    random: list[int]


class DesignEvent(TypedEvent, kind="design"):
    """The base of all the steps."""


class PurchaseEvent(DesignEvent):
    """The facts of the three steps that show a purchase."""

    seat: Fact[int] = logged("seat")
    nation: Fact[str] = logged("nation")
    bought: Fact[LoggedPurchase] = logged("bought")
    bill: TallyFact = logged("bill")
    points: Fact[int] = logged("points")


class ForceBoughtEvent(PurchaseEvent, step="bought"):
    """A player buys his force."""


class DefenceProposedEvent(PurchaseEvent, step="proposed"):
    """A player proposes a defence."""


class AttackBidEvent(PurchaseEvent, step="attack"):
    """A player bids a force to attack with."""


class SelectedEvent(DesignEvent, step="selected"):
    """A player chooses the scenario, his nation or his role."""

    seat: Fact[int] = logged("seat")
    what: Fact[str] = logged("what")  # "scenario", "nation" or "role"
    value: Fact[str] = logged("value")
    name: WordingFact = logged("name")


class TermsSettledEvent(DesignEvent, step="settled"):
    """The terms are settled, and set-up begins."""

    armies: Fact[list[list[str]]] = logged("armies")  # each seat's nation and troops


class YearDrawnEvent(DesignEvent, step="year"):
    """The draw for the date."""

    drawn: DrawnFact = logged("drawn")
    column: Fact[int] = logged("column")
    position: Fact[int] = logged("position")
    year: Fact[str] = logged("year")


class BidsOpenedEvent(DesignEvent, step="bids"):
    """The bids are opened."""

    bids: Fact[list[list[int | str]]] = logged("bids")  # each seat's nation and points
    contested: Fact[bool] = logged("contested")


class FirstMoveEvent(DesignEvent, step="first"):
    """Who moves first is settled."""

    seat: Fact[int] = logged("seat")


class RolesDrawnEvent(DesignEvent, step="roles"):
    """The draw for which nation attacks which."""

    drawn: DrawnFact = logged("drawn")
    position: Fact[int] = logged("position")
    attacker: Fact[str] = logged("attacker")
    defender: Fact[str] = logged("defender")


class TroopsDrawnEvent(DesignEvent, step="troops"):
    """The draw for a nation's troops."""

    drawn: DrawnFact = logged("drawn")
    position: Fact[int] = logged("position")
    nation: Fact[str] = logged("nation")
    troops: Fact[str] = logged("troops")


class SituationDrawnEvent(DesignEvent, step="victory"):
    """The draw for the situation."""

    drawn: DrawnFact = logged("drawn")
    position: Fact[int] = logged("position")
    name: WordingFact = logged("name")


class DecksDrawnEvent(DesignEvent, step="decks"):
    """The draw for the length of the game."""

    drawn: DrawnFact = logged("drawn")
    decks: Fact[int] = logged("decks")


class DefenceAgreedEvent(DesignEvent, step="agreed"):
    """A player agrees to the defence that was proposed."""

    seat: Fact[int] = logged("seat")


class ScenarioDrawnEvent(DesignEvent, step="scenario"):
    """The draw for the scenario."""

    drawn: DrawnFact = logged("drawn")
    id: Fact[str] = logged("id")
    name: WordingFact = logged("name")


class DrawAgainEvent(DesignEvent, step="draw again"):
    """The draw says design your own, so the scenario is drawn again."""

    drawn: DrawnFact = logged("drawn")


class AllianceDrawnEvent(DesignEvent, step="alliance"):
    """The draw for which player has which alliance."""

    drawn: DrawnFact = logged("drawn")
    alliances: Fact[Sequence[str]] = logged("alliances")


class NationDrawnEvent(DesignEvent, step="nation"):
    """The draw for a player's nation."""

    seat: Fact[int] = logged("seat")
    drawn: OptionalDrawnFact = logged("drawn")
    among: Fact[Sequence[str]] = logged("among")
    position: Fact[int] = logged("position")


class CutEvent(DesignEvent, step="cut"):
    """Each seat has cut the deck, for the order of play."""

    cards: Fact[Sequence[int]] = logged("cuts")  # by seat
    order: Fact[Sequence[int]] = logged("order")


class FirstPlayEvent(DesignEvent, step="first play"):
    """The draw for who plays first."""

    drawn: DrawnFact = logged("drawn")
    seat: Fact[int] = logged("seat")


class EnvironmentDrawnEvent(DesignEvent, step="environment"):
    """The draw for day or night, and for the country."""

    drawn: DrawnFact = logged("drawn")
    position: Fact[int] = logged("position")
    night: Fact[bool] = logged("night")
    shown: Fact[str] = logged("shown")
    stands: Fact[str] = logged("stands")


class WeatherDrawnEvent(DesignEvent, step="weather"):
    """The draw for the weather."""

    drawn: DrawnFact = logged("drawn")
    environment: Fact[str] = logged("environment")
    weather: Fact[str] = logged("weather")


class SpanishTroopsEvent(DesignEvent, step="spanish troops"):
    """The draw for one side's troops in Spain."""

    seat: Fact[int] = logged("seat")
    drawn: DrawnFact = logged("drawn")
    position: Fact[int] = logged("position")
    nation: Fact[str] = logged("nation")
    troops: Fact[str] = logged("troops")


class BidsEqualEvent(DesignEvent, step="equal"):
    """The sealed bids are equal."""

    again: Fact[bool] = logged("again")


class GivenUpEvent(DesignEvent, step="given up"):
    """The winning bidder gives up men."""

    seat: Fact[int] = logged("seat")
    men: Fact[list[str]] = logged("men")
    points: Fact[int] = logged("points")
    bid: Fact[int] = logged("bid")


class TieEvent(DesignEvent, step="tie"):
    """A player draws to break a tie."""

    seat: Fact[int] = logged("seat")
    drawn: DrawnFact = logged("drawn")


class ScenarioChosenEvent(DesignEvent, step="chosen"):
    """The scenario is settled."""

    id: Fact[str] = logged("id")
    name: WordingFact = logged("name")
    conditions: Fact[list[str]] = logged("conditions")


class SidesEvent(DesignEvent, step="sides"):
    """The sides are settled."""

    nations: Fact[list[str]] = logged("nations")
    roles: Fact[Sequence[str]] = logged("roles")


EVENTS = (
    ForceBoughtEvent, DefenceProposedEvent, AttackBidEvent, SelectedEvent, TermsSettledEvent, YearDrawnEvent,
    BidsOpenedEvent, FirstMoveEvent, RolesDrawnEvent, TroopsDrawnEvent, SituationDrawnEvent, DecksDrawnEvent,
    DefenceAgreedEvent, ScenarioDrawnEvent, DrawAgainEvent, AllianceDrawnEvent, NationDrawnEvent, FirstPlayEvent,
    SpanishTroopsEvent,
    CutEvent,
    EnvironmentDrawnEvent, WeatherDrawnEvent, BidsEqualEvent, GivenUpEvent, TieEvent, ScenarioChosenEvent, SidesEvent,
)  # fmt: skip
