"""The figures that one game is played with: cards, weapons, men, nations, and what a game may be chosen from.

A game carries its `figures`: JSON text that says where they differ from those of the first release, which are kept
in data/first_release.json. So they are short, and empty for a game of that release. Neither a host's corrections nor
an edit of the shipped files can change a game that has begun, and its log is all that a verifier needs.
"""

import json
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from referee.rules.data import first_release, load, load_folder
from referee.rules.data.derived import DERIVED
from referee.rules.model.cards import DECK, Card, Face
from referee.rules.model.forces import Soldier, WeaponType

Raw = dict[str, Any]  # as the data files have it
_FIRST = first_release()


class Difference(NamedTuple):
    place: tuple[str, ...]  # such as cards, 7, positions
    old: Any  # None if there was none
    new: Any


def merged(base: Raw, changes: Raw) -> Raw:
    """A JSON merge patch (RFC 7396): tables are merged, None removes, and anything else replaces."""
    result = dict(base)
    for name, value in changes.items():
        if value is None:
            result.pop(name, None)
        else:
            both = isinstance(value, dict) and isinstance(base.get(name), dict)
            result[name] = merged(base[name], value) if both else value
    return result


def differences(old: Raw, new: Raw, place: tuple[str, ...] = ()) -> Iterator[Difference]:
    for name in old | new:
        one, other = old.get(name), new.get(name)
        if one != other and isinstance(one, dict) and isinstance(other, dict):
            yield from differences(one, other, (*place, name))
        elif one != other:
            yield Difference((*place, name), one, other)


def figures_for(raw: Raw) -> str:
    changes: Raw = {}
    for (*tables, name), _, new in differences(_FIRST, raw):
        table = changes
        for step in tables:
            table = table.setdefault(step, {})
        table[name] = new
    return json.dumps(changes, sort_keys=True, separators=(",", ":")) if changes else ""


class _Rosters(dict[str, dict[int, Soldier]]):
    """It lists the printed nations. A derived nation's roster is made when it is asked for."""

    def __init__(self, derive: Callable[[str], dict[int, Soldier]]) -> None:
        self._derive = lru_cache(maxsize=None)(derive)

    def __missing__(self, nation: str) -> dict[int, Soldier]:
        return self._derive(nation)


class GameData:
    """Get one from `game_data`. Each part is built when it is first needed."""

    def __init__(self, figures: str) -> None:
        self.figures = figures
        self.raw = merged(_FIRST, json.loads(figures or "{}"))

    def __deepcopy__(self, memo: object) -> "GameData":
        return self  # it never changes

    @cached_property
    def cards(self) -> dict[int, Card]:
        if set(self.raw["cards"]) != set(map(str, DECK)):
            raise ValueError("cards.toml must hold cards 1 to 162")
        return {number: Card.model_validate(self.raw["cards"][str(number)] | {"number": number}) for number in DECK}

    @cached_property
    def likeness(self) -> dict[int, int]:
        """For each card, the lowest number among the cards that do the same."""
        lowest: dict[tuple[Face, ...], int] = {}
        return {number: lowest.setdefault(card.faces, number) for number, card in self.cards.items()}

    @cached_property
    def weapons(self) -> dict[str, WeaponType]:
        rows = {f"{nation}/{key}": row for nation, rows in self.raw["weapons"].items() for key, row in rows.items()}
        rows |= {f"{nation}/{key}": row for nation, each in DERIVED.items() for key, row in each.weapons.items()}
        for nation, number, vehicle in (*self._rows("vehicles"), *self._borrowed()):
            rows |= {f"{nation}/{number} {mount}": vehicle[mount] for mount in MOUNTS.values() if mount in vehicle}
        rows = {key: self.raw["kinds"][row["kind"]] | row for key, row in rows.items()}
        rows |= {f"scenario/{key}": row for key, row in EQUIPMENT["weapons"].items()}
        return {key: WeaponType.model_validate(row) for key, row in rows.items()}

    @cached_property
    def corrected_weapons(self) -> dict[str, WeaponType]:
        """Those whose figures are not the first release's."""

        def figures(spec: WeaponType | None) -> object:
            return spec and vars(spec) | {"assumed": ()}

        return {key: spec for key, spec in self.weapons.items() if figures(spec) != figures(FIRST.weapons.get(key))}

    @cached_property
    def roster(self) -> dict[str, dict[int, Soldier]]:
        roster = _Rosters(self._derived_roster)
        roster.update({nation: {} for nation in self.raw["men"]})
        for nation, number, man in self._rows("men"):
            roster[nation][number] = Soldier.model_validate(man | {"weapon": f"{nation}/{man['weapon']}"})
        for nation, number, vehicle in self._rows("vehicles"):
            roster[nation][number] = Soldier.model_validate(vehicle_card(f"{nation}/{number}", vehicle))
        return roster

    @cached_property
    def nations(self) -> Raw:
        """The rows of nations.toml, and one like them for each derived nation."""
        printed: Raw = self.raw["nations"]
        return printed | {name: each.nation_row(name, printed) for name, each in DERIVED.items()}

    def reinforcements(self, nation: str, number: int) -> list[int]:
        """The cards that a black number brings (48.3)."""
        if not (derived := DERIVED.get(nation)):
            return list(self.raw["reinforcements"][nation][number - 1])
        row = derived.reinforcements or self.raw["reinforcements"][derived.like]
        return [derived.stand_in(card) for card in row[number - 1]]

    def _derived_roster(self, nation: str) -> dict[int, Soldier]:
        derived = DERIVED[nation]
        cards = {number: Soldier.model_validate(row) for number, row in derived.man_rows(self.raw["men"]).items()}
        for number, card in self.roster[derived.like].items():
            kept = derived.guns if card.machine and card.machine.towed else derived.vehicles
            if card.machine and (kept is None or number in kept):
                cards[number] = card
        for owner, number, vehicle in self._borrowed():
            if owner == nation:
                cards[number] = Soldier.model_validate(vehicle_card(f"{nation}/{number}", vehicle))
        return dict(sorted(cards.items()))

    def _borrowed(self) -> Iterator[tuple[str, int, Raw]]:
        for nation, derived in DERIVED.items():
            yield from ((nation, number, each.row(self.raw["vehicles"])) for number, each in derived.borrowed.items())

    def _rows(self, part: str) -> Iterator[tuple[str, int, Raw]]:
        return ((nation, int(number), row) for nation, rows in self.raw[part].items() for number, row in rows.items())


EQUIPMENT = load("equipment.toml")
MOUNTS = {"weapon": "main", "mg": "mg", "turret": "turret"}  # a card's slot, and its name in vehicles.toml


def model_of(card: Soldier) -> str:
    """What equipment.toml calls a card: a vehicle or gun by its maker's number, a man by his weapon."""
    if not card.machine:
        return card.weapon
    nation, number = (card.weapon or card.mg).split()[0].split("/")
    lent = DERIVED[nation].borrowed.get(int(number)) if nation in DERIVED else None
    return f"{lent.nation}/{lent.card}" if lent else f"{nation}/{number}"


def vehicle_card(name: str, row: Raw) -> Raw:
    """A row of vehicles.toml as a Personality card, which names its weapons."""
    card = {key: value for key, value in row.items() if key not in MOUNTS.values()}
    card |= {"weapon": "", "rank": "", "panic": row.get("panic", 0), "rout": row.get("panic", 0)}
    return card | {slot: f"{name} {mount}" for slot, mount in MOUNTS.items() if mount in row}


@lru_cache(maxsize=32)
def game_data(figures: str) -> GameData:
    return GameData(figures)


def _shipped() -> Raw:
    files = ("cards", "men", "vehicles", "nations", "design", "random", "reinforcements")
    scenarios = {each["id"]: each for each in load_folder("scenarios")}
    return {name: load(f"{name}.toml") for name in files} | load("weapons.toml") | {"scenarios": scenarios}


FIRST = game_data("")
SHIPPED = game_data(figures_for(_shipped()))
