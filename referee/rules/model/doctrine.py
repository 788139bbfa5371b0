"""How a nation's troops fight, and which halves of the cards they may use (2.21, 4.3, 39)."""

from functools import cached_property, lru_cache
from typing import Any, Literal, get_args

from referee.rules.data import Figures
from referee.rules.model.cards import Card, Face, Kind, Mark
from referee.rules.model.game_data import game_data
from referee.rules.model.terrain_types import NONE, Modifier


class Doctrine(Figures):
    """How one nation's troops of one type fight; see data/nations.toml."""

    figures: str  # its game's, which say what the cards are
    name: str
    hand: Modifier
    discards: tuple[tuple[int, ...], str]
    marks: tuple[tuple[Mark, ...], str]
    radio: tuple[tuple[Mark, ...], ...]
    split_radios: bool = True  # it may use the Radio of a split card too
    breaks: tuple[Literal["reach", "pass"], int, str] = ("pass", 50, "16.5")
    marksmanship: Modifier = NONE
    creep: Modifier = NONE
    tank_hunting: Modifier = NONE
    panic: Modifier = NONE
    vehicle_smoke: str = ""
    issued: tuple[str, ...] = ()  # its secondary weapons against vehicles (31.1)
    pistols: tuple[Literal["none", "sergeants", "all"], str] = ("none", "")
    moves_freely: str = ""
    digs_freely: str = ""
    cowers_freely: str = ""
    cowers_when_idle: str = ""
    shows_discards: str = ""
    surrenders: str = ""
    specials: tuple[str, ...] = ()
    either_half: tuple[Kind, ...] = ()  # it may use both halves of a split card that has one of these kinds
    cower: tuple[Kind, ...] = ()  # kinds of card that it can never use
    as_movement: tuple[Kind, ...] = ()  # kinds of card that are Movement cards for it, and nothing else
    for_aircraft: tuple[Kind, ...] = ()  # kinds of terrain card that it plays only to call aircraft
    needs_no_leader: str = ""  # its hand is not cut for a pinned or lost leader (15.2, 15.4)
    leaders_execute: str = ""  # as a commissar does (15.53)
    wades: str = ""  # makes no draw to ford (8.53)
    heroes_end_surrender: str = ""
    national: str = ""  # for the players: what a derived nation's troops have, and then a sentence on their type
    about: str = ""
    heroic_rallies: tuple[int, ...] = ()  # Rally cards of these values are Hero cards too
    heroic_splits: bool = False  # and so are the split cards that have no half for these troops

    def but(self, **changes: Any) -> "Doctrine":
        return _amended(self, tuple(changes.items()))

    @cached_property
    def faces(self) -> dict[int, dict[str, Face]]:
        """For each card, the halves that these troops may use (2.21)."""
        usable: dict[int, dict[str, Face]] = {
            n: {f.kind: f for f in card.faces if self._uses(f, card)}
            for n, card in game_data(self.figures).cards.items()
        }
        for halves in usable.values():
            for kind in halves.keys() & self.as_movement:
                del halves[kind]
                halves["movement"] = Face(kind="movement")
            if halves["rally"].value in self.heroic_rallies if "rally" in halves else self.heroic_splits and not halves:
                halves["hero"] = Face(kind="hero")
        return usable

    @cached_property
    def cards_with(self) -> dict[str, set[int]]:
        """For each kind, the cards with such a half that these troops may use."""
        cards: dict[str, set[int]] = {kind: set() for kind in get_args(Kind)}
        for card, halves in self.faces.items():
            for kind in halves:
                cards[kind].add(card)
        return cards

    def _uses(self, face: Face, card: Card) -> bool:
        if face.kind in self.cower:
            return False
        if face.kind == "radio":
            if card.faces[0].marks and not self.split_radios:
                return False
            return any(set(marks) <= set(face.marks) for marks in self.radio)  # 44.2
        if self.either_half and any(each.kind in self.either_half for each in card.faces):
            return True
        return not face.marks or not set(face.marks).isdisjoint(self.marks[0])  # 2.21


@lru_cache(maxsize=256)
def _amended(doctrine: Doctrine, changes: tuple[tuple[str, Any], ...]) -> Doctrine:
    return Doctrine.model_validate(doctrine.model_dump() | dict(changes))


@lru_cache(maxsize=1024)
def doctrine(figures: str, nation: str, troops: str, enemies: tuple[str, ...]) -> Doctrine:
    base = game_data(figures).nations[nation]
    merged: dict[str, Any] = {"figures": figures}
    for layer in base, base["troops"].get(troops, {}):
        merged |= layer
        for enemy in enemies:
            merged |= layer.get("against", {}).get(enemy, {})
    merged["specials"] = (*merged.get("specials", ()), *merged.pop("also", ()))
    return Doctrine.model_validate({k: v for k, v in merged.items() if k not in ("troops", "against")})
