"""Reading a host's corrections to the figures of cards, men, vehicles and weapons. See docs/scenarios.md."""

import json
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel, ValidationError

from referee.rules.dyo.tables import readable_dates
from referee.rules.loading.scenario_file import BadScenario, Fault, fault_in_words, located, read_toml
from referee.rules.model.cards import Card
from referee.rules.model.forces import Machine, Soldier, WeaponType
from referee.rules.model.game_data import (
    MOUNTS,
    SHIPPED,
    GameData,
    Raw,
    differences,
    figures_for,
    game_data,
    merged,
    vehicle_card,
)
from referee.rules.model.terms import LONGEST_FIGURES

_WEAPON = (
    "firepower", "bracketed", "buttoned", "to_hit", "bracketed_to_hit", "buttoned_to_hit", "effect", "boxed",
    "strength", "fails", "repair", "ruin", "combat", "assumed",
)  # fmt: skip
_MACHINE = [name for name in Machine.model_fields if name != "towed"]
# Only what is printed as a figure can be corrected: what a card or weapon is stays as the rules expect it.
_OPEN = {
    "cards": ("rnc", "positions", "faces", "breeze", "assumed"),
    "men": ("rank", "name", "weapon", "morale", "panic", "rout", "points", "leads"),
    "vehicles": ("points", "morale", "panic", "machine", *MOUNTS.values()),
    "weapons": _WEAPON,
}
Keys = tuple[str, ...]


def read_corrections(text: str) -> GameData:
    """The shipped figures with these corrections. Raises BadScenario at the first fault."""
    with located(text, Card):
        changes = read_toml(text)
        for place, row in _rows(changes, SHIPPED.raw, ()):
            _check_row(place, row)
    if len(figures := figures_for(merged(SHIPPED.raw, changes))) > LONGEST_FIGURES:
        raise BadScenario(1, "these corrections are too long for a game to carry: shorten the names and notes")
    return game_data(figures)


def _check_keys(place: Keys, table: Any, known: Iterable[str]) -> None:
    if not isinstance(table, dict):
        raise Fault(place, f'"{place[-1]}": write a table, like {{ key = value }}')
    known = list(known)
    for key in (key for key in table if key not in known):
        near = get_close_matches(key.lower(), known, 1, 0.7)
        way = f'did you mean "{near[0]}"?' if near else f"choose from {', '.join(known)}"
        if known[0].isdigit():
            way = f"the numbers here go from {known[0]} to {known[-1]}"
        raise Fault((*place, key), f'there is no "{key}" to correct here: {way}')


def _rows(changes: Any, shipped: Raw, place: Keys) -> Iterator[tuple[Keys, Raw]]:
    """Each card, man, vehicle or weapon that is named, as corrected."""
    if len(place) < (2 if place[:1] == ("cards",) else 3):
        _check_keys(place, changes, shipped if place else _OPEN)
        for key, value in changes.items():
            yield from _rows(value, shipped[key], (*place, key))
        return
    _check_keys(place, changes, _OPEN[place[0]])
    for key in (key for key in changes if place[0] == "vehicles" and key in ("machine", *MOUNTS.values())):
        if key not in shipped:
            raise Fault((*place, key), f'this card has no "{key}"')
        _check_keys((*place, key), changes[key], _MACHINE if key == "machine" else _WEAPON)
    yield place, merged(shipped, changes)


def _check_row(place: Keys, row: Raw) -> None:
    part, kinds = place[0], SHIPPED.raw["kinds"]
    if part == "cards":
        if not all(isinstance(row[key], str) and row[key] for key in ("rnc", "positions")):
            raise Fault(place, 'write "rnc" like "B6" and "positions" like "R1 2 1 4 3 R4 1 4 4 8"')
        card, was = _valid(Card, row | {"number": place[1]}, place), SHIPPED.cards[int(place[1])]
        if card.faces[0].kind != was.faces[0].kind:
            raise Fault((*place, "faces"), f'card {place[1]} is a "{was.faces[0].kind}" card: list that face first')
    elif part == "men":
        if row["weapon"] not in list(SHIPPED.raw["weapons"][place[1]]):
            raise Fault((*place, "weapon"), f'"weapon": choose from {", ".join(SHIPPED.raw["weapons"][place[1]])}')
        man = _valid(Soldier, row, place)
        for key, text in ("name", man.name), ("rank", man.rank):
            if not text.strip() or not text.isprintable():
                raise Fault((*place, key), f'"{key}": write it on one line, and do not leave it empty')
    elif part == "weapons":
        _valid(WeaponType, kinds[row["kind"]] | row, place)
    else:
        if not readable_dates(_valid(Soldier, vehicle_card("", row), place).machine.available):
            fault = '"available": write the dates like "1943", "7.43-45" or "6.44 vs Russia; 8.44 vs U.S."'
            raise Fault((*place, "machine", "available"), fault)
        for mount in (mount for mount in MOUNTS.values() if mount in row):
            _valid(WeaponType, kinds[row[mount]["kind"]] | row[mount], (*place, mount))


def _valid(model: type[BaseModel], row: Raw, place: Keys) -> Any:
    try:
        return model.model_validate(row)
    except ValidationError as error:
        first = error.errors()[0]
        said = fault_in_words(first, model) if first["loc"] else first["msg"].removeprefix("Value error, ")
        raise Fault((*place, *first["loc"]), said) from None


def corrections_in_words(data: GameData) -> list[str]:
    """Where these figures are not the shipped ones, a line for each. It is plain ASCII, whatever they hold."""
    return [
        f"{_what(place)} is {_value(new)}, not {_value(old)}"
        for place, old, new in differences(SHIPPED.raw, data.raw)
        if place[-1] != "assumed"
    ]


def _what(place: Keys) -> str:
    names = {"cards": ["card"], "men": [], "vehicles": [], "weapons": []}.get(place[0], place[:1])
    whose = [*names, *(step for step in place[1:-1] if step not in ("any", "machine"))]
    if place[0] in ("men", "vehicles") and place[3:]:
        whose.insert(2, f"({SHIPPED.raw[place[0]][place[1]][place[2]]['name']})")
    return json.dumps(f"{' '.join(whose)}: {place[-1]}")[1:-1]


def _value(value: Any) -> str:
    return "none" if value is None else json.dumps(value)[:200]
