"""Men and weapons as they are printed (2.3), and the names of the nations and their troops (39)."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from referee.rules.data import Figures, load
from referee.rules.data.derived import DERIVED
from referee.stored import key

Row = Annotated[tuple[int, ...], Field(min_length=6, max_length=6)]


def _rungs(row: Any) -> Any:
    """To Hit numbers as rungs of the ladder in ordnance.py."""
    if not isinstance(row, str):
        return row
    if not all(re.fullmatch(r"-|\d|0-\d", each) for each in row.split()):
        raise ValueError('write the To Hit numbers of ranges 0 to 5 like "- - 1 0 0-1 0-2"')
    return [None if each == "-" else int(each[2:]) + 1 if "-" in each else 1 - int(each) for each in row.split()]


Rungs = Annotated[tuple[int | None, ...], BeforeValidator(_rungs), Field(min_length=6, max_length=6)]
Role = Literal["", "SL", "ASL", "commissar"]


class WeaponType(Figures):
    kind: Annotated[str, key("kind")]
    word: Annotated[str, key("word")]  # its key in stored orders
    name: Annotated[str, key("name")]
    firepower: Annotated[Row, key("firepower")] = (0,) * 6
    bracketed: Annotated[Row | None, key("bracketed")] = None
    buttoned: Annotated[Row | None, key("buttoned")] = None
    to_hit: Annotated[Rungs | None, key("to_hit")] = None
    bracketed_to_hit: Annotated[Rungs | None, key("bracketed_to_hit")] = None
    buttoned_to_hit: Annotated[Rungs | None, key("buttoned_to_hit")] = None
    effect: Annotated[int | None, key("effect")] = None
    boxed: Annotated[int | None, key("boxed")] = None
    strength: Annotated[int, key("strength")] = 0
    fails: Annotated[int, Field(ge=0, le=6), key("fails")]
    repair: Annotated[int, key("repair")] = 0
    ruin: Annotated[int, key("ruin")] = 0
    combat: Annotated[int, key("combat")] = 0
    light: Annotated[bool, key("light")] = False  # leaves a hand free for a secondary weapon (21.1)
    secondary: Annotated[bool, key("secondary")] = False
    automatic: Annotated[bool, key("automatic")] = False  # kept apart from its like (46.4)
    cumbersome: Annotated[bool, key("cumbersome")] = False  # left behind to infiltrate (20.23)
    flame: Annotated[bool, key("flame")] = False
    ordnance: Annotated[bool, key("ordnance")] = False
    mounted: Annotated[bool, key("mounted")] = False  # part of a vehicle or gun
    lobs: Annotated[bool, key("lobs")] = False  # fires over cover (26)
    acquires: Annotated[bool, key("acquires")] = False
    # against a vehicle it adds the range, not the To Hit number (25.4)
    piercing: Annotated[bool, key("piercing")] = False
    fixed: Annotated[bool, key("fixed")] = False  # an assault gun's (28.2)
    solid: Annotated[str, key("solid")] = ""  # has no shell for use against men
    low: Annotated[str, key("low")] = ""  # set low in the hull
    one_shot: Annotated[str, key("one_shot")] = ""
    slow: Annotated[str, key("slow")] = ""  # halved on the move
    halted: Annotated[str, key("halted")] = ""  # never fires on the move
    heavy: Annotated[str, key("heavy")] = ""  # needs its crew to be carried
    both_hands: Annotated[bool, key("both_hands")] = False  # and they can carry nothing else (50.7)
    black_hero: Annotated[str, key("black_hero")] = ""  # only the black Hero card doubles it
    assumed: Annotated[tuple[str, ...], key("assumed")] = ()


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
    panic: Annotated[int, Field(ge=0, le=8), key("panic")]
    rout: Annotated[int, key("rout")]
    points: Annotated[int, key("points")]
    leads: Annotated[Role, key("leads")] = ""
    machine: Annotated[Machine | None, key("machine")] = None
    mg: Annotated[str, key("mg")] = ""
    turret: Annotated[str, key("turret")] = ""


EARLY_LEADERS = (42, 43)  # the American cards that lead early Marines
_NATIONS = load("nations.toml")
NATIONS = tuple(sorted(_NATIONS))  # the printed ones
ALL_NATIONS = (*NATIONS, *DERIVED)
_NATIONS |= {name: each.nation_row(name, _NATIONS) for name, each in DERIVED.items()}


def troop_types(nation: str) -> dict[str, str]:
    """The types that a nation can field, each with its own name for them."""
    types = ({} if nation in DERIVED else {"line": {}}) | _NATIONS[nation]["troops"]
    return {troops: row.get("name", "Line") for troops, row in types.items()}


def usual_troops(nation: str, listed: str) -> str:
    """The type that a scenario lists; but a derived nation that has no such regulars fields its first type."""
    types = troop_types(nation)
    return next(iter(types)) if nation in DERIVED and listed not in (*types, "partisan") else listed
