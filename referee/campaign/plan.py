"""A campaign as data: its battles in order, and what each changes in its scenario. See docs/campaign-files.md."""

import re
import tomllib
from collections.abc import Collection
from contextlib import suppress
from importlib.resources import files
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationError

from referee.rules.data import Figures
from referee.rules.model.cards import Kind
from referee.rules.model.terms import Added, Clause, Condition, Draft
from referee.stored import key


def _spans(men: Any) -> Any:
    backwards = any(int(low) > int(high) for low, high in re.findall(r"(\d{1,3}) *- *(\d{1,3})", str(men)))
    with suppress(ValidationError):
        if not backwards:
            return Draft(men=str(men) if isinstance(men, int) else men).men
    raise ValueError('write card numbers like "1-9, 11"')


def _codes(codes: Any) -> Any:
    return codes.replace(",", " ").split() if isinstance(codes, str) else codes


Men = Annotated[tuple[int, ...], BeforeValidator(_spans)]


def _unset(given: object) -> bool:
    """Such a field is left out of the log, so that every release logs the same terms alike."""
    return not given


class ForceSwap(Figures):
    """Cards that leave a force or join it."""

    drop: Annotated[Men, key("drop")] = ()
    add: Annotated[Men, key("add")] = ()
    gear: Annotated[tuple[str, ...], key("gear")] = ()  # a radio takes the place of the one that it had
    shed: Annotated[Added[str], key("shed")] = ()  # secondary weapons that leave it
    # What joins or is shed is the first reinforcements'.
    later: Annotated[bool, Field(exclude_if=_unset), key("later")] = False


class Change(ForceSwap):
    """For the side that has this nation and this role, where either is given."""

    nation: Annotated[str, key("nation")] = ""
    role: Annotated[Literal["", "attacker", "defender"], key("role")] = ""
    troops: Annotated[str, key("troops")] = ""
    apart: Annotated[bool, key("apart")] = False  # another squad fights this battle, and the roster rests
    specials: Annotated[tuple[Clause, ...], key("specials")] = ()
    without: Annotated[tuple[str, ...], key("without")] = ()  # rules of the scenario's that it does not have
    one_of: Annotated[tuple[ForceSwap, ...], key("one_of")] = ()  # drawn by lot
    only_with: Annotated[str, Field(exclude_if=_unset), key("only_with")] = ""  # an option, as for a battle
    not_with: Annotated[Added[str], key("not_with")] = ()
    # For a force that is bought: what it may not buy, whether its type of troops is free, and its share of a pool.
    bars: Annotated[
        Added[Literal["vehicles", "guns", "elite", "radio", "reinforcements", "flamethrower"]], key("bars")
    ] = ()
    no_premium: Annotated[bool, Field(exclude_if=_unset), key("no_premium")] = False
    allowance: Annotated[int, Field(ge=0, exclude_if=_unset), key("allowance")] = 0

    def holds_with(self, options: Collection[str]) -> bool:
        return self.only_with in ("", *options) and not any(each in options for each in self.not_with)

    def fits(self, nation: str, role: str) -> bool:
        return self.nation in ("", nation) and self.role in ("", role)


class FogPlan(Figures):
    level: Annotated[Literal[1, 2], key("level")]
    # Random Numbers that end it for the campaign
    clears: Annotated[tuple[Annotated[int, Field(ge=0, le=6)], ...], key("clears")] = ()


class Battle(Figures):
    scenario: Annotated[str, key("scenario")]
    name: Annotated[str, key("name")] = ""
    attacker: Annotated[str, key("attacker")] = ""  # a nation; by default, whoever leads on points
    letters: Annotated[tuple[str, ...], BeforeValidator(_codes), key("letters")] = ()  # the historical special rules
    entrenched: Annotated[bool, key("entrenched")] = False
    rebuy: Annotated[bool, key("rebuy")] = False
    conditions: Annotated[tuple[Condition, ...], key("conditions")] = ()
    remove: Annotated[dict[Kind, int] | None, key("remove")] = None
    fog: Annotated[FogPlan | None, key("fog")] = None
    specials: Annotated[tuple[Clause, ...], key("specials")] = ()
    sides: Annotated[tuple[Change, ...], key("sides")] = ()
    only_with: Annotated[str, key("only_with")] = ""  # an option that the challenge may name
    not_with: Annotated[str, key("not_with")] = ""
    options: Annotated[Added[str], key("options")] = ()  # of its scenario
    # of a linked campaign: it ends here if this nation wins
    last_if_won_by: Annotated[str, Field(exclude_if=lambda given: not given), key("last_if_won_by")] = ""
    # Sealed bids say who attacks: points given for a role (43.1), or the smaller force to attack with (43.36).
    bids: Annotated[Literal["", "roles", "attack"], Field(exclude_if=_unset), key("bids")] = ""
    budget: Annotated[int, Field(ge=0, le=2_000, exclude_if=_unset), key("budget")] = 0  # in place of the scenario's
    maybe: Annotated[Added[Condition], key("maybe")] = ()  # each holds if a card drawn for it is black


class Plan(Figures):
    id: Annotated[str, key("id")]
    name: Annotated[str, key("name")]
    about: Annotated[str, key("about")] = ""
    credit: Annotated[str, key("credit")] = ""
    rules: Annotated[Literal["standard", "historical", "short", "linked"], key("rules")] = "standard"
    nations: Annotated[tuple[str, str] | None, key("nations")] = None  # by default, any two that its scenarios have
    year: Annotated[Annotated[int, Field(ge=1939, le=1945)] | None, key("year")] = None  # in which it starts
    winter: Annotated[bool, key("winter")] = False  # for letter L
    assault_rifles: Annotated[bool, key("assault_rifles")] = False  # may stand in for rifles and machine pistols
    # men who may join the roster from a broken squad apart
    remnants: Annotated[int, Field(ge=0, le=5), key("remnants")] = 0
    specials: Annotated[tuple[Clause, ...], key("specials")] = ()  # these two for every battle
    sides: Annotated[tuple[Change, ...], key("sides")] = ()
    frostbite: Annotated[bool, Field(exclude_if=_unset), key("frostbite")] = False  # the wounded die after a battle
    # Other ways to win it, which a challenge may name as options.
    scorings: Annotated[Added[Literal["most wins", "pool"]], key("scorings")] = ()
    battles: Annotated[tuple[Battle, ...], Field(min_length=1, max_length=30), key("battles")]


def _shipped() -> dict[str, Plan]:
    found = sorted(files(__package__).joinpath("data").iterdir(), key=lambda file: file.name)
    plans = [Plan.model_validate(tomllib.loads(file.read_text(encoding="utf-8"))) for file in found]
    return {plan.id: plan for plan in plans}


CAMPAIGNS = _shipped()
