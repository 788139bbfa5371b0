"""Reading a format file, and saying on which line it is wrong."""

import re
import tomllib
from collections.abc import Collection, Mapping
from functools import cache
from importlib.resources import files

from referee.rules.loading.scenario_file import Fault, located
from referee.rules.model.forces import NATIONS, troop_types
from referee.rules.model.terms import Scenario
from referee.tournament.formats import PointsRow, TournamentFormat

RESERVED = ("swiss", "knockout", "knock-out", "round", "double", "scenario")  # words of `tournament create`


def is_format(text: str) -> bool:
    """It has a key that no scenario or campaign has."""
    return bool(re.search(r"(?mi)^[ \t]*(?:system|games|round_days|seeding)\s*=", text))


def read_format(text: str, taken: Collection[str], scenarios: Mapping[str, Scenario]) -> TournamentFormat:
    """Raises BadScenario at the first fault. The terms of its games are left to the caller."""
    with located(text, TournamentFormat):
        found = TournamentFormat.model_validate(tomllib.loads(text))
        if found.id in taken or found.id in RESERVED:
            raise Fault(("id",), f'the id "{found.id}" is taken: give your format another')
        if fault := found.contradiction():
            raise Fault(fault[:1], f'"{fault[0]}": {fault[1]}')
        for table, rows in ("points", found.points), ("bonus", found.bonus):
            for at, row in enumerate(rows):
                _check_row((table, at), row, scenarios)
    return found


def _check_row(place: tuple[str, int], row: PointsRow, scenarios: Mapping[str, Scenario]) -> None:
    """A misspelt condition would never hold, and nobody would notice."""
    nations = [row.nation] if row.nation in NATIONS else NATIONS
    troops = list(dict.fromkeys(each for nation in nations for each in troop_types(nation)))
    for name, known in ("scenario", list(scenarios)), ("nation", list(NATIONS)), ("troops", troops):
        if (value := getattr(row, name)) and value not in known:
            raise Fault((*place, name), f'"{name}" cannot be "{value}": choose from {", ".join(known)}')


@cache
def shipped_formats() -> dict[str, tuple[TournamentFormat, str]]:
    """Each with its file's text, by id."""
    texts = [file.read_text(encoding="utf-8") for file in files(__package__).joinpath("data").iterdir()]
    found = [(TournamentFormat.model_validate(tomllib.loads(text)), text) for text in texts]
    return {each.id: (each, text) for each, text in sorted(found, key=lambda pair: pair[0].id)}
