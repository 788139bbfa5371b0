"""Scenarios as data (2.4), and the terms on which one game is played."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import permutations
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import ConfigDict, Field, field_validator, model_validator

from referee.rules.data import Figures, load_scenarios
from referee.rules.data.derived import DERIVED, parent_of
from referee.rules.model.cards import Kind
from referee.rules.model.derived_forces import Unavailable, derive_force
from referee.rules.model.forces import ALL_NATIONS, Soldier, troop_types, usual_troops
from referee.rules.model.game_data import SHIPPED, GameData, game_data
from referee.stored import key

Condition = Literal["night", "jungle", "desert", "winter"]
CONDITIONS: tuple[str, ...] = get_args(Condition)
YEARS = range(1936, 1946)
MOST_SIDES = 7
LONGEST_FIGURES = 100_000  # characters
_T = TypeVar("_T")
# Left out of the log when empty, so that the same terms are logged alike by every release.
Added = Annotated[tuple[_T, ...], Field(exclude_if=lambda given: not given)]
_IF_GIVEN = Field(exclude_if=lambda given: given is None)
_IF_SET = Field(exclude_if=lambda given: not given)
FiguresText = Annotated[str, Field(max_length=LONGEST_FIGURES, exclude_if=lambda given: not given)]


class Clause(Figures):
    """Names a rule object; any other key is one of its figures."""

    model_config = ConfigDict(frozen=True, extra="allow")
    name: Annotated[str, key("name")]


class Blank(Figures):
    """A blank Personality card (46.5), filled in like a printed one but for the figures given."""

    number: Annotated[int, key("number")]
    like: Annotated[int, key("like")]
    nation: Annotated[str, key("nation")] = ""  # of that card, if it is another's
    name: Annotated[Annotated[str, Field(pattern=r"^[A-Z][a-z]{1,15}$")] | None, key("name")] = None
    morale: Annotated[Annotated[int, Field(ge=1, le=7)] | None, key("morale")] = None
    panic: Annotated[Annotated[int, Field(ge=1, le=8)] | None, key("panic")] = None
    points: Annotated[int | None, key("points")] = None
    rank: Annotated[Literal["PVT", "PFC", "CPL", "SGT", "LT"] | None, _IF_GIVEN, key("rank")] = None
    leads: Annotated[Literal["SL", "ASL"] | None, _IF_GIVEN, key("leads")] = None
    weapon: Annotated[str | None, _IF_GIVEN, key("weapon")] = None  # such as "american/johnson"
    for_sale: Annotated[bool | None, _IF_GIVEN, key("for_sale")] = None  # he is not listed, but can be bought

    @property
    def printed(self) -> bool:
        """Whether he is the printed man himself, with another weapon."""
        return bool(self.weapon) and self.number == self.like and not (self.nation or self.name)

    def card(self, nation: str, data: GameData = SHIPPED) -> Soldier:
        model = data.roster[self.nation or nation][self.like]
        given = self.model_dump(exclude={"number", "like", "nation", "for_sale"}, exclude_none=True)
        return model.model_copy(update=given | {"rout": model.rout + (self.panic or model.panic) - model.panic})


class Draft(Figures):
    """Men by card number, written like "1-9, 11", with their secondary weapons."""

    men: Annotated[tuple[int, ...], key("men")]
    gear: Annotated[tuple[str, ...], key("gear")] = ()
    blanks: Annotated[Added[Blank], key("blanks")] = ()  # which stand for those numbers among the men

    def cards(self, nation: str, data: GameData = SHIPPED) -> dict[int, Soldier]:
        known = data.roster[nation] | {blank.number: blank.card(nation, data) for blank in self.blanks}
        return {number: known[number] for number in self.men if number in known}

    @field_validator("men", mode="before")
    @classmethod
    def _spans(cls, men: Any) -> Any:
        if not isinstance(men, str):
            return men
        if not all(re.fullmatch(r" *\d{1,3} *(- *\d{1,3} *)?", span) for span in men.split(",")):
            raise ValueError('write card numbers like "1-9, 11"')
        spans = [[int(end) for end in span.split("-")] for span in men.split(",")]
        if backwards := [span for span in spans if span[0] > span[-1]]:
            raise ValueError(f"in {backwards[0][0]}-{backwards[0][-1]} the lower number must come first")
        return [number for span in spans for number in range(span[0], span[-1] + 1)]


class Reinforcement(Draft):
    after: Annotated[int, Field(ge=0), key("after")]  # decks (35.1)


class Force(Draft):
    points: Annotated[int, key("points")] = 0  # as printed
    later: Annotated[tuple[Reinforcement, ...], key("later")] = ()
    # what it is instead, against one nation
    against: Annotated[dict[str, "Force"], key("against")] = Field(default_factory=dict)
    specials: Annotated[Added[Clause], key("specials")] = ()  # rules that go with this list, and not with a purchase
    bought: Annotated[bool, Field(exclude_if=lambda given: not given), key("bought")] = False
    troops: Annotated[str, _IF_SET, key("troops")] = ""  # if this list is of another type than its side

    def facing(self, nations: Collection[str]) -> "Force":
        return next((self.against[each] for each in nations if each in self.against), self)

    def all_cards(self, nation: str, data: GameData) -> dict[int, Soldier]:
        return {number: card for draft in (self, *self.later) for number, card in draft.cards(nation, data).items()}


class Part(Figures):
    """What a scenario gives one seat."""

    role: Annotated[Literal["", "attacker", "defender"], key("role")] = ""
    troops: Annotated[str, key("troops")] = "line"
    budget: Annotated[int, key("budget")] = 0  # for design-your-own (43.2)
    scores_ground: Annotated[bool, key("scores_ground")] = True
    cower: Annotated[tuple[Kind, ...], key("cower")] = ()
    specials: Annotated[tuple[Clause, ...], key("specials")] = ()
    forces: Annotated[dict[str, Force], key("forces")] = Field(default_factory=dict)


class Market(Figures):
    """How buying differs from rule 43."""

    # per cent of the price, for all reinforcements
    late: Annotated[Annotated[int, Field(ge=1, le=100)] | None, key("late")] = None
    any_year: Annotated[bool, key("any_year")] = False
    # of leaders (43.2, 39.8), and of starting cards and reinforcements (43.41)
    any_mix: Annotated[bool, key("any_mix")] = False
    men_only: Annotated[bool | None, _IF_GIVEN, key("men_only")] = None  # no vehicle or gun is for sale
    # The forces are bought unless an option says otherwise. The nations and the order of play stay as they are named.
    required: Annotated[bool, _IF_SET, key("required")] = False
    secret: Annotated[bool, _IF_SET, key("secret")] = False  # a purchase is shown only as it comes into play
    fractions: Annotated[bool, _IF_SET, key("fractions")] = False  # count until the total, which is rounded up
    late_groups: Annotated[int, Field(ge=0), _IF_SET, key("late_groups")] = 0  # the most, if there is a limit
    late_snipers: Annotated[bool, _IF_SET, key("late_snipers")] = False  # may be bought as reinforcements
    only: Annotated[Literal["", "attacker", "defender"], _IF_SET, key("only")] = ""  # the other keeps its force


class SideOption(Figures):
    """What an option changes for the sides with this role, or for every side."""

    role: Annotated[Literal["", "attacker", "defender"], key("role")] = ""
    nation: Annotated[str, key("nation")] = ""  # only for a side that lists a force for it
    troops: Annotated[str, key("troops")] = ""
    specials: Annotated[tuple[Clause, ...], key("specials")] = ()
    without: Annotated[tuple[str, ...], key("without")] = ()
    forces: Annotated[dict[str, Force], key("forces")] = Field(default_factory=dict)  # in place of those nations' own

    def concerns(self, part: Part) -> bool:
        return self.role in ("", part.role) and self.nation in ("", *part.forces)


class ScenarioOption(Figures):
    """A change to a scenario that a challenge may ask for by name."""

    name: Annotated[str, key("name")]
    aliases: Annotated[tuple[str, ...], key("aliases")] = ()
    about: Annotated[str, key("about")]
    clashes: Annotated[tuple[str, ...], key("clashes")] = ()  # options that contradict it
    decks: Annotated[Annotated[int, Field(ge=1)] | None, key("decks")] = None
    conditions: Annotated[tuple[Condition, ...] | None, key("conditions")] = None
    specials: Annotated[tuple[Clause, ...], key("specials")] = ()  # each takes the place of a rule of the same name
    without: Annotated[tuple[str, ...], key("without")] = ()  # rules that no longer hold
    sides: Annotated[tuple[SideOption, ...], key("sides")] = ()
    listed_forces: Annotated[bool, _IF_SET, key("listed_forces")] = False  # though the market is `required`

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.aliases


def _changed_rules(rules: tuple[Clause, ...], change: ScenarioOption | SideOption) -> tuple[Clause, ...]:
    gone = {*change.without, *(each.name for each in change.specials)}
    return *(each for each in rules if each.name not in gone), *change.specials


class Scenario(Figures):
    id: Annotated[str, key("id")]
    name: Annotated[str, key("name")]
    aliases: Annotated[Added[str], key("aliases")] = ()  # other names that it goes by
    about: Annotated[str, key("about")] = ""  # a sentence or two for the players
    decks: Annotated[int, Field(ge=1), key("decks")]
    first: Annotated[Literal["axis", "attacker", "defender"], key("first")]  # to set up
    moves_first: Annotated[Literal["", "attacker", "defender"], key("moves_first")] = ""  # if that is not the same side
    budget: Annotated[int, key("budget")] = 0  # for a side that has none
    market: Annotated[Market | None, Field(exclude_if=lambda given: not given), key("market")] = None
    conditions: Annotated[tuple[Condition, ...], key("conditions")] = ()
    # pairings that are fought in the jungle, with no cards removed
    jungle_for: Annotated[tuple[tuple[str, ...], ...], key("jungle_for")] = ()
    remove: Annotated[dict[Kind | Literal["buildings -2", "buildings -3"], int], key("remove")] = Field(
        default_factory=dict
    )  # 16.1
    cower: Annotated[tuple[Kind, ...], key("cower")] = ()  # 2.22
    # the last: the attacker needs twice the defender's points
    at_time: Annotated[Literal["points", "defender", "double"], key("at_time")]
    # if given, only men in these score for their range chit
    scoring_ground: Annotated[tuple[Kind, ...], key("scoring_ground")] = ()
    specials: Annotated[tuple[Clause, ...], key("specials")] = ()
    sides: Annotated[tuple[Part, ...], Field(min_length=2), key("sides")] = (Part(), Part())
    forces: Annotated[dict[str, Force], key("forces")] = Field(default_factory=dict)  # for a side that lists none
    options: Annotated[Added[ScenarioOption], key("options")] = ()
    chosen: Annotated[Added[str], key("chosen")] = ()  # the names of the options that have been applied

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.aliases

    @property
    def dated(self) -> bool:
        """Whether a year is drawn, when its forces are bought."""
        return not (self.market and self.market.any_year)

    @property
    def must_be_bought(self) -> bool:
        waived = any(each.listed_forces and each.name in self.chosen for each in self.options)
        return bool(self.market and self.market.required and not waived)

    def buyers(self) -> list[int]:
        """The seats that buy their forces, if any do."""
        only = self.market.only if self.market else ""
        return [seat for seat, part in enumerate(self.sides) if only in ("", part.role)]

    def forces_of(self, seat: int) -> dict[str, Force]:
        return self.sides[seat].forces or self.forces

    def with_options(self, names: Iterable[str]) -> Self:
        """With these of its options applied, in the file's order. Raises BadTerms."""
        wanted, scenario = set(names), self
        if unknown := sorted(wanted - {each.name for each in self.options}):
            offered = ", ".join(each.name for each in self.options) or "none"
            raise BadTerms(f'scenario {self.id} has no option "{unknown[0]}": it has {offered}')
        for option in (each for each in self.options if each.name in wanted):
            if clash := next((name for name in option.clashes if name in wanted), None):
                raise BadTerms(f'the options "{option.name}" and "{clash}" contradict each other: choose one')
            scenario = scenario._with_option(option)
        return scenario

    def _with_option(self, option: ScenarioOption) -> Self:
        sides = []
        for seat, part in enumerate(self.sides):
            for change in [each for each in option.sides if each.concerns(part)]:
                forces = (part.forces or self.forces_of(seat)) | change.forces if change.forces else part.forces
                update = {"troops": change.troops or part.troops, "specials": _changed_rules(part.specials, change)}
                part = part.model_copy(update=update | {"forces": forces})
            sides.append(part)
        changed = {
            "decks": option.decks or self.decks,
            "conditions": self.conditions if option.conditions is None else option.conditions,
            "specials": _changed_rules(self.specials, option),
            "sides": tuple(sides),
            "chosen": (*self.chosen, option.name),
        }
        return self.model_copy(update=changed)

    @property
    def takes_more(self) -> bool:
        """Whether more players can join it: it has at least three sides, and they are all alike."""
        return len(self.sides) > 2 and all(part == self.sides[0] for part in self.sides)

    def for_seats(self, count: int) -> Self:
        """With further sides if it takes them, each of which adds a deck. Raises BadTerms."""
        more, most = count - len(self.sides), MOST_SIDES if self.takes_more else 0
        if more and not len(self.sides) < count <= most:
            counts = f"{len(self.sides)} to {most}" if most > len(self.sides) else len(self.sides)
            raise BadTerms(f"scenario {self.id} is played by {counts} different nations")
        return self.model_copy(update={"sides": self.sides + self.sides[:1] * more, "decks": self.decks + more})

    def seated(self, nations: tuple[str, ...]) -> Self:
        """With a side for each of these nations. More than two sides change places, if that gives each its force."""
        scenario = self if len(nations) == len(self.sides) else self.for_seats(len(nations))
        for order in permutations(range(len(nations))) if nations[2:] and not self.takes_more else ():
            if all(map(self.fields, order, nations)):
                return self.model_copy(update={"sides": tuple(self.sides[seat] for seat in order)})
        return scenario

    def turned(self) -> Self:
        """With its sides in the opposite seats."""
        return self.model_copy(update={"sides": self.sides[::-1]})

    @property
    def nations(self) -> list[str]:
        """Those for which it lists a force."""
        return [each for each in ALL_NATIONS if any(each in self.forces_of(seat) for seat in range(len(self.sides)))]

    def listed_for(self, seat: int, nation: str) -> Force | None:
        """The nation's own force, or else the one from which a derived nation's is made."""
        forces, own = self.forces_of(seat), DERIVED[nation].forces if nation in DERIVED else {}
        if nation in forces or not own:
            return forces.get(nation) or forces.get(parent_of(nation))
        by_role = own.get(self.id, ())
        return Force.model_validate(by_role[-(self.sides[seat].role == "defender")]) if by_role else None

    def fields(self, seat: int, nation: str) -> bool:
        return self.listed_for(seat, nation) is not None

    def pairings(self) -> list[tuple[str, ...]]:
        every = permutations(self.nations, len(self.sides))
        return [each for each in every if all(n in self.forces_of(seat) for seat, n in enumerate(each))]


class Army(Figures):
    nation: Annotated[str, key("nation")]
    troops: Annotated[str, key("troops")]
    force: Annotated[Force, key("force")]
    men: Annotated[dict[int, Soldier], key("men")]
    specials: Annotated[Added[Clause], key("specials")] = ()  # its own, beyond its nation's and the scenario's

    @model_validator(mode="after")
    def _troops_exist(self) -> Self:
        if self.nation not in ALL_NATIONS or self.troops not in troop_types(self.nation):
            raise ValueError(f"there are no {self.nation} {self.troops} troops")
        return self


class Design(Figures):
    """How a game is settled: by design-your-own (43.1 to 43.3), or in one of the newsletter's ways of choosing."""

    form: Annotated[Literal["bid", "rebuy", "drawn", "ano", "random", "give up", "sides", "nations"], key("form")]
    without: Annotated[tuple[Literal["vehicles", "guns", "weather", "banzai", "desert war"], ...], key("without")] = ()
    winter: Annotated[bool, Field(exclude_if=lambda given: not given), key("winter")] = False  # may be drawn


class HouseRule(Figures):
    """One file of rules/data/house."""

    name: Annotated[str, key("name")]
    aliases: Annotated[tuple[str, ...], key("aliases")] = ()
    about: Annotated[str, key("about")]
    credit: Annotated[str, key("credit")]
    clashes: Annotated[tuple[str, ...], key("clashes")] = ()  # house rules that contradict it
    nations: Annotated[tuple[str, ...], key("nations")] = ()  # if it holds for these alone
    specials: Annotated[tuple[Clause, ...], key("specials")]


class Terms(Figures):
    """A game's own copy of its scenario, men and figures, so that later corrections to the data leave it alone."""

    scenario: Annotated[Scenario, key("scenario")]
    armies: Annotated[tuple[Army, ...], key("armies")]
    conditions: Annotated[tuple[str, ...], key("conditions")] = ()
    design: Annotated[Design | None, key("design")] = None  # while this is set, the seats and forces are not final
    # for all, beyond the scenario's: weather, or a campaign's rules
    specials: Annotated[Added[Clause], key("specials")] = ()
    house: Annotated[Added[HouseRule], key("house")] = ()
    figures: Annotated[FiguresText, key("figures")] = ""  # see game_data.py

    @property
    def data(self) -> GameData:
        return game_data(self.figures)

    def with_data(self, data: GameData) -> Self:
        """The same game with other figures, before it has begun."""
        armies = []
        for army in self.armies:
            old, new = (army.force.all_cards(army.nation, each) for each in (self.data, data))
            men = {number: new[number] if card == old.get(number) else card for number, card in army.men.items()}
            armies.append(army.model_copy(update={"men": men}))
        return self.model_copy(update={"armies": tuple(armies), "figures": data.figures})

    def added(self) -> list[tuple[int | None, Clause]]:
        """The rules that this game has beyond its scenario and its house rules, each with the seat whose it is."""
        own = [
            (seat, clause) for seat, army in enumerate(self.armies) for clause in (*army.specials, *army.force.specials)
        ]
        return [*((None, clause) for clause in self.specials), *own]


class BadTerms(ValueError):
    """The game that was asked for cannot be played; the message says what can."""


SCENARIOS = {each.id: each for each in map(Scenario.model_validate, load_scenarios())}


@lru_cache(maxsize=8)
def rulebook_scenarios(data: GameData) -> dict[str, Scenario]:
    """As they are for a game with these figures, whose scenario is chosen after it has begun."""
    return {name: Scenario.model_validate(row) for name, row in data.raw["scenarios"].items()}


def name_words(name: str) -> list[str]:
    return re.findall(r"\w+", name.casefold())


@lru_cache(maxsize=1024)  # a challenge tries many runs of its words against every name
def _spelling(name: str) -> tuple[str, ...]:
    return tuple(name_words(name))


def find_scenario(name: str, among: Mapping[str, Scenario] = SCENARIOS) -> Scenario:
    """By its id, its name, or two or more of its name's first words. Case and punctuation do not count."""
    words = _spelling(name)
    for scenario in among.values():
        if words and words in map(_spelling, (scenario.id, *scenario.names)):
            return scenario
    begun = [each for each in among.values() if words[1:] and _spelling(each.name)[: len(words)] == words]
    if begun and all(each.name.startswith(begun[0].name) for each in begun):  # any others are its variants
        return begun[0]
    raise BadTerms(f"there is no scenario {name}: choose from {', '.join(among)}")


def two_climates(conditions: Collection[str]) -> str:
    """Words for the contradiction, if these conditions name more than one climate."""
    places = {"jungle": "in the jungle", "desert": "in the desert", "winter": "in winter"}
    named = [place for climate, place in places.items() if climate in conditions]
    return f"{named[0]} or {named[1]}, not both" if named[1:] else ""


def native_conditions(nations: Collection[str]) -> list[str]:
    return [each for nation in nations if nation in DERIVED for each in DERIVED[nation].conditions]


def agree(
    scenario: Scenario,
    nations: tuple[str, ...],
    troops: tuple[str, ...] = (),
    conditions: tuple[str, ...] = (),
    data: GameData = SHIPPED,
) -> Terms:
    """The terms for these nations, seat by seat. An empty troop type is the scenario's own."""
    scenario, seats = scenario.seated(nations), len(nations)
    if len(set(nations)) != seats:
        raise BadTerms(f"scenario {scenario.id} is played by {seats} different nations")
    for condition in conditions:
        if condition not in CONDITIONS:
            raise BadTerms(f"there is no condition {condition}: choose from {', '.join(CONDITIONS)}")
    if "winter" not in conditions and any(set(pairing) == set(nations) for pairing in scenario.jungle_for):
        scenario = scenario.model_copy(update={"remove": {}, "conditions": (*scenario.conditions, "jungle")})
    conditions = (*conditions, *scenario.conditions, *native_conditions(nations))
    if both := two_climates(conditions):
        raise BadTerms(f"a game is {both}")
    wanted = (*troops, *[""] * seats)
    armies = tuple(_army(scenario, seat, nations, wanted[seat], data) for seat in range(seats))
    conditions = tuple(each for each in CONDITIONS if each in conditions)
    return Terms(scenario=scenario, armies=armies, conditions=conditions, figures=data.figures)


def _army(scenario: Scenario, seat: int, nations: tuple[str, ...], troops: str, data: GameData) -> Army:
    nation = nations[seat]
    if not (listed := scenario.listed_for(seat, nation)):
        own = DERIVED[nation].forces if nation in DERIVED else {}
        way = f"they play in {', '.join(own)}" if own else f"choose from {', '.join(scenario.forces_of(seat))}"
        raise BadTerms(f"scenario {scenario.id} has no {nation} force: {way}")
    facing = listed.facing(nations)
    troops = troops or facing.troops or listed.troops or usual_troops(nation, scenario.sides[seat].troops)
    if troops not in troop_types(nation):  # 37.1
        raise BadTerms(f"there are no {nation} {troops} troops: choose from {', '.join(troop_types(nation))}")
    force = fielded(scenario, seat, nation, troops, facing, data)
    return Army(nation=nation, troops=troops, force=force, men=force.all_cards(nation, data))


def fielded(scenario: Scenario, seat: int, nation: str, troops: str, listed: Force, data: GameData) -> Force:
    """A force from `listed_for`, as this nation takes the field with it."""
    derived = DERIVED.get(nation)
    if not derived or derived.forces or nation in scenario.forces_of(seat):
        return listed
    if derived.infantry_only and not _for_infantry(scenario, derived.like, data):
        raise BadTerms(f"{nation} troops fight in no town, and in no scenario with vehicles, guns or artillery")
    try:
        return Force.model_validate(derive_force(listed.model_dump(), nation, troops, data))
    except Unavailable as lack:
        raise BadTerms(f"{nation} troops cannot take that side of scenario {scenario.id}, since {lack}") from None


def _for_infantry(scenario: Scenario, nation: str, data: GameData) -> bool:
    forces = [force for seat in range(len(scenario.sides)) if (force := scenario.forces_of(seat).get(nation))]
    machines = any(card.machine for force in forces for card in force.all_cards(nation, data).values())
    radios = any(item.startswith("radio") for force in forces for item in force.gear)
    return not machines and not radios and "buildings" not in scenario.scoring_ground
