"""The words that name a game: scenario A elite german vs american at night."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from referee.orders.house import read_house, split_house, with_house
from referee.orders.options import split_options
from referee.orders.words import fold
from referee.rules.data.derived import DERIVED
from referee.rules.dyo.ano import EXPANSIONS
from referee.rules.dyo.spanish_sides import TABLE
from referee.rules.model.cards import ROUT_COLUMN
from referee.rules.model.forces import ALL_NATIONS, NATIONS, troop_types
from referee.rules.model.terms import (
    CONDITIONS,
    SCENARIOS,
    YEARS,
    BadTerms,
    Clause,
    Design,
    Scenario,
    Terms,
    agree,
    find_scenario,
)
from referee.rules.variants.conditions.patrol_weather import WEATHERS

EXAMPLE = "scenario A german vs american"
NICKNAMES = {
    "us": "american", "usa": "american", "america": "american", "germany": "german", "britain": "british",
    "uk": "british", "france": "french", "italy": "italian", "japan": "japanese", "russia": "russian",
    "soviet": "russian",
}  # fmt: skip
_DERIVED_NAMES = {
    name: nation for nation, each in DERIVED.items() for name in (nation.replace("-", " "), *each.aliases)
}
_DERIVED_NAME = rf"(?<!\S)({'|'.join(sorted(_DERIVED_NAMES, key=len, reverse=True))})s?(?!\S)"
FILLER = {"at", "in", "the", "and", "as", "with", "troops", "of"}
ROLES = {"attacker": "attacker", "attacking": "attacker", "defender": "defender", "defending": "defender"}
FORMS = {"bid": "bid", "bids": "bid", "rebuy": "rebuy", "stakes": "give up", "lots": "sides"}
DRAWN = "dyo"
LONGEST_NAME = 12  # words
# The ways of naming no scenario, by the word that stands for each after "scenario".
_UNNAMED = {
    DRAWN: r"(?:scenario )?design.your.own",
    "ano": r"(?:scenario )?(?:by|using|with) (?:the )?\W?ano\b\W??(?: method)?|(?:the )?ano method",
    "random": r"(?:(?:to|with|for) )?(?:a )?random scenario|(?:scenario )?at random",
}
BEGINNING = rf"(?<!\S)(?:scenario |(?:{'|'.join(_UNNAMED.values())})(?!\w))"  # of the terms, in a challenge
_LEFT_OPEN = {
    DRAWN: "in scenario DYO the nations are drawn (43.31)",
    "ano": "by the Ano method you choose in turn, once the challenge is accepted",
    "random": "in a random scenario the nations, the environment, night and the weather are drawn",
}
_STAKES = r"\b(?:by |using )?(?:sealed|give.?up) bids?\b"
_WEATHER = rf"\b(?:{'|'.join(WEATHERS)})\b"
_YEAR = r"(?:\byear )?(?<!scenario )(?<!\S)(\d{4})(?!\S)"
_COUNTS = {word: count for count, word in enumerate(("two", "three", "four", "five", "six", "seven", "eight"), 2)}
_COUNT = rf"(\d{{1,2}}|{'|'.join(_COUNTS)})"
_PLAYERS = rf"(?<!\S)(?:for {_COUNT}(?: (?:players|seats|sides))?|{_COUNT}[ -](?:player|seat)s?)(?!\S)"
_SKIS = r"\b(?:on )?skis\b"
_GOES_WITHOUT = {  # the forms that may, and what to call them
    **dict.fromkeys(("vehicles", "guns"), (("bid", "rebuy", "drawn"), '"with bids", "rebuy" or "scenario DYO"')),
    **dict.fromkeys(EXPANSIONS, (("ano",), '"by Ano"')),
    "weather": (("random",), '"random scenario"'),
}
_DISPENSABLE = "|".join(_GOES_WITHOUT)
_WITHOUT = rf"\b(?:without|no) (?:{_DISPENSABLE})!?(?: (?:or |and )?(?:{_DISPENSABLE})!?)*"
# Until its scenario is drawn or chosen, a game needs some terms to stand on.
_STAND_INS = {
    form: Scenario(id=id_, name=name, decks=3, first="axis", at_time="points")
    for form, id_, name in [
        ("drawn", "DYO", "Design your own"),
        ("ano", "Ano", "Chosen by the Ano method"),
        ("random", "random", "Drawn at random"),
    ]
}
FORM_OF = {each.id.lower(): form for form, each in _STAND_INS.items()}


@dataclass(frozen=True)
class Wording:
    """What the words say, before any scenario is looked up."""

    scenario: str
    sides: list[tuple[str, str]]  # nation and troop type
    roles: list[str]  # empty where none is named
    conditions: tuple[str, ...]
    design: Design | None
    weather: tuple[str, ...] = ()
    others: tuple[Clause, ...] = ()  # the year, and skis
    options: tuple[str, ...] = ()
    players: int = 0  # if their number is given


def read_wording(text: str, find: Callable[[str], Scenario] = find_scenario) -> Wording:
    """Raises BadTerms, whose message says what would work."""
    text, house = split_house(text)
    read_house(house)
    text = fold(_by_id(re.sub(r"[,.()]", " ", text), find))
    for name, spelling in _UNNAMED.items():
        text = re.sub(rf"^(?:{spelling})(?!\S)", f"scenario {name}", text)
    options, text = _options(text, find)
    without = sorted(set(re.findall(_DISPENSABLE, " ".join(re.findall(_WITHOUT, text)))))
    weather = tuple(dict.fromkeys(re.findall(_WEATHER, text)))
    years, skis = sorted(set(re.findall(_YEAR, text))), bool(re.search(_SKIS, text))
    count = next(("".join(found) for found in re.findall(_PLAYERS, text)), "0")
    text = re.sub(r"\bdrawn troops\b", "lots", re.sub(_PLAYERS, "", text))
    text = re.sub(_STAKES, "stakes", re.sub(f"{_WITHOUT}|{_WEATHER}|{_YEAR}|{_SKIS}", "", text))
    first, name, *words = [*text.split(), "", ""]
    forms = {FORMS[word] for word in words if word in FORMS} | ({FORM_OF[name]} if name in FORM_OF else set())
    rest = " ".join(word for word in words if word and word not in (*CONDITIONS, *FILLER, *FORMS))
    conditions = tuple(word for word in words if word in CONDITIONS)
    if skis and "winter" not in conditions:
        raise BadTerms('skis need snow: add "in winter"')
    if years[1:] or (years and name == DRAWN):
        raise BadTerms("in scenario DYO the year is drawn (43.32)" if name == DRAWN else "a game has one year")
    if may_freeze := name == "random" and "winter" in conditions:
        conditions = tuple(each for each in conditions if each != "winter")
    if first == "scenario" and not (rest or forms) and _takes_more(name, find):
        forms = {"nations"}
    elif first != "scenario" or not (rest or name in FORM_OF):
        raise BadTerms(f"name the scenario and the nations, like this: {EXAMPLE}")
    if name in _LEFT_OPEN and (extra := rest or " ".join((*conditions, *weather) if name == "random" else ())):
        raise BadTerms(f'{_LEFT_OPEN[name]}: leave out "{extra}"')
    if weather[1:]:
        raise BadTerms(f"a game has one weather: choose from {', '.join(WEATHERS)}")
    parts = [part.split() for part in re.split(r" (?:vs|v|versus|against) ", rest) if part]
    return Wording(
        name,
        [_side(" ".join(word for word in part if word not in ROLES), name, find) for part in parts],
        [next((ROLES[word] for word in part if word in ROLES), "") for part in parts],
        conditions,
        _design(forms, without, may_freeze),
        weather,
        (*(in_year(int(each)) for each in years), *[Clause(name="ski troops")] * skis),
        tuple(options),
        _COUNTS.get(count) or int(count),
    )


def _takes_more(name: str, find: Callable[[str], Scenario]) -> bool:
    with suppress(BadTerms):
        return find(name).takes_more
    return False


def in_year(year: int) -> Clause:
    if year not in YEARS:
        raise BadTerms(f"there is no game in {year}: choose a year from {YEARS[0]} to {YEARS[-1]}")
    return Clause.model_validate({"name": "year", "year": year})


def _options(text: str, find: Callable[[str], Scenario]) -> tuple[list[str], str]:
    """The options that are named after a scenario's id, and the words without them."""
    first, name, *words = [*text.split(), "", ""]
    with suppress(BadTerms):
        chosen, rest = split_options(" ".join(words), find(name))
        return chosen, f"{first} {name} {rest}"
    return [], text


def _side(text: str, name: str, find: Callable[[str], Scenario]) -> tuple[str, str]:
    """As `read_side`, but a refusal also lists the scenario's options, since a stray word may be meant as one."""
    try:
        return read_side(text)
    except BadTerms as bad:
        offered = ""
        with suppress(BadTerms):
            offered = ", ".join(f'"{option.name}"' for option in find(name).options)
        raise BadTerms(f"{bad}; this scenario's options are {offered}" if offered else str(bad)) from None


def _by_id(text: str, find: Callable[[str], Scenario]) -> str:
    """With a scenario's id in place of a name of several words, which may be such words as "night"."""
    first, *words = text.split() or [""]
    for count in range(min(len(words), LONGEST_NAME), 1, -1) if first.lower() == "scenario" else ():
        with suppress(BadTerms):
            return " ".join([first, find(" ".join(words[:count])).id, *words[count:]])
    return text


def _design(forms: set[str], without: list[str], winter: bool) -> Design | None:
    if len(forms) > 1:
        ways = '"with bids", "with sealed bids", "rebuy", "scenario DYO", "by Ano" and "random scenario"'
        raise BadTerms(f"a game is settled by only one of {ways}")
    form = next(iter(forms), "")
    for each in without:
        allowed, where = _GOES_WITHOUT[each]
        if form not in allowed:
            raise BadTerms(f'some challenges say {where}; only those go "without {each}"')
    return Design.model_validate({"form": form, "without": without, "winter": winter}) if form else None


def read_terms(text: str, find: Callable[[str], Scenario] = find_scenario, players: int = 0) -> Terms:
    """Raises BadTerms, whose message says what would work. `players` is for words that leave their number open."""
    text, house = split_house(text)
    said = read_wording(text, find)
    if said.players not in (0, len(said.sides) or said.players):
        raise BadTerms(f"a game for {said.players} needs as many nations, and you name {len(said.sides)}")
    said = replace(said, players=said.players or players)
    terms = _terms(said, find)
    if said.design and said.design.form == "bid" and terms.scenario.must_be_bought:
        raise BadTerms(f'in scenario {terms.scenario.id} each side buys its whole force: leave out "with bids"')
    design = said.design or (Design(form="rebuy") if terms.scenario.must_be_bought else None)
    added = {"design": design, "specials": (*(Clause(name=each) for each in said.weather), *said.others)}
    return with_house(terms.model_copy(update=added), house)


def _terms(said: Wording, find: Callable[[str], Scenario]) -> Terms:
    if said.design and said.design.form in _STAND_INS:
        terms = agree(SCENARIOS["A"], ("german", "american"), (), said.conditions)
        return terms.model_copy(update={"scenario": _STAND_INS[said.design.form]})
    scenario = find(said.scenario).with_options(said.options)
    if not said.sides:
        return _before_the_draw(scenario.for_seats(said.players or len(scenario.sides)), said.conditions)
    if said.sides[2:]:
        scenario = scenario.seated(tuple(nation for nation, _ in said.sides))
    scenario = _facing(scenario, said.roles)
    if said.design and said.design.form in ("bid", "give up") and len(scenario.sides) > 2:
        raise BadTerms(f"bids for a side{' (43.1)' * (said.design.form == 'bid')} need a scenario for two")
    nations, troops = zip(*said.sides, strict=True)
    if said.design and said.design.form == "sides" and (sorted(nations) != sorted(TABLE) or any(troops)):
        raise BadTerms('"drawn troops" is for nationalist vs republican, with no kind of troops named')
    if not any(said.roles) and not _admits(scenario, nations) and _admits(scenario.turned(), nations):
        scenario = scenario.turned()  # where each role has its own nation, naming his is enough
    return agree(scenario, nations, troops, said.conditions)


def _before_the_draw(scenario: Scenario, conditions: tuple[str, ...]) -> Terms:
    """Terms with stand-ins for the nations. Any that may be drawn must suit the conditions."""
    nations, seats = scenario.nations, len(scenario.sides)
    if not seats <= len(nations) <= ROUT_COLUMN:
        raise BadTerms(f"scenario {scenario.id} has forces for {len(nations)} nations: name one for each player")
    for nation in nations[seats:]:
        agree(scenario, (*nations[: seats - 1], nation), (), conditions)
    asked = tuple(each for each in CONDITIONS if each in (*conditions, *scenario.conditions))
    stand_ins = agree(scenario, tuple(nations[:seats]), (), conditions)
    return stand_ins.model_copy(update={"scenario": scenario, "conditions": asked})


def _admits(scenario: Scenario, nations: tuple[str, ...]) -> bool:
    return len(nations) == len(scenario.sides) and all(scenario.fields(*each) for each in enumerate(nations))


def _facing(scenario: Scenario, roles: list[str]) -> Scenario:
    for each in scenario, scenario.turned():
        if all(role in ("", part.role) for role, part in zip(roles, each.sides, strict=False)):
            return each
    has = " and ".join(part.role for part in scenario.sides if part.role) or "no attacker or defender"
    raise BadTerms(f"scenario {scenario.id} has {has}")


def with_nation_ids(words: str) -> str:
    """With each derived nation's id, which is one word, in place of any of its names."""
    return re.sub(_DERIVED_NAME, lambda found: _DERIVED_NAMES[found[1]], words)


def read_side(text: str) -> tuple[str, str]:
    """A nation and its troop type, which is empty if none is named."""
    plain = with_nation_ids(fold(text.replace("-", " ")))
    words = [NICKNAMES.get(word, word) for word in plain.split()]
    nations = [word.removesuffix("s") for word in words if word.removesuffix("s") in ALL_NATIONS]
    if len(nations) != 1:
        choices = f'{", ".join(NATIONS)}, with "vs" between the sides. For more, write "help nations"'
        raise BadTerms(f'"{text}" is not one nation: choose from {choices}')
    rest = " ".join(word for word in words if word.removesuffix("s") != nations[0])
    types = troop_types(nations[0])
    for troops, name in [("", ""), *types.items()]:
        if rest.removesuffix("s") in (troops, fold(name).removesuffix("s")):
            return nations[0], troops
    choices = ", ".join([*types, *CONDITIONS, *WEATHERS])
    raise BadTerms(f'"{rest}" is not a kind of {nations[0]} troops or a condition: choose from {choices}')
