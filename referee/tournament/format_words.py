"""Reading a format from a mail: swiss, 4 rounds, cut to 4, scenario A german vs american."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from referee.text_files import with_plain_i
from referee.tournament.formats import LONGEST_ROUND, MOST_SWISS_ROUNDS, TournamentFormat

_SYSTEMS = {
    "double elimination": r"double[ -]?(?:elimination|knock[ -]?out)",
    "knockout": r"knock[ -]?out|single[ -]elimination",
    "round robin": r"round[ -]?robin|all[ -]play[ -]all",
    "swiss": r"swiss(?: system)?",
}
# Each key's spellings. The first group that took part is its value.
_OPTIONS = {
    "round_days": r"(\d{1,4}) days? (?:a|per|each) round|rounds? of (\d{1,4}) days?|deadline:? (\d{1,4}) days?",
    "turn_days": r"clock:? (\d{1,4}) days?|(\d{1,4}) days? (?:a|per|each) turn",
    "rounds": r"(\d{1,4}) rounds?",
    "cut": r"(?:cut (?:to|of)(?: the)?(?: top)?|cut|top) (\d{1,4})(?: cut)?",
    "seeding": r"(?:seed(?:ed|ing|s)?:? )(?:by )?(?:the )?(rating|ladder|lot)s?",
}
_FLAGS = (
    ("second_game", "optional", r"optional second game"),
    ("second_game", "always", r"(?:two|2) games(?: a round)?(?:,? (?:with )?sides swapped)?|sides swapped"),
    ("cut", 4, r"cut"),
)
_RANGES = {
    "round_days": f"a round has 1 to {LONGEST_ROUND} days",
    "turn_days": "a turn has 1 to 30 days",
    "rounds": f"a Swiss has 1 to {MOST_SWISS_ROUNDS} rounds",
    "cut": "a cut is to between 2 and 100 players",
    "games": "it can name 20 games at most, each in 400 characters",
}
_JOINING = r"(?:[\s,;:.]|\b(?:then|and|with|of|a|an)\b)"


class BadFormat(ValueError):
    """The message says what is wrong with the words."""


def read_words(text: str, formats: Mapping[str, TournamentFormat], terms_begin: str) -> TournamentFormat:
    """`terms_begin` is a pattern for the start of a game's terms, which are not checked here."""
    text, given = " ".join(with_plain_i(text).split()), dict[str, Any]()
    first = re.match(r"(?i)(?:format )?([a-z0-9-]+)", text)
    base = formats.get(first[1].lower()) if first else None
    text = text[first.end() :] if first and base else text
    if re.search(r"(?i)\bno clock\b", text):
        raise BadFormat("its games need a clock, so that a silent player holds nobody up")

    def take(name: str, spelling: str, fixed: object = None) -> None:
        nonlocal text
        pattern = re.compile(rf"(?i)\b(?:with (?:an? )?)?(?:{spelling})\b")
        for found in pattern.finditer(text):
            value = fixed or next(filter(None, found.groups())).lower()
            if str(value).isdigit() and not int(str(value)):
                raise BadFormat(_RANGES[name])
            if given.setdefault(name, value) != value:
                raise BadFormat(f'"{found[0]}" does not go with "{given[name]}": give only one')
        text = pattern.sub(",", text)

    for system, spelling in _SYSTEMS.items():
        take("system", spelling, system)
    for name, spelling in _OPTIONS.items():
        take(name, spelling)
    for name, value, spelling in _FLAGS:
        take(name, spelling, value)
    text = " ".join(re.sub("[,;:]", r"\g<0> ", text).split())
    starts = [found.start() for found in re.finditer(f"(?i){terms_begin}", text)]
    stray, *games = (_trimmed(text[at:end]) for at, end in zip([0, *starts], [*starts, None], strict=True))
    if stray:
        raise BadFormat(f'"{stray}" is no format or option')
    given |= {"games": games, "cut_games": ()} if games else {}
    return _format(base, given)


def _trimmed(words: str) -> str:
    """Without what joins it to its neighbours. A last "A" may be a scenario, so only lower case is taken off there."""
    words = re.sub(r"(?: ?,)+", ",", " ".join(words.split()))
    words = words[found.end() :] if (found := re.match(f"(?i){_JOINING}+", words)) else words
    while found := re.search(r"(?:[\s,;:.]|\b(?:[Tt]hen|and))$", words):
        words = words[: found.start()]
    return words


def _format(base: TournamentFormat | None, given: dict[str, Any]) -> TournamentFormat:
    if not base and "system" not in given:
        raise BadFormat("it names no format, such as knockout, swiss, round robin or double elimination")
    plain = {"id": "plain", "name": given.get("system")}
    try:
        found = TournamentFormat.model_validate((base.model_dump() if base else plain) | given)
    except ValidationError as error:
        raise BadFormat(_RANGES[str(error.errors()[0]["loc"][0])]) from None
    if fault := found.contradiction():
        raise BadFormat(fault[1])
    if not found.games:
        raise BadFormat("it names no game, such as scenario A german vs american")
    return found
