"""The notation's vocabulary, as pieces of regular expression over folded text."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from referee.rules.model.forces import ALL_NATIONS
from referee.rules.model.terrain_types import GROUND
from referee.rules.shipped import CARDS, WEAPONS

LONGEST = 600  # characters in an order; the line-up of the largest squad takes about 300
_COURTESY = re.compile(
    r"^(?:(?:ok|okay|right|well|so|please|yes)[,.]? )*(?:i think )?"
    r"(?:(?:i|we)(?:['’]ll| will| shall|['’]d like to| would like to| want to|['’]m going to| am going to)? "
    r"|let['’]?s )?"
    r"|,? (?:please|thanks|thank you)[.!]?$",
    re.IGNORECASE,
)


def fold(text: str) -> str:
    """Lower case and no accents, so that Schussel finds Schüssel; one space between words."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())


@lru_cache(maxsize=1024)
def tidy(text: str) -> str:
    """Folded, and without remarks in brackets, stray quotes or a full stop."""
    text = re.sub(r"\([^()]*\)|[\"`*]", " ", fold(text))
    text = re.sub(r" ?([,:]) ?", r"\1 ", re.sub(r" ?([+/]) ?", r" \1 ", " ".join(text.split())))
    return re.sub(r"# ", "#", re.sub(r"(?<=[a-z])(?=-?\d|#)", " ", text)).strip(" .!,;")


def without_courtesy(text: str) -> str:
    """What is left of "OK, I'd like to bid 20 for the Germans, please"."""
    return _COURTESY.sub("", text.strip())


def one_of(words: Iterable[str]) -> str:
    return "(?:" + "|".join(sorted(words, key=lambda word: (-len(word), word))) + ")"


TERRAIN_WORDS = {*GROUND, *(fold(ground.name) for ground in GROUND.values())} - {"open", "open ground"}
SYNONYMS = {
    "move": "movement", "conceal": "concealed", "concealment": "concealed", "building": "buildings",
    "walls": "wall", "wood": "woods", "mines": "minefield",
}  # fmt: skip
CARD_WORDS: set[str] = {face.kind for card in CARDS.values() for face in card.faces} | TERRAIN_WORDS
CARD_WORDS |= {"flank", "ford", "cower", *SYNONYMS}

FIGURE = r"(?: -?\d(?!\d)| all)?"
NUMBER = r"#\d{1,3}"
_FACE = one_of(CARD_WORDS) + FIGURE
CARD = rf"(?:{_FACE}(?: / {_FACE}){{0,2}}(?: card)?(?: {NUMBER})?|{NUMBER})"
FIRE = rf"(?:fire{FIGURE}(?: {NUMBER})?|{NUMBER}|\d)"
CARDS_ = rf"{CARD}(?:(?: \+|,| and) {CARD}){{0,9}}"
TERRAIN = rf"(?:{one_of(TERRAIN_WORDS | {'building', 'walls', 'wood', 'mines'})}{FIGURE}(?: {NUMBER})?|{NUMBER})"
LETTER = "[a-ep-sz]"
ENEMY = rf"(?:(?:their|his|her|enemy|{one_of(ALL_NATIONS)}) )?(?:group )?{LETTER}"
MEN = r"[a-z0-9][a-z0-9' ,+-]*?"
# What a man can carry. A player who writes "gun" or "MG" means one of these, and the reader finds which.
WEAPON = one_of({tidy(spec.word) for spec in WEAPONS.values()} - {"gun", "mg"})
AND = re.compile(r" \+ |, and |, | and ")
