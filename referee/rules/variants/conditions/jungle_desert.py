"""Jungle and desert (47, 52). What each kind of ground does is in data/terrain.toml."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from referee.rules.cardplay import deck
from referee.rules.combat.attack import Attack
from referee.rules.corrections import OASIS_HEARTENS_CREWS
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import GroupMoved, InfiltrationColumn, TurnBegins
from referee.rules.model.hooks import Special, at, modify, on
from referee.rules.model.state import Game, Number
from referee.rules.variants.conditions.events import SandstormEvent
from referee.rules.vehicles.damage import check_bog


@dataclass(frozen=True)
class Jungle(Special):
    name = "jungle"
    holds = ""
    terrain: ClassVar[Mapping[str, str]] = {"woods": "jungle", "buildings": "dense jungle", "marsh": "swamp"}

    @modify(Attack)
    def weaken_attack(self, game: Game, attack: Attack) -> None:
        if not attack.flame:
            attack.strength.add("jungle", -1, "47.3")

    @modify(InfiltrationColumn)
    def help_infiltration(self, game: Game, column: InfiltrationColumn) -> None:
        column.tally.add("jungle", -1, "47.5")

    @on(GroupMoved)
    def bog_on_moving(self, game: Game, moved: GroupMoved) -> None:
        check_bog(game, moved.group, "47.6")


@dataclass(frozen=True)
class Desert(Special):
    name = "desert"
    holds = ""
    terrain: ClassVar[Mapping[str, str]] = {
        "minefield": "marked minefield",
        "hill": "dune",
        "stream": "wadi",
        "buildings": "escarpment",
        "marsh": "soft sand",
        "woods": "oasis",
        "wall": "ridge",
    }

    @at(Stage.BEFORE_SET_UP)
    def change_deck(self, game: Game) -> None:
        to_remove = game.deck.to_remove
        for kind in "buildings", "woods", "stream", "minefield":
            to_remove.pop(kind, None)  # 52.1
        to_remove["buildings -3"] = 4  # 52.14
        to_remove["woods"] = 5  # 52.16
        for side in game.sides:
            side.cower = [kind for kind in side.cower if kind != "minefield"]  # 52.11

    @at(Stage.CLEANUP)
    def hearten_crews(self, game: Game) -> None:
        """Men have this from `morale_modifiers`, which passes over guns and vehicles."""
        for group in game.groups() if game.corrected(OASIS_HEARTENS_CREWS) else ():
            for man in (each for each in (*group.men, *group.leaving) if each.machine):
                man.change("morale", "Oasis", int(bool(group.ground.heartens)), "52.16")
                man.change("panic", "Oasis", int(bool(group.ground.heartens)), "52.16")

    @on(TurnBegins)
    def hearten_crews_at_start(self, game: Game, turn: TurnBegins) -> None:
        self.hearten_crews(game)

    @modify(Value.ENTRENCH)
    def set_digging_number(self, game: Game, number: Number) -> None:
        number.value = 1  # 52.2

    @modify(Value.MALFUNCTION)
    def jam_sooner(self, game: Game, number: Number) -> None:
        number.value -= 1  # 52.3

    @at(Stage.NEW_DECK)
    def draw_for_sandstorm(self, game: Game) -> None:
        card = deck.draw(game, number=False)
        storm = card.red and card.rnc == 6
        game.tell(SandstormEvent("52.4", drawn=card, storm=storm))
        if storm:
            game.stopped = ("sandstorm", "52.4")


@dataclass(frozen=True)
class NoOases(Special):
    name = "no oases"
    holds = "all"
    terrain: ClassVar[Mapping[str, str]] = {"woods": "woods"}  # in place of the desert's Oasis
    about = "Woods are Cower cards, and cannot be tried as an Oasis."

    @at(Stage.BEFORE_SET_UP)
    def deny_woods(self, game: Game) -> None:
        for side in game.sides:
            side.cower.append("woods")
