"""Andrew Maly's "Ano" method (Ladder 6): the players take turns to choose the scenario, a nation or a role.

It narrows the list of all standard games until one is left. So no choice leads to a game that cannot be played,
and whatever has only one answer left is settled without costing anyone his turn.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, NamedTuple, Self

from referee.rules.dyo.events import SelectedEvent
from referee.rules.dyo.steps import ask, filled, tell_game
from referee.rules.model.game_data import GameData
from referee.rules.model.questions import Asking, Illegal, Order, Question
from referee.rules.model.state import Game
from referee.rules.model.terms import Scenario, Terms, agree, rulebook_scenarios
from referee.stored import key

RULE = "Ladder 6"
PARTS = ("scenario", "nation", "role")
# The nations and scenarios that came with each.
EXPANSIONS = {"banzai": ("british", "japanese", *"MNOPQRSTUVWX", "N2"), "desert war": ("french", "italian")}


def standard_scenarios(data: GameData) -> dict[str, Scenario]:
    return {name: each for name, each in rulebook_scenarios(data).items() if not each.sides[2:]}


class Fixture(NamedTuple):
    """A game that could be chosen, seat by seat."""

    scenario: str
    nations: tuple[str, ...]
    roles: tuple[str, ...]

    def part(self, what: str, seat: int) -> str:
        return {"scenario": self.scenario, "nation": self.nations[seat], "role": self.roles[seat]}[what]


@dataclass(frozen=True)
class Select(Order, key="Select"):
    what: Annotated[str, key("what")]  # one of PARTS
    value: Annotated[str, key("value")]
    untimely = (RULE, "the game is not being chosen by the Ano method now")

    def check(self, game: Game, asked: Question) -> None:
        open_: dict[str, list[str]] = asked.facts["open"]
        if self.what not in open_:
            whose = "the" if self.what == "scenario" else "your"
            raise Illegal(RULE, f"{whose} {self.what} is settled: choose your {' or '.join(open_)}")
        if self.what == "scenario" and self.value not in standard_scenarios(game.data):
            why = f"{self.value} is not a standard scenario for two"
            raise Illegal("Ladder 7", f"{why}: choose from {', '.join(open_[self.what])}")
        if self.value not in open_[self.what]:
            why = f"with what has been chosen, the {self.what} cannot be {self.value}"
            raise Illegal(RULE, f"{why}: choose from {', '.join(open_[self.what])}")

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        return (cls(what, value) for what, values in asked.facts["open"].items() for value in values)


def _roles(scenario: Scenario) -> tuple[str, ...]:
    return tuple(part.role for part in scenario.sides)


def _facings(scenario: Scenario) -> dict[tuple[str, ...], Scenario]:
    return {_roles(each): each for each in (scenario.turned(), scenario)}


@lru_cache(maxsize=32)
def _fixtures(data: GameData, no_jungle: bool, without: tuple[str, ...]) -> tuple[Fixture, ...]:
    lacking = {each for name in without for each in EXPANSIONS[name]}
    return tuple(
        Fixture(name, nations, roles)
        for name, scenario in standard_scenarios(data).items()
        for roles, facing in _facings(scenario).items()
        for nations in facing.pairings()
        if not (no_jungle and in_jungle(scenario, nations)) and not lacking & {name, *nations}
    )


def in_jungle(scenario: Scenario, nations: Sequence[str]) -> bool:
    return "jungle" in scenario.conditions or any(set(each) == set(nations) for each in scenario.jungle_for)


def _values(left: Sequence[Fixture], seat: int) -> dict[str, list[str]]:
    return {what: sorted({each.part(what, seat) for each in left}) for what in PARTS}


def _open(left: Sequence[Fixture], seat: int) -> dict[str, list[str]]:
    return {what: list(filter(None, values)) for what, values in _values(left, seat).items() if values[1:]}


def _so_far(left: Sequence[Fixture]) -> list[dict[str, str]]:
    """For each seat, what is settled."""
    return [{what: values[0] for what, values in _values(left, seat).items() if not values[1:]} for seat in (0, 1)]


def by_ano(game: Game) -> Asking[Terms]:
    assert game.terms.design
    left, seat = (
        list(_fixtures(game.data, bool({"desert", "winter"} & {*game.terms.conditions}), game.terms.design.without)),
        0,
    )
    while left[1:]:
        if open_ := _open(left, seat):
            order: Select = yield from ask(
                game, seat, "ano", RULE, Select, facts={"open": open_, "so_far": _so_far(left)}
            )
            left = [each for each in left if each.part(order.what, seat) == order.value]
            name = rulebook_scenarios(game.data)[order.value].name if order.what == "scenario" else ""
            game.record(SelectedEvent(RULE, seat=seat, what=order.what, value=order.value, name=name))
        seat = 1 - seat
    scenario = _facings(rulebook_scenarios(game.data)[left[0].scenario])[left[0].roles]
    terms = filled(game.terms, agree(scenario, left[0].nations, (), game.terms.conditions, game.data))
    tell_game(game, terms, RULE)
    return terms
