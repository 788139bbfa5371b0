"""The words that name a game: scenario A elite german vs american at night."""

import re
from collections.abc import Callable

from referee.orders.words import fold
from referee.rules.forces import NATIONS, troop_types
from referee.rules.scenario import CONDITIONS, BadTerms, Scenario, Terms, agree, find_scenario

EXAMPLE = "scenario A german vs american"
NICKNAMES = {
    "us": "american", "usa": "american", "america": "american", "germany": "german", "britain": "british",
    "uk": "british", "france": "french", "italy": "italian", "japan": "japanese", "russia": "russian",
    "soviet": "russian",
}  # fmt: skip
FILLER = {"at", "in", "the", "and", "as", "with", "troops"}


def read_terms(text: str, find: Callable[[str], Scenario] = find_scenario) -> Terms:
    """Raises BadTerms, whose message says what would work."""
    words = fold(re.sub(r"[,.()]", " ", text)).split()
    if len(words) < 3 or words[0] != "scenario":
        raise BadTerms(f"name the scenario and the nations, like this: {EXAMPLE}")
    conditions = tuple(word for word in words[2:] if word in CONDITIONS)
    rest = " ".join(word for word in words[2:] if word not in CONDITIONS and word not in FILLER)
    sides = [read_side(part) for part in re.split(r" (?:vs|v|versus|against) ", rest)]
    return agree(find(words[1]), tuple(nation for nation, _ in sides), tuple(troops for _, troops in sides), conditions)


def read_side(text: str) -> tuple[str, str]:
    """A nation and its troop type, which is empty if none is named."""
    words = [NICKNAMES.get(word, word) for word in fold(text.replace("-", " ")).split()]
    nations = [word.removesuffix("s") for word in words if word.removesuffix("s") in NATIONS]
    if len(nations) != 1:
        raise BadTerms(f'"{text}" is not one nation: choose from {", ".join(NATIONS)}, with "vs" between the sides')
    rest = " ".join(word for word in words if word.removesuffix("s") != nations[0])
    types = troop_types(nations[0])
    for troops, name in [("", ""), *types.items()]:
        if rest.removesuffix("s") in (troops, fold(name).removesuffix("s")):
            return nations[0], troops
    choices = ", ".join([*types, *CONDITIONS])
    raise BadTerms(f'"{rest}" is not a kind of {nations[0]} troops or a condition: choose from {choices}')
