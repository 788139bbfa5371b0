"""Reading a scenario that a host wrote, and saying on which line it is wrong. See docs/scenario-files.md."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import MISSING, fields
from difflib import get_close_matches
from typing import Any, get_args, get_type_hints

from pydantic import BaseModel, TypeAdapter, ValidationError

from referee.rules.loading.playable import check_force
from referee.rules.model.cards import Kind
from referee.rules.model.forces import ALL_NATIONS, troop_types
from referee.rules.model.game_data import SHIPPED
from referee.rules.model.questions import Illegal
from referee.rules.model.terms import (
    MOST_SIDES,
    YEARS,
    BadTerms,
    Clause,
    Force,
    Scenario,
    agree,
    name_words,
    two_climates,
)
from referee.rules.model.terrain_types import GROUND
from referee.rules.variants.registry import SPECIALS

Place = tuple[str | int, ...]  # the keys that lead to a value
GEAR = [key.removeprefix("any/") for key in SHIPPED.weapons if key.startswith("any/")]
ARMS = [key for key, spec in SHIPPED.weapons.items() if not spec.mounted and not spec.secondary]
LARGEST_FIGURE = 50  # of a rule
LARGEST_NUMBER = 999_999
DEEPEST = 20
MOST_LISTED = 4  # sides in a file: every pairing of their nations is checked
_LARGER = {"year": YEARS[-1], "percent": 100}
_SHAPES = {
    "tuple_type": "write a list, in square brackets",
    "model_type": "write a table, like { key = value }",
    "dict_type": "write a table, like { key = value }",
    "string_type": "write it in quotation marks",
    "bool_type": "write true or false",
    "bool_parsing": "write true or false",
    "too_short": "list at least {min_length}",
    "too_long": "list at most {max_length}",
}
_MARKS = re.compile(r"""#.*|"(?:\\.|[^"\\])*"|'[^']*'|[][{}]""")  # brackets, and the text in which they mean nothing


class BadScenario(Exception):
    def __init__(self, line: int, fault: str) -> None:
        super().__init__(f"line {line}: {fault}")
        self.line, self.fault = line, fault


class Fault(Exception):
    def __init__(self, place: Place, fault: str) -> None:
        self.place, self.fault = place, fault


def read_scenario(text: str, others: Mapping[str, Scenario]) -> Scenario:
    """Raises BadScenario at the first fault."""
    with located(text, Scenario):
        scenario = Scenario.model_validate(read_toml(text))
        _check_title(scenario, others)
        _check_ground(scenario)
        _check_roles(scenario)
        _check_rules(scenario)
        _check_forces(scenario)
        _check_options(scenario)
    return scenario


def read_toml(text: str) -> dict[str, Any]:
    """For use within `located`. It refuses numbers that no game needs, and that a log might not hold."""
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        raise
    except (RecursionError, ValueError):
        raise BadScenario(1, "this cannot be read: a number is far too long, or lists are nested too deep") from None
    _check_numbers((), table)
    return table


def _check_numbers(place: Place, value: object) -> None:
    if len(place) > DEEPEST:
        raise BadScenario(1, "lists or tables are nested too deep")
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            _check_numbers((*place, step), inner)
    elif isinstance(value, int | float) and abs(value) > LARGEST_NUMBER:
        raise Fault(place, f"a number is {LARGEST_NUMBER:,} at most")


@contextmanager
def located(text: str, model: type[BaseModel]) -> Iterator[None]:
    """Turns a fault in reading this text as that model into a BadScenario with its line."""
    try:
        yield
    except tomllib.TOMLDecodeError as error:
        at = re.search(r"at line (\d+)", str(error))
        line = int(at[1]) if at else len(text.splitlines())
        raise BadScenario(line, f"this is not TOML: {str(error).partition(' (at ')[0]}") from None
    except ValidationError as error:
        # A misspelt key is also a missing one, and the first says more.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise BadScenario(_line(text, first["loc"]), fault_in_words(first, model)) from None
    except Fault as fault:
        raise BadScenario(_line(text, fault.place), fault.fault) from None


def fault_in_words(error: Mapping[str, Any], model: type[BaseModel]) -> str:
    key = next((step for step in error["loc"][::-1] if isinstance(step, str) and step != "[key]"), "")
    if error["type"] == "extra_forbidden":
        for step in error["loc"][:-1]:
            model = next(_models(model.model_fields[step].annotation), model) if step in model.model_fields else model
        near = get_close_matches(key.lower(), model.model_fields, 1, 0.7)
        way = f'did you mean "{near[0]}"?' if near else f"choose from {', '.join(model.model_fields)}"
        return f'there is no key "{key}" here: {way}'
    if error["type"] == "missing":
        return f'"{key}" is missing' if error["loc"][-1] == key else f'"{key}" lists too few'
    said = _SHAPES.get(error["type"], error["msg"].removeprefix("Value error, "))
    return f'"{key}": {said.format(**error["ctx"]) if error["type"].startswith("too_") else said}'


def _models(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _models(inner)


def _closed(start: str) -> str:
    """The start of a file, with the lists and tables closed that it leaves open."""
    owed = ""
    for mark in _MARKS.findall(start):
        owed = owed[1:] if mark in "]}" else {"[": "]", "{": "}"}.get(mark, "") + owed
    return f"{start}\n{owed}\n"


def _line(text: str, place: Place) -> int:
    """The line that sets most of this place. A TOML reader keeps no positions, so each longer start is read."""
    lines, best, deepest, first = text.split("\n"), 1, 0, 1
    for last in range(1, len(lines) + 1):
        try:
            value: Any = tomllib.loads(_closed("\n".join(lines[:last])))
        except tomllib.TOMLDecodeError:
            continue  # in the middle of a long string
        depth = 0
        for step in place:
            try:
                value, depth = value[step], depth + 1
            except (LookupError, TypeError):
                break
        if depth > deepest:
            best, deepest = first, depth
        first = last + 1
    return best


def _check_title(scenario: Scenario, others: Mapping[str, Scenario]) -> None:
    if not re.fullmatch(r"[A-Za-z0-9-]{1,12}", scenario.id) or not name_words(scenario.id):
        raise Fault(("id",), "an id is one word, of up to 12 letters, digits and hyphens")
    taken = {"dyo": "design-your-own", "ano": "the Ano method", "random": "the random scenario"} | {
        word.casefold(): f'"{other.name}"' for other in others.values() for word in (other.id, *other.names)
    }
    if owner := taken.get(scenario.id.casefold().strip("-")):  # a challenge reads only its letters and digits
        raise Fault(("id",), f"the id {scenario.id} is taken, by {owner}")
    if not 0 < len(scenario.name) <= 80 or not scenario.name.isprintable():
        raise Fault(("name",), "a name is one line, of up to 80 characters")
    if both := two_climates({*scenario.conditions, *["jungle"] * bool(scenario.jungle_for)}):
        raise Fault(("conditions",), f"a game is {both}")
    for nation in (nation for pairing in scenario.jungle_for for nation in pairing):
        check_nation(("jungle_for",), nation)
    for kind, count in scenario.remove.items():
        faces = [card.faces[0] for card in SHIPPED.cards.values()]
        if not 1 <= count <= (most := sum(kind in (face.kind, f"{face.kind} -{face.value}") for face in faces)):
            raise Fault(("remove", kind), f"remove 1 to {most} {kind} cards")


def _check_ground(scenario: Scenario) -> None:
    for kind in scenario.scoring_ground:
        if kind not in GROUND:
            terrain = ", ".join(each for each in get_args(Kind) if each in GROUND)
            raise Fault(("scoring_ground",), f'"{kind}" is not terrain: choose from {terrain}')


def _check_roles(scenario: Scenario) -> None:
    if len(scenario.sides) > MOST_LISTED:
        fault = f"list two to four sides. If there are three and they are alike, up to {MOST_SIDES} can play"
        raise Fault(("sides",), fault)
    roles = {part.role for part in scenario.sides}
    for key in "first", "moves_first", "at_time":
        value = getattr(scenario, key)
        opposed = roles == {"attacker", "defender"} and not (value == "double" and scenario.sides[2:])
        if value not in ("", "axis", "points") and not opposed:
            raise Fault((key,), f'"{value}" needs two sides, with the roles attacker and defender')
    if not scenario.buyers():
        raise Fault(("market", "only"), 'no side has the role that "only" names')
    if any(clause.name == "allies" for clause in scenario.specials) and scenario.at_time != "defender":
        raise Fault(("at_time",), 'allies share no points, so the rule "allies" needs at_time = "defender"')


def _check_rules(scenario: Scenario) -> None:
    for at, clause in enumerate(scenario.specials):
        check_clause(("specials", at), clause)
        if SPECIALS[clause.name].holds == "side":
            raise Fault(("specials", at), f'the rule "{clause.name}" belongs to one side: put it under [[sides]]')
    pillboxes = 0
    for seat, part in enumerate(scenario.sides):
        for at, clause in enumerate(part.specials):
            place = ("sides", seat, "specials", at)
            check_clause(place, clause)
            pillboxes += clause.name == "pillbox"
            if SPECIALS[clause.name].holds == "all":
                raise Fault(place, f'the rule "{clause.name}" holds for all sides: put it above [[sides]]')
            if clause.name == "hold the pillbox" and all(other.name != "pillbox" for other in part.specials):
                raise Fault(place, 'the rule "hold the pillbox" belongs to the side that has the rule "pillbox"')
            if pillboxes > 1:
                raise Fault(place, "there is only one Pillbox card")


def _check_options(scenario: Scenario) -> None:
    if scenario.chosen:
        raise Fault(("chosen",), 'a challenge chooses the options: leave out "chosen"')
    spellings = [name_words(name) for option in scenario.options for name in option.names]
    for at, option in enumerate(scenario.options):
        place = ("options", at)
        for words in map(name_words, option.names):
            if not words or spellings.count(words) > 1 or (len(words) == 1 and words[0] in ALL_NATIONS):
                raise Fault(place, "each name of an option has words of its own, and is not that of a nation")
        if unknown := sorted({*option.clashes} - {each.name for each in scenario.options if each is not option}):
            raise Fault((*place, "clashes"), f'there is no other option "{unknown[0]}"')
        held = [(option.without, scenario.specials)]
        for change in option.sides:
            whose = f" with a {change.nation} force of its own" * bool(change.nation)
            if not (parts := [part for part in scenario.sides if change.concerns(part)]):
                raise Fault((*place, "sides"), f"this scenario has no {change.role or 'side'}{whose}")
            held.append((change.without, tuple(clause for part in parts for clause in part.specials)))
        for without, rules in held:
            if unknown := sorted({*without} - {clause.name for clause in rules}):
                raise Fault(place, f'there is no rule "{unknown[0]}" there to go without')
        try:
            changed = scenario.with_options([option.name])
            _check_title(changed, {})
            _check_roles(changed)
            _check_rules(changed)
            _check_forces(changed)
        except Fault as fault:
            raise Fault(place, f'with the option "{option.name}", {fault.fault}') from None


def check_clause(place: Place, clause: Clause) -> None:
    names = sorted(name for name, special in SPECIALS.items() if special.holds)
    if clause.name not in names:
        raise Fault(place, f'there is no rule "{clause.name}": choose from {", ".join(names)}')
    special, given = SPECIALS[clause.name], clause.model_extra or {}
    figures = {field.name: field for field in fields(special) if field.name != "seat"}
    for name, value in given.items():
        if name not in figures:
            raise Fault(place, f'the rule "{clause.name}" has no "{name}": it takes {", ".join(figures) or "none"}')
        if not _fits(value, get_type_hints(special)[name], _LARGER.get(name, LARGEST_FIGURE)):
            raise Fault(place, f'the rule "{clause.name}" cannot have {name} = {value!r}')
    for name, field in figures.items():
        if field.default is field.default_factory is MISSING and name not in given:
            raise Fault(place, f'the rule "{clause.name}" needs "{name}"')
    try:
        special(None, **given).check_figures()
    except ValueError as error:
        raise Fault(place, str(error)) from None


def _fits(value: Any, kind: Any, largest: int) -> bool:
    try:
        TypeAdapter(kind).validate_python(value, strict=True)
    except ValidationError:
        return False
    numbers = value if isinstance(value, list) else [value]
    return bool(numbers) and all(abs(each) <= largest for each in numbers if isinstance(each, int))


def check_nation(place: Place, nation: str) -> None:
    if nation not in ALL_NATIONS:
        raise Fault(place, f'there is no nation "{nation}": choose from {", ".join(ALL_NATIONS)}')


def _place_of(scenario: Scenario, seat: int, nation: str) -> Place:
    return ("sides", seat, "forces", nation) if scenario.sides[seat].forces else ("forces", nation)


def _variants(place: Place, force: Force) -> Iterator[tuple[Place, Force]]:
    yield place, force
    for enemy, instead in force.against.items():
        check_nation((*place, "against", enemy), enemy)
        yield (*place, "against", enemy), instead


def _check_forces(scenario: Scenario) -> None:
    for seat, part in enumerate(scenario.sides):
        for nation, listed in scenario.forces_of(seat).items():
            check_nation(_place_of(scenario, seat, nation), nation)
            for place, force in _variants(_place_of(scenario, seat, nation), listed):
                if (troops := force.troops or listed.troops or part.troops) not in (types := troop_types(nation)):
                    fault = f"there are no {nation} {troops} troops: choose from {', '.join(types)}"
                    raise Fault((*place, "troops") if force.troops else ("sides", seat, "troops"), fault)
                _check_cards(place, nation, force)
    if not scenario.pairings():
        raise Fault(("sides",), "each side needs a force, and no two of the same nation can meet")
    for pairing in scenario.pairings():
        for seat, nation in enumerate(pairing):
            try:
                check_force(agree(scenario, pairing), seat)
            except (Illegal, BadTerms) as refusal:
                raise Fault(_place_of(scenario, seat, nation), str(refusal)) from None


def _check_cards(place: Place, nation: str, force: Force) -> None:
    seen: set[int] = set()
    for at, clause in enumerate(force.specials):
        check_clause((*place, "specials", at), clause)
        if SPECIALS[clause.name].holds == "all":
            raise Fault((*place, "specials", at), f'the rule "{clause.name}" holds for all: put it above [[sides]]')
    for where, draft in (place, force), *(((*place, "later", at), each) for at, each in enumerate(force.later)):
        for blank in draft.blanks:
            check_nation((*where, "blanks"), source := blank.nation or nation)
            model = SHIPPED.roster[source].get(blank.like)
            if not model or (model.machine and blank.card(nation) != model):  # a vehicle is lent as it is printed
                raise Fault((*where, "blanks"), f"there is no {source} man {blank.like} to copy")
            if blank.weapon is not None and blank.weapon not in ARMS:
                raise Fault((*where, "blanks"), f'there is no weapon "{blank.weapon}": choose from {", ".join(ARMS)}')
            if source == nation and not blank.name and not blank.printed:
                raise Fault((*where, "blanks"), 'a blank card needs a "name" of its own')
            if blank.number not in draft.men and not blank.for_sale:
                raise Fault((*where, "blanks"), f'put {blank.number}, the number of this blank card, among the "men"')
        for number in draft.men:
            if number not in draft.cards(nation):
                raise Fault((*where, "men"), f"there is no {nation} card {number}")
            if number in seen:
                raise Fault((*where, "men"), f"{nation} card {number} is in the force twice")
            seen.add(number)
        for item in draft.gear:
            if item not in GEAR:
                raise Fault((*where, "gear"), f'there is no gear "{item}": choose from {", ".join(GEAR)}')
