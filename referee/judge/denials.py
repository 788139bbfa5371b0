"""What a case may deny.

A denial holds whenever its words are not found, so a misspelt one would always hold. Each is therefore checked first
against all that could ever be said of its subject.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, Literal, get_args, get_origin

from referee.campaign import CAMPAIGNS
from referee.campaign.campaign import RULES as CAMPAIGN_STEPS
from referee.campaign.roster import RANKS
from referee.judge.case_file import BadCase
from referee.orders.words import fold
from referee.play.standing_orders.settings import QUESTIONS as STANDING_QUESTIONS
from referee.reports.templates import SHIPPED
from referee.rules.event_kinds import GAME_EVENTS
from referee.rules.loading.house_rules import HOUSE_RULES
from referee.rules.model.event_types import BaseFact
from referee.rules.model.forces import ALL_NATIONS
from referee.rules.model.terms import SCENARIOS, Terms
from referee.rules.model.terrain_types import GROUND
from referee.rules.sequence.events import ENDINGS
from referee.rules.shipped import CARDS, ROSTER, WEAPONS
from referee.rules.variants.registry import SPECIALS

QUESTIONS = {
    *STANDING_QUESTIONS, "design", "deploy", "place", "terrain", "turn", "recruit", "concealed from",
    *(kind for special in SPECIALS.values() for kind in special.asks),
}  # fmt: skip
NUMBER, LETTER = r"-?\d+", "[a-ep-sz]"
FREE_TEXT = ".+"  # a label or key, of which only the spelling can be checked


def _any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(set(map(fold, words)))))})"


NATION = _any_of(ALL_NATIONS)
TERRAIN = _any_of(word for kind, ground in GROUND.items() for word in (kind, ground.name))
WEAPON = _any_of(word for key, spec in WEAPONS.items() for word in (key.partition("/")[2], spec.word, spec.name))
CARD = _any_of(["cower", "flank", "ford", "rally all", *(face.kind for card in CARDS.values() for face in card.faces)])
ENDING = _any_of([*ENDINGS, *SPECIALS, *(why for special in SPECIALS.values() for why in special.endings)])

# In these, {man} stands for any man's name. A part that may be left off denies all that begin with the rest.
MAN = (
    "(un)?pinned|wounded|berserk|broken|unarmed|assistant|killed|routed|captured|freed|gone|buttoned|bogged|immobile"
    rf"|revealed|stunned( twice)?|mg broken|in {LETTER}|(morale|panic|kia|ccv|needs) {NUMBER}|\d+ crew killed"
    rf"|(acquired|infiltrating|overran)( {LETTER})?|going( to {LETTER})?|guarding( \d+)?|with( captured)?( {WEAPON})?"
)
GROUP = (
    rf"chit {NUMBER}|{TERRAIN}|\d+ (men|pinned|moves|smoke|wire)|men( {{man}})+|entrenched|surrendered|moving|halted"
    rf"|advancing|sideways|retreating|smoke|wire|encircled|banzai|lit|hidden|acted|gone|loose( {WEAPON})?"
    rf"|(flanking|behind|observing)( {LETTER})?|range {NUMBER} to {LETTER}|shifting( to {LETTER})?"
    rf"|firepower \d+ at {LETTER}"
)
SIDE = (
    rf"{NUMBER} (cards|points|lost|groups|waiting)|(hand size|may discard|breaks at) \d+|sniper|out"
    rf"|holds( ({CARD}|{TERRAIN})( {NUMBER})?)?"
)
GAME = (
    rf"deck \d+|{NATION} to play|\d+ (removed|in the pile)|removing( \d+( {TERRAIN}( -\d)?)?)?|over|by {ENDING}"
    rf"|won( by {NATION})?|no winner"
)
_HAS = rf"has( {_any_of(SPECIALS)}( [a-z_]+ \S+)*)?"
ROSTER_MAN = (
    rf"(morale|panic|elan|survivals|slashes|kia) {NUMBER}|rank (comm|{_any_of(RANKS)})|killed|captured|fit"
    rf"|wounded|green|out( for \d+)?|fielded|a?sl|in the ranks|with {WEAPON}|card \d+ \d+ {NUMBER}"
)
ROSTER_SIDE = (
    rf"{NUMBER} (points|cards|on the roster)|attacks|asked( {_any_of(CAMPAIGN_STEPS)})?|fields( \d+| {{man}})?"
    rf"|(line|elite|second line|partisan) troops|carries( {WEAPON}( \d)?)?|{_HAS}"
)
CAMPAIGN = (
    rf"\d+ battles|battle \d+|scenario {{scenario}}|night|jungle|desert|removes( \d+( {TERRAIN}( -\d)?)?)?|over|tied"
    rf"|won( by {NATION})?|{_HAS}"
)


class Vocabulary:
    """The names that one case may use: those that are shipped, and those of its own men and scenarios."""

    def __init__(self, men: Iterable[str], scenarios: Iterable[str]) -> None:
        self.men = [*men, *(man.name for roster in ROSTER.values() for man in roster.values())]
        self.scenarios = list(scenarios)

    @classmethod
    def of_game(cls, terms: Terms) -> "Vocabulary":
        return cls(
            (man.name for army in terms.armies for man in army.men.values()), (terms.scenario.id, *terms.scenario.names)
        )

    def check_state(self, sayable: str, denied: str) -> None:
        """`sayable` is one of this module's patterns."""
        pattern = sayable.replace("{man}", _any_of(self.men)).replace("{scenario}", _any_of(self.scenarios))
        if not re.fullmatch(pattern, denied):
            raise _never_said(denied)
        if has := re.fullmatch(rf"has ({_any_of(SPECIALS)})((?: [a-z_]+ \S+)+)", denied):
            _check_figures(has[1], has[2].split())

    def check_rule(self, cited: str) -> None:
        if not (cited in _rule_numbers() if cited[:1].isdigit() else self._well_spelt(cited)):
            raise BadCase(f'there is no rule {cited}, so "not" would always hold')

    def _well_spelt(self, text: str) -> bool:
        names = _words_in(" ".join((*self.men, *self.scenarios)))
        return _words_in(text) <= names | _dictionary()

    def check_event(self, kind: str, claim: str) -> None:
        name, _, value = claim.partition(" ")
        if name == "rule":
            self.check_rule(value)
            return
        types = GAME_EVENTS.by_kind[kind]
        patterns = [_any_of([each.fixed[name]]) for each in types if name in each.fixed]
        patterns += [_values(fact) for each in types for fact in each.declared.values() if fact.key == name]
        if not patterns:
            keys = {key for each in types for key in (*each.fixed, *(fact.key for fact in each.declared.values()))}
            raise BadCase(f"{kind} has no fact {name}, only {', '.join(sorted(keys))}")
        if term := re.fullmatch(rf"has rule (.+?)( {NUMBER})?", value):
            self.check_rule(term[1])
        pattern = "|".join(patterns).replace("{man}", _any_of(self.men))
        if not re.fullmatch(pattern, value) or (FREE_TEXT in pattern and not self._well_spelt(value)):
            raise _never_said(claim)


def check_question(kind: str) -> None:
    if kind not in QUESTIONS:
        raise BadCase(f'there is no question "{kind}", only {", ".join(sorted(QUESTIONS))}')


def _never_said(words: str) -> BadCase:
    return BadCase(f'"{words}" is never said of this, so "not" would always hold')


def _check_figures(special: str, words: list[str]) -> None:
    keys = {name for kind in SPECIALS[special].__mro__ for name in getattr(kind, "__annotations__", ())}
    value = rf"{NUMBER}|true|false|{CARD}|{TERRAIN}"
    if not keys.issuperset(words[::2]) or not all(re.fullmatch(value, word) for word in words[1::2]):
        raise _never_said(" ".join(("has", special, *words)))


def _words_in(text: str) -> set[str]:
    return set(re.findall("[a-z]+", fold(text)))


@cache
def _dictionary() -> set[str]:
    """Every word of the referee's mail, and of the names in its data."""
    pages = [page.read_text(encoding="utf-8") for page in SHIPPED.rglob("*.txt")]
    house_rules = [name for rule in HOUSE_RULES.values() for name in (rule.name, *rule.aliases)]
    scenarios = [name for scenario in SCENARIOS.values() for name in scenario.names]
    weapons = [spec.name for spec in WEAPONS.values()]
    return _words_in(" ".join((*pages, *house_rules, *scenarios, *weapons, *GROUND, *SPECIALS, *CAMPAIGNS)))


@cache
def _rule_numbers() -> frozenset[str]:
    pages = (page.read_text(encoding="utf-8") for page in (SHIPPED / "rules").glob("*.txt"))
    return frozenset(number for page in pages for number in re.findall(r"(?m)^\d+\.\d+[a-c]?", page))


_BY_FACT_CLASS = {
    "GroupFact": LETTER,
    "OptionalSpotFact": f"{LETTER}|no",
    "ManFact": "{man}",
    "OptionalManFact": "{man}|no",
    "DrawnFact": "(red|black) [0-6]",
    "OptionalDrawnFact": "(red|black) [0-6]|no",
    "WeaponFact": WEAPON,
    "TallyFact": f"{NUMBER}|has {FREE_TEXT}",
}


def _values(fact: BaseFact[Any, Any]) -> str:
    """A pattern for the values of an event's fact."""
    if pattern := _BY_FACT_CLASS.get(type(fact).__name__):
        return pattern
    declared = get_args(getattr(fact, "__orig_class__", None)) or (str,)
    return "|".join(_values_of_type(declared[0]))


def _values_of_type(kind: Any) -> Iterator[str]:
    if get_origin(kind) is Literal:
        yield _any_of(map(str, get_args(kind)))
    elif get_origin(kind) is list:
        item = f"(?:{'|'.join(_values_of_type(get_args(kind)[0]))})"
        yield f"{item}( {item})*"
    elif kind is bool or kind is type(None):
        yield "yes|no"
    elif kind is int:
        yield NUMBER
    elif kind is str:
        yield FREE_TEXT
    else:  # a union
        yield from (pattern for member in get_args(kind) for pattern in _values_of_type(member))
