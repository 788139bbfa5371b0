"""Men, weapons and nations as they are printed (2.3, 4.3, 39)."""

from functools import cache, cached_property
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from referee.rules.data import Figures, load
from referee.rules.model.cards import CARDS, Face, Mark
from referee.rules.model.terrain_types import NONE, Modifier
from referee.stored import key

Row = Annotated[tuple[int, ...], Field(min_length=6, max_length=6)]


def _rungs(row: Any) -> Any:
    """To Hit numbers as rungs of the ladder in ordnance.py."""
    if not isinstance(row, str):
        return row
    return [None if each == "-" else int(each[2:]) + 1 if "-" in each else 1 - int(each) for each in row.split()]


Rungs = Annotated[tuple[int | None, ...], BeforeValidator(_rungs), Field(min_length=6, max_length=6)]
Role = Literal["", "SL", "ASL", "commissar"]


class WeaponType(Figures):
    kind: str
    word: str  # its key in stored orders
    name: str
    firepower: Row = (0,) * 6
    bracketed: Row | None = None
    buttoned: Row | None = None
    to_hit: Rungs | None = None
    bracketed_to_hit: Rungs | None = None
    buttoned_to_hit: Rungs | None = None
    effect: int | None = None
    boxed: int | None = None
    strength: int = 0
    fails: Annotated[int, Field(ge=0, le=6)]
    repair: int = 0
    ruin: int = 0
    combat: int = 0
    light: bool = False  # leaves a hand free for a secondary weapon (21.1)
    secondary: bool = False
    automatic: bool = False  # kept apart from its like (46.4)
    cumbersome: bool = False  # left behind to infiltrate (20.23)
    flame: bool = False
    ordnance: bool = False
    mounted: bool = False  # part of a vehicle or gun
    lobs: bool = False  # fires over cover (26)
    acquires: bool = False
    piercing: bool = False  # against a vehicle it adds the range, not the To Hit number (25.4)
    fixed: bool = False  # an assault gun's (28.2)
    solid: str = ""  # has no shell for use against men
    low: str = ""  # set low in the hull
    one_shot: str = ""
    slow: str = ""  # halved on the move
    halted: str = ""  # never fires on the move
    heavy: str = ""  # needs its crew to be carried
    both_hands: bool = False  # and they can carry nothing else (50.7)
    black_hero: str = ""  # only the black Hero card doubles it
    assumed: tuple[str, ...] = ()


class Machine(Figures):
    """What a vehicle's or gun's card has and a man's has not; see data/vehicles.toml."""

    title: Annotated[str, key("title")]
    exposed: Annotated[int, key("exposed")]
    towed: Annotated[bool, key("towed")] = False  # an infantry gun
    shield: Annotated[int, key("shield")] = 0  # by how much a gun's boxed defence is lower (34.4)
    armour: Annotated[tuple[int, int, int], key("armour")] = (0, 0, 0)
    flank: Annotated[tuple[int, int, int], key("flank")] = (0, 0, 0)
    bog: Annotated[tuple[tuple[int, int], tuple[int, int]], key("bog")] = ((10, 10), (10, 10))
    overrun: Annotated[tuple[int, int], key("overrun")] = (0, 0)
    open_topped: Annotated[bool, key("open_topped")] = False
    panics: Annotated[str, key("panics")] = ""
    available: Annotated[str, key("available")] = ""
    assumed: Annotated[tuple[str, ...], key("assumed")] = ()


class Soldier(Figures):
    """A Personality card."""

    rank: Annotated[str, key("rank")]
    name: Annotated[str, key("name")]
    weapon: Annotated[str, key("weapon")]
    morale: Annotated[int, Field(ge=0, le=7), key("morale")]
    panic: Annotated[int, Field(ge=0, le=7), key("panic")]
    rout: Annotated[int, key("rout")]
    points: Annotated[int, key("points")]
    leads: Annotated[Role, key("leads")] = ""
    machine: Annotated[Machine | None, key("machine")] = None
    mg: Annotated[str, key("mg")] = ""
    turret: Annotated[str, key("turret")] = ""


class Doctrine(Figures):
    """How one nation's troops of one type fight; see data/nations.toml."""

    name: str
    hand: Modifier
    discards: tuple[tuple[int, ...], str]
    marks: tuple[tuple[Mark, ...], str]
    radio: tuple[tuple[Mark, ...], ...]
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
    heroic_rallies: tuple[int, ...] = ()  # Rally cards of these values are Hero cards too
    heroic_splits: bool = False  # and so are the split cards that have no half for these troops

    def but(self, **changes: Any) -> "Doctrine":
        return _amended(self, tuple(changes.items()))

    @cached_property
    def faces(self) -> dict[int, dict[str, Face]]:
        """For each card, the halves that these troops may use (2.21)."""
        usable: dict[int, dict[str, Face]] = {
            n: {f.kind: f for f in card.faces if self._uses(f)} for n, card in CARDS.items()
        }
        for halves in usable.values():
            if halves["rally"].value in self.heroic_rallies if "rally" in halves else self.heroic_splits and not halves:
                halves["hero"] = Face(kind="hero")
        return usable

    def _uses(self, face: Face) -> bool:
        if face.kind == "radio":
            return any(set(marks) <= set(face.marks) for marks in self.radio)  # 44.2
        return not face.marks or not set(face.marks).isdisjoint(self.marks[0])  # 2.21


@cache
def _amended(doctrine: Doctrine, changes: tuple[tuple[str, Any], ...]) -> Doctrine:
    return Doctrine.model_validate(doctrine.model_dump() | dict(changes))


def _weapons() -> dict[str, WeaponType]:
    data = load("weapons.toml")
    return {
        f"{nation}/{key}": WeaponType.model_validate(data["kinds"][row["kind"]] | row)
        for nation, rows in data["weapons"].items()
        for key, row in rows.items()
    }


def _roster() -> dict[str, dict[int, Soldier]]:
    return {
        nation: {
            int(n): Soldier.model_validate(row | {"weapon": f"{nation}/{row['weapon']}"}) for n, row in rows.items()
        }
        for nation, rows in load("men.toml").items()
    }


EARLY_LEADERS = (42, 43)  # the American cards that lead early Marines
WEAPONS = _weapons()
ROSTER = _roster()


def _add_machines() -> None:
    kinds = load("weapons.toml")["kinds"]
    for nation, rows in load("vehicles.toml").items():
        for number, row in rows.items():
            mounts = {"weapon": "", "rank": "", "panic": row.get("panic", 0), "rout": row.get("panic", 0)}
            for slot, mount in ("weapon", "main"), ("mg", "mg"), ("turret", "turret"):
                if weapon := row.pop(mount, None):
                    mounts[slot] = key = f"{nation}/{number} {mount}"
                    WEAPONS[key] = WeaponType.model_validate(kinds[weapon["kind"]] | weapon)
            ROSTER[nation][int(number)] = Soldier.model_validate(row | mounts)


_add_machines()
_NATIONS = load("nations.toml")
NATIONS = tuple(sorted(_NATIONS))


def troop_types(nation: str) -> dict[str, str]:
    """The types that a nation can field, each with its own name for them."""
    types = {"line": {}} | _NATIONS[nation]["troops"]
    return {troops: row.get("name", "Line") for troops, row in types.items()}


@cache
def doctrine(nation: str, troops: str, enemies: tuple[str, ...]) -> Doctrine:
    base = _NATIONS[nation]
    merged: dict[str, Any] = {}
    for layer in base, base["troops"].get(troops, {}):
        merged |= layer
        for enemy in enemies:
            merged |= layer.get("against", {}).get(enemy, {})
    return Doctrine.model_validate({k: v for k, v in merged.items() if k not in ("troops", "against")})
