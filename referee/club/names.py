"""When two names are the same, or could be taken for each other."""

import re
import unicodedata
from functools import cache, lru_cache

_BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u3164\uffa0"))  # letters that show nothing


def name_key(name: str) -> str:
    """Without case, accents or punctuation, so that nobody passes for another by a dot."""
    plain = "".join(each for each in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(each))
    return "".join(re.findall(r"[^\W_]", plain)) or plain.strip()


def likenesses(name: str) -> set[tuple[str, str]]:
    """Two names look alike if they share one: their letters, or their shapes, as a Cyrillic and a Latin E do."""
    return {("letters", name_key(name)), ("shapes", _look(name))}


@lru_cache(maxsize=4096)  # a new name is held against every other
def _look(name: str) -> str:
    return name_key("".join(map(_shape, unicodedata.normalize("NFKD", name).translate(_BLANKS))))


@cache
def _shape(letter: str) -> str:
    """The Latin letter that it is drawn like, by Unicode's table of confusables (UTS 39)."""
    from confusable_homoglyphs import confusables  # slow to load

    if letter.isascii() and letter not in "I10":  # the table lists each pair both ways
        return letter
    alike = (each["c"] for found in confusables.is_confusable(letter) or () for each in found["homoglyphs"])
    return next((each for each in alike if each.isascii() and each.isalpha()), letter)
