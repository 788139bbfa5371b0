"""A campaign as data: its battles in order, and what each changes in its scenario. See docs/campaign-files.md."""

import re
import tomllib
from contextlib import suppress
from importlib.resources import files
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationError

from referee.rules.data import Figures
from referee.rules.model.cards import Kind
from referee.rules.model.terms import Clause, Draft


def _spans(men: Any) -> Any:
    backwards = any(int(low) > int(high) for low, high in re.findall(r"(\d{1,3}) *- *(\d{1,3})", str(men)))
    with suppress(ValidationError):
        if not backwards:
            return Draft(men=str(men) if isinstance(men, int) else men).men
    raise ValueError('write card numbers like "1-9, 11"')


def _codes(codes: Any) -> Any:
    return codes.replace(",", " ").split() if isinstance(codes, str) else codes


Men = Annotated[tuple[int, ...], BeforeValidator(_spans)]


class ForceSwap(Figures):
    """Cards that leave a force or join it."""

    drop: Men = ()
    add: Men = ()
    gear: tuple[str, ...] = ()  # a radio takes the place of the one that it had


class Change(ForceSwap):
    """For the side that has this nation and this role, where either is given."""

    nation: str = ""
    role: Literal["", "attacker", "defender"] = ""
    troops: str = ""
    apart: bool = False  # another squad fights this battle, and the roster rests
    specials: tuple[Clause, ...] = ()
    without: tuple[str, ...] = ()  # rules of the scenario's that it does not have
    one_of: tuple[ForceSwap, ...] = ()  # drawn by lot

    def fits(self, nation: str, role: str) -> bool:
        return self.nation in ("", nation) and self.role in ("", role)


class FogPlan(Figures):
    level: Literal[1, 2]
    clears: tuple[Annotated[int, Field(ge=0, le=6)], ...] = ()  # Random Numbers that end it for the campaign


class Battle(Figures):
    scenario: str
    name: str = ""
    attacker: str = ""  # a nation; by default, whoever leads on points
    letters: Annotated[tuple[str, ...], BeforeValidator(_codes)] = ()  # the historical special rules
    entrenched: bool = False
    rebuy: bool = False
    conditions: tuple[Literal["night", "jungle", "desert"], ...] = ()
    remove: dict[Kind, int] | None = None
    fog: FogPlan | None = None
    specials: tuple[Clause, ...] = ()
    sides: tuple[Change, ...] = ()
    only_with: str = ""  # an option that the challenge may name
    not_with: str = ""


class Plan(Figures):
    id: str
    name: str
    about: str = ""
    credit: str = ""
    rules: Literal["standard", "historical", "short"] = "standard"
    nations: tuple[str, str] | None = None  # by default, any two that its scenarios have
    year: Annotated[int, Field(ge=1939, le=1945)] | None = None  # in which it starts
    winter: bool = False  # for letter L
    assault_rifles: bool = False  # may stand in for rifles and machine pistols
    remnants: Annotated[int, Field(ge=0, le=5)] = 0  # men who may join the roster from a broken squad apart
    specials: tuple[Clause, ...] = ()  # these two for every battle
    sides: tuple[Change, ...] = ()
    battles: Annotated[tuple[Battle, ...], Field(min_length=1, max_length=30)]


def _shipped() -> dict[str, Plan]:
    found = sorted(files(__package__).joinpath("data").iterdir(), key=lambda file: file.name)
    plans = [Plan.model_validate(tomllib.loads(file.read_text(encoding="utf-8"))) for file in found]
    return {plan.id: plan for plan in plans}


CAMPAIGNS = _shipped()
