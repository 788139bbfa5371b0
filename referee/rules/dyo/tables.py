"""The printed prices and tables, and when each vehicle is to be had."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from pydantic import Field

from referee.rules.data import Figures
from referee.rules.data.derived import DERIVED, parent_of
from referee.rules.model.cards import Card
from referee.rules.model.game_data import GameData
from referee.rules.model.terms import Scenario

_DATE = re.compile(r"(?:(\d+)\.)?(?:19)?(\d\d)(?:-(?:19)?(\d\d))?(?: vs ([A-Za-z.]+))?")
_ENEMIES = {"Russia": "russian", "U.S.": "american"}


class Gear(Figures):
    points: int
    since: str = ""


class Nation(Figures):
    radio: int
    half_price_radio: tuple[str, ...] = ()
    squad: int
    anti_tank: int
    unit_types: tuple[tuple[int, int], ...] = ()
    any_corporal: bool = False
    partisans_since: str = ""
    pool: dict[str, int] = Field(default_factory=dict)  # by troop type, the per cent of its budget that it may spend
    arms: dict[str, int] = Field(default_factory=dict)  # weapons that it may buy for its men


class Tables(Figures):
    sniper: int
    second_sniper: int
    random_reinforcements: int
    late: tuple[int, ...]
    troops: dict[str, int]
    years: tuple[str, ...]
    year_columns: dict[str, int]
    positions: tuple[tuple[str, str], ...]
    gear: dict[str, Gear]
    nations: dict[str, Nation]
    situations: tuple[dict[str, Any], ...]


UNNAMED = ("drawn", "ano", "random")  # the forms whose challenge names no scenario and no nation
RADIOS = ("radio", "radio 6", "radio 7")


@lru_cache(maxsize=8)
def design_tables(data: GameData) -> Tables:
    printed = data.raw["design"]
    derived = {name: printed["nations"][each.like] | each.prices for name, each in DERIVED.items()}
    return Tables.model_validate(printed | {"nations": printed["nations"] | derived})


def year_column(tables: Tables, nations: Iterable[str]) -> int:
    return min(tables.year_columns.get(parent_of(nation), len(tables.years)) for nation in nations)


def unit_type(tables: Tables, nation: str, year: str, number: int) -> str:
    second_line, line = tables.nations[nation].unit_types[tables.years.index(year)]
    return "second line" if number <= second_line else "line" if number <= line else "elite"


def decks_for(card: Card) -> int:
    return 4 if card.red and card.rnc else 3  # 43.34


def situation(tables: Tables, number: int, decks: int) -> Scenario:
    """A row of the Victory Conditions table. Only the defender has a sniper, and nobody has mines (43.6)."""
    row = dict(tables.situations[number - 1])
    sides = [
        {"role": "attacker", "cower": ["sniper"], "specials": row.pop("attacker", ())},
        {"role": "defender", "specials": row.pop("defender", ())},
    ]
    usual = {"id": "DYO", "first": "attacker", "at_time": "defender", "cower": ["pillbox", "minefield"]}
    return Scenario.model_validate(usual | row | {"decks": decks, "sides": sides})


def readable_dates(printed: str) -> bool:
    """Whether `available` can read all of it."""
    return not printed or all(map(_DATE.fullmatch, printed.removesuffix(" Only").split("; ")))


def available(printed: str, year: str, enemies: Iterable[str]) -> bool:
    """Whether a card's dates touch a half-year such as 1943b. A single date is the first; there is no last."""
    if not printed or not year:
        return True
    dates = _DATE.findall(printed)
    against = [date for date in dates if _ENEMIES.get(date[3], "") in enemies]
    if not against and printed.endswith("Only"):
        return False
    month, first, last, _ = (against or dates[-1:])[0]
    return f"19{first}{'b' if int(month or 1) > 6 else 'a'}" <= year <= f"19{last or 45}b"
