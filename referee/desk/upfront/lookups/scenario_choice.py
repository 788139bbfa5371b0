"""What a player wants to know to choose a scenario, worked out from its data, and the words that narrow the list."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median_high

from referee.orders.terms import NICKNAMES, with_nation_ids
from referee.orders.words import fold
from referee.rules.model.forces import ALL_NATIONS
from referee.rules.model.game_data import SHIPPED
from referee.rules.model.terms import SCENARIOS, Scenario, name_words

USUAL_DECKS = 3
SMALL, LARGE = 18, 30  # men on all sides: the most of a small game, and the least of a large one
KINDS = ("meeting", "attack", "many")
# Each trait, and the other words that ask for it.
_SYNONYMS = {
    "short": "quick fast shortest brief", "medium": "", "long": "longest longer",
    "small": "little", "large": "big huge",
    "infantry": "men foot", "vehicles": "vehicle tank tanks armour armor afv afvs", "guns": "gun",
    "artillery": "radio radios", "bought": "buy dyo purchase",
    "meeting": "patrol even", "attack": "defence defense assault attacker defender",
    "many": "multiplayer multi three team teams",
    "night": "dark", "jungle": "", "desert": "", "winter": "snow",
    "rulebook": "official standard", "newsletter": "magazine", "club": "host",
}  # fmt: skip
TRAIT_OF = {word: trait for trait, words in _SYNONYMS.items() for word in (trait, *words.split())}
_FILLER = {"a", "and", "at", "for", "in", "of", "only", "the", "with", "vs", "games", "ones", "player", "players"}
_DENIALS = {"no", "not", "without"}


@dataclass(frozen=True)
class ScenarioSummary:
    scenario: Scenario
    men: int  # on all sides, in a typical game
    traits: frozenset[str]

    @property
    def kind(self) -> str:
        return next(kind for kind in KINDS if kind in self.traits)

    def fits(self, word: str) -> bool:
        """A trait, a nation that can play it, or else a word of its name or its description."""
        scenario = self.scenario
        if word in TRAIT_OF:
            return TRAIT_OF[word] in self.traits
        if nation := _nation(word):
            return any(scenario.fields(seat, nation) for seat in range(len(scenario.sides)))
        return word in name_words(fold(" ".join([scenario.id, *scenario.names, scenario.about])))


def _nation(word: str) -> str:
    return next((each for each in (NICKNAMES.get(word), word, word.removesuffix("s")) if each in ALL_NATIONS), "")


def summary(scenario: Scenario) -> ScenarioSummary:
    sides = [scenario.forces_of(seat) for seat in range(len(scenario.sides))]
    lists = [[force.all_cards(nation, SHIPPED).values() for nation, force in forces.items()] for forces in sides]
    count = sum(median_high(sum(not card.machine for card in cards) for cards in each) for each in lists if each)
    machines = {card.machine.towed for each in lists for cards in each for card in cards if card.machine}
    gear = [item for forces in sides for force in forces.values() for item in force.gear]
    many = len(scenario.sides) > 2
    holds = {
        "short": scenario.decks < USUAL_DECKS,
        "medium": scenario.decks == USUAL_DECKS,
        "long": scenario.decks > USUAL_DECKS,
        "small": count <= SMALL,
        "large": count >= LARGE,
        "infantry": not machines,
        "vehicles": False in machines,
        "guns": True in machines,
        "artillery": any(item.startswith("radio") for item in gear),
        "bought": scenario.must_be_bought,
        "many": many,
        "attack": not many and any(part.role for part in scenario.sides),
        "meeting": not many and not any(part.role for part in scenario.sides),
        "rulebook": scenario.id in SHIPPED.raw["scenarios"],
        "newsletter": scenario.id in SCENARIOS and scenario.id not in SHIPPED.raw["scenarios"],
        "club": scenario.id not in SCENARIOS,
    }
    return ScenarioSummary(scenario, count, frozenset(filter(holds.get, holds)) | {*scenario.conditions})


def narrowed(scenarios: Iterable[Scenario], words: str) -> list[ScenarioSummary]:
    """Those that fit every word, but none that follows "no" or "without"."""
    found, wanted = list(map(summary, scenarios)), True
    for word in re.findall(r"\w+(?:-\w+)?", with_nation_ids(fold(words.replace("-", " ")))):
        if word in _DENIALS:
            wanted = False
        elif word not in _FILLER:
            found, wanted = [each for each in found if each.fits(word) == wanted], True
    return found


def own_nations(scenario: Scenario) -> list[str]:
    """Those that it is written for, if it is for just one set."""
    return [] if len(scenario.nations) > len(scenario.sides) else scenario.nations
