"""Steps that every way of choosing a game shares: asking a seat, telling the result, drawing and seating."""

from collections.abc import Sequence
from typing import Any

from referee.rules.cardplay import deck
from referee.rules.data.derived import DERIVED
from referee.rules.dyo.events import ScenarioChosenEvent, SidesEvent, TieEvent
from referee.rules.dyo.orders import Bargain
from referee.rules.model.cards import Card
from referee.rules.model.hooks import Special
from referee.rules.model.questions import Asking, Order
from referee.rules.model.state import Game
from referee.rules.model.terms import Scenario, Terms


def ask(game: Game, seat: int, step: str, rule: str, *kinds: type[Order], **about: Any) -> Asking[Any]:
    game.active = seat
    return (yield Bargain("design", rule, game.sides[seat], kinds, step=step, **about))


def named_year(terms: Terms) -> int:
    """The year that the challenge or the scenario names, or else a derived nation's own; 0 if there is none."""
    named = [each.model_dump()["year"] for each in (*terms.scenario.specials, *terms.specials) if each.name == "year"]
    usual = [DERIVED[army.nation].year for army in terms.armies if army.nation in DERIVED]
    return int(named[-1]) if named else max(usual, default=0)


def position(game: Game, column: int) -> tuple[Card, int]:
    card = deck.turn_up(game)
    return card, card.position(column)


def lowest(game: Game, figures: Sequence[int], rule: str) -> int:
    """The seat with the lowest figure. Those that tie draw Random Numbers, and the highest has it."""
    tied = [seat for seat, figure in enumerate(figures) if figure == min(figures)]
    while len(tied) > 1:
        cards = {seat: deck.turn_up(game) for seat in tied}
        for seat, card in cards.items():
            game.record(TieEvent(rule, seat=seat, drawn=card))
        tied = [seat for seat in tied if cards[seat].signed == max(card.signed for card in cards.values())]
    return tied[0]


def seated(terms: Terms, seat: int, nation: str) -> Terms:
    """The terms of a game for two, with this nation in this seat."""
    if terms.armies[seat].nation == nation:
        return terms
    return terms.model_copy(update={"armies": terms.armies[::-1], "scenario": terms.scenario.turned()})


def filled(terms: Terms, chosen: Terms) -> Terms:
    """The chosen scenario and armies in place of the stand-ins, with every rule that the challenge added."""
    armies = tuple(
        army.model_copy(update={"specials": stand_in.specials})
        for army, stand_in in zip(chosen.armies, terms.armies, strict=True)
    )
    return terms.model_copy(update={"scenario": chosen.scenario, "armies": armies, "conditions": chosen.conditions})


def first_is_tossed(game: Game, scenario: Scenario) -> bool:
    """Whether a house rule will say who plays first."""
    return not scenario.sides[0].role and any(special.picks_first for special in game.specials.of(Special))


def tell_game(game: Game, terms: Terms, rule: str) -> None:
    """For a game whose challenge named no scenario."""
    game.record(
        ScenarioChosenEvent(rule, id=terms.scenario.id, name=terms.scenario.name, conditions=list(terms.conditions))
    )
    tell_sides(game, terms, rule)


def tell_sides(game: Game, terms: Terms, rule: str) -> None:
    roles = [part.role for part in terms.scenario.sides]
    game.record(SidesEvent(rule, nations=[army.nation for army in terms.armies], roles=roles))
