"""Michael Nagel's random scenario, "Meeting of Patrols ... Again?!". "Patrols 3" cites its third step.

The challenger is the player who draws, wherever the article leaves that to either.
"""

from collections.abc import Sequence
from functools import lru_cache

from referee.rules.cardplay import deck
from referee.rules.data import Figures
from referee.rules.dyo.ano import in_jungle
from referee.rules.dyo.events import (
    AllianceDrawnEvent,
    DrawAgainEvent,
    EnvironmentDrawnEvent,
    FirstPlayEvent,
    NationDrawnEvent,
    ScenarioDrawnEvent,
    WeatherDrawnEvent,
)
from referee.rules.dyo.orders import Ready
from referee.rules.dyo.steps import ask, filled, first_is_tossed, position, tell_game
from referee.rules.model.cards import ROUT_COLUMN
from referee.rules.model.game_data import GameData
from referee.rules.model.questions import Asking
from referee.rules.model.state import Game
from referee.rules.model.terms import Clause, Scenario, Terms, agree, rulebook_scenarios
from referee.rules.sequence.setup import FirstTurn


class RandomTables(Figures):
    run: int
    scenarios: tuple[str, ...]
    environments: tuple[str, ...]
    alliances: dict[str, tuple[str, ...]]
    historical: dict[str, frozenset[str]]
    weather: dict[str, tuple[str, ...]]
    rules: dict[str, str]


@lru_cache(maxsize=8)
def random_tables(data: GameData) -> RandomTables:
    return RandomTables.model_validate(data.raw["random"])


def at_random(game: Game) -> Asking[tuple[Terms, bool]]:
    """The terms, and whether the forces are still to be bought."""
    assert game.terms.design
    yield from ask(game, 0, "scenario", "Patrols 1", Ready)
    scenario, bought = _scenario(game)
    nations = _nations(game, scenario)
    if scenario.id == "A" and "japanese" in nations:
        scenario = rulebook_scenarios(game.data)["M"]  # the same patrol, with Marines
    scenario = _first_play(game, scenario, nations)
    night, environment = _environment(game, scenario, nations)
    conditions = ("night",) * night + (environment,) * (environment != "normal")
    terms = filled(game.terms, agree(scenario, nations, (), conditions, game.data))
    if "weather" not in game.terms.design.without:
        terms = terms.model_copy(update={"specials": (*terms.specials, *_weather(game, environment))})
    tell_game(game, terms, "Patrols 1")
    return terms, bought


def _scenario(game: Game) -> tuple[Scenario, bool]:
    bought, tables = False, random_tables(game.data)
    while True:
        card = deck.turn_up(game)
        if (row := (card.number - 1) // tables.run) < len(tables.scenarios):
            scenario = rulebook_scenarios(game.data)[tables.scenarios[row]]
            game.record(ScenarioDrawnEvent("Patrols 1", drawn=card, id=scenario.id, name=scenario.name))
            return scenario, bought
        game.record(DrawAgainEvent("Patrols 1", drawn=card))
        bought = True


def _nations(game: Game, scenario: Scenario) -> tuple[str, str]:
    card = deck.turn_up(game)
    alliances = ("Allied", "Axis") if card.red else ("Axis", "Allied")
    game.record(AllianceDrawnEvent("Patrols 2", drawn=card, alliances=alliances))
    tables = random_tables(game.data)
    playable = {*scenario.pairings(), *scenario.turned().pairings()}
    ours, theirs = (tables.alliances[each] for each in alliances)
    first = _nation(game, 0, [one for one in ours if any((one, other) in playable for other in theirs)])
    return first, _nation(game, 1, [other for other in theirs if (first, other) in playable])


def _nation(game: Game, seat: int, nations: Sequence[str]) -> str:
    card, number = position(game, len(nations)) if nations[1:] else (None, 1)
    game.record(NationDrawnEvent("Patrols 3", seat=seat, drawn=card, among=nations, position=number))
    return nations[number - 1]


def _first_play(game: Game, scenario: Scenario, nations: tuple[str, str]) -> Scenario:
    """The scenario facing so that whoever is to play first has the role that does."""
    facings = [each for each in (scenario, scenario.turned()) if nations in each.pairings()]
    if not facings[1:] or first_is_tossed(game, scenario):
        return facings[0]
    card = deck.turn_up(game)
    seat = game.notes.of(FirstTurn).seat = int(card.red)
    game.record(FirstPlayEvent("Patrols 4", drawn=card, seat=seat))
    return next(each for each in facings if each.sides[seat].role in ("", scenario.moves_first or scenario.first))


def _environment(game: Game, scenario: Scenario, nations: tuple[str, str]) -> tuple[bool, str]:
    card, number = position(game, ROUT_COLUMN)
    tables = random_tables(game.data)
    night, shown = ROUT_COLUMN in card.red_columns, tables.environments[number - 1]
    partisans = any(part.troops == "partisan" for part in scenario.sides)
    if shown == "desert" and card.red and game.terms.design and game.terms.design.winter:
        shown = "winter"
    if in_jungle(scenario, nations):
        environment = "jungle"
    elif shown == "winter":
        environment = shown
    elif partisans or not set(nations) <= tables.historical.get(shown, set()):
        environment = "normal"
    else:
        environment = shown
    game.record(
        EnvironmentDrawnEvent("Patrols 5", drawn=card, position=number, night=night, shown=shown, stands=environment)
    )
    return night, environment


def _weather(game: Game, environment: str) -> list[Clause]:
    card = deck.turn_up(game)
    tables = random_tables(game.data)
    rule = tables.rules.get(tables.weather[environment][card.rnc])
    game.record(WeatherDrawnEvent("Patrols 6", drawn=card, environment=environment, weather=rule or "dry"))
    return [Clause(name=rule)] if rule else []
