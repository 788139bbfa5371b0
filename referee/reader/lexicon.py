"""The reader's vocabulary, from words.toml and the game's data, and the mending of slips."""

import gzip
import json
import re
import tomllib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from rapidfuzz import process
from rapidfuzz.distance import OSA

from referee.orders.words import TERRAIN_WORDS, fold
from referee.reader.tokens import tokens
from referee.rules.model.game_data import FIRST

_DATA = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
_IRREGULAR = {
    "dig": "dug", "throw": "threw thrown", "take": "took taken", "go": "went gone", "fall": "fell", "run": "ran",
    "withdraw": "withdrew withdrawn", "give": "gave given", "send": "sent", "lose": "lost", "hold": "held",
    "creep": "crept", "sneak": "snuck", "lay": "laid", "bring": "brought", "drive": "drove", "find": "found",
    "shoot": "shot", "spend": "spent", "come": "came", "overrun": "overran", "flee": "fled",
}  # fmt: skip
_SLIPS = {"pas", "fir", "mov"}  # in the dictionary, but likelier to be slips
_COMMON = 1000  # uses in the spelling dictionary's count, above which a word is not taken for a slip


@dataclass(slots=True)
class Entry:
    """All that one word or phrase can be."""

    senses: frozenset[str] = frozenset()
    verb: bool = False  # a reading must account for it
    literal: bool = False
    form: str = ""  # "s", "ing" or "ed"
    marks: frozenset[str] = frozenset()
    card: str = ""
    weapons: frozenset[str] = frozenset()
    role: str = ""
    nation: str = ""
    letter: str = ""
    label: str = ""


def listed(text: str) -> list[str]:
    return [" ".join(each.split()) for each in text.split(",")]


def _key(phrase: str) -> tuple[str, ...]:
    return tuple(token.text for token in tokens(f"x {phrase}")[1:] if token.text != "-")


def inflected(word: str) -> Iterator[tuple[str, str]]:
    """Its regular forms. Some are misspellings, which does no harm."""
    if len(word) < 3 and word not in ("go", "do"):
        return
    stems = {word.removesuffix("e"), word + word[-1], word + "k" * word.endswith("c")}
    yield word + ("es" if word.endswith(("s", "sh", "ch", "x", "o")) else "s"), "s"
    yield from ((stem + ending, ending) for stem in sorted(stems) for ending in ("ing", "ed"))
    if word.endswith("y"):
        yield from ((word[:-1] + "ies", "s"), (word[:-1] + "ied", "ed"))
    yield from ((past, "ed") for past in _IRREGULAR.get(word, "").split())


def _phrases(table: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    return ((name, _key(phrase)) for name, text in _DATA[table].items() for phrase in listed(text))


def _build() -> dict[tuple[str, ...], Entry]:
    entries: dict[tuple[str, ...], Entry] = defaultdict(Entry)
    shared = cache(frozenset[str])  # thousands of entries have the same few senses
    for _, key in _phrases("plain"):
        entries[key] = Entry()
    for name, key in _phrases("marks"):
        entries[key].marks |= {name}
    for table, attribute in ("roles", "role"), ("nations", "nation"), ("letters", "letter"), ("labels", "label"):
        for name, key in _phrases(table):
            setattr(entries[key], attribute, name)
    reserved, literal = set(entries), {key for _, key in _phrases("literal")}
    for table in "verbs", "hints":
        for sense, key in _phrases(table):
            forms = [((word, *key[1:]), form) for word, form in inflected(key[0])]
            forms += [((*key[:-1], f"{key[-1]}s"), "")] if key[1:] and len(key[-1]) > 3 else []
            for spelt, form in (key, ""), *(each for each in forms if each[0] not in reserved):
                entry = entries[spelt]
                entry.form = entry.form or form
                entry.senses = shared(entry.senses | {sense})
                entry.verb |= table == "verbs"
                entry.literal |= key in literal
    for name, key in (*((name, _key(name)) for name in TERRAIN_WORDS), *_phrases("cards")):
        entries[key].card = name
    for spec in FIRST.weapons.values():
        for name in spec.kind, spec.name:
            entries[_key(fold(name))].weapons |= {spec.kind}
    for words, kinds in _DATA["weapons"].items():
        for phrase in listed(words):
            entries[_key(phrase)].weapons |= set(listed(kinds))
    return dict(entries)


ENTRIES = _build()
LONGEST_PHRASE = max(map(len, ENTRIES))
ANSWERS = {opening: set(listed(senses)) for opening, senses in _DATA["answers"].items()}
_WORDS = sorted({word for key in ENTRIES for word in key if word.isalpha()})
_KNOWN = frozenset(_WORDS)
_TERMS = [
    key[0]
    for key, entry in ENTRIES.items()
    if not key[1:] and (entry.card or (entry.verb and not entry.form)) and "everyday" not in entry.marks
]
# A slip is mended to a whole word, and never to an abbreviation such as "rej".
_SPELT_OUT = [word for word in _WORDS if (len(word) > 3 or word in ("the", "and", "not", "dig", "for", "his", "fix"))]
_BY_LENGTH = sorted(_SPELT_OUT, key=len)


def _index_short_forms() -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """The verbs and cards by their beginnings, and by their consonants."""
    beginnings, consonants = defaultdict(list), defaultdict(list)
    for term in _TERMS:
        for length in range(len(term) - 1):
            beginnings[term[:length]].append(term)
        consonants[re.sub(r"(?<=.)[aeiou]|(.)(?=\1)", "", term)].append(term)
    return dict(beginnings), dict(consonants)


_BY_BEGINNING, _BY_CONSONANTS = _index_short_forms()


@cache
def _dictionary() -> dict[bytes, bytearray]:
    """pyspellchecker's English word counts, as runs of `"word":count,` under their first letters.

    That takes a tenth of the memory of its own table.
    """
    counts = gzip.decompress(files("spellchecker").joinpath("resources/en.json.gz").read_bytes())
    runs = defaultdict[bytes, bytearray](bytearray)
    for found in re.finditer(rb'("[^"]+"):\s*(\d+)', counts):
        runs[found[1][:4]] += b"%b:%b," % found.groups()
    return dict(runs)


def uses(word: str) -> int:
    """How often the spelling dictionary has counted a word."""
    quoted = json.dumps(word.lower(), ensure_ascii=False).encode(errors="replace")
    _, _, rest = _dictionary().get(quoted[:4], b"").partition(quoted + b":")
    return int(rest[: rest.index(b",")]) if rest else 0


def is_english(word: str, rare: bool = False) -> bool:
    """With `rare`, any word of the dictionary counts, surnames among them."""
    return word in _KNOWN or (word not in _SLIPS and uses(word) > (0 if rare else _COMMON))


def is_verb(word: str) -> bool:
    """Whether English has it with -ing, as it has "motivate" and not "john"."""
    return any(uses(form) for form, ending in inflected(word) if ending == "ing")


def nearest(word: str, among: Iterable[str], slips: int) -> list[str]:
    """Those that it is fewest slips from. Swapped letters are the likeliest slip, and a wrong first one the least."""
    near = process.extract(word, list(among), scorer=OSA.distance, score_cutoff=slips, limit=None)
    ranked = {each: (far, sorted(each) != sorted(word), each[0] != word[0]) for each, far, _ in near}
    return sorted(each for each, rank in ranked.items() if rank == min(ranked.values()))


@lru_cache(maxsize=4096)
def mended(word: str, before_figure: bool) -> str:
    """The known word that a slip was meant for. An English word is no slip, unless it stands as "fore 3" does."""
    if word in _KNOWN or len(word) < 3 or not word.isalpha():
        return word
    if is_english(word):
        near = nearest(word, ("fire", "rally"), 1 + (word == "really")) if before_figure else []
        return near[0] if near and near[0][0] == word[0] else word
    if len(word) > 5 and word.endswith(("es", "ed", "ing")) and is_english(word, rare=True):
        return word
    if whole := _written_out(word):
        return whole
    slips = 1 if len(word) < 7 or is_english(word, rare=True) else 2
    start, end = (bisect_left(_BY_LENGTH, length, key=len) for length in (len(word) - slips, len(word) + slips + 1))
    near = nearest(word, _BY_LENGTH[start:end], slips)
    if is_english(word, rare=True):  # "tucks" is not "mucks"
        near = [each for each in near if each[0] == word[0]]
    return max(near, key=_weight, default=word)


def _written_out(word: str) -> str:
    """The verb or card that it is short for, as "escarp" and "rtrt" are, if all that it could be mean the same."""
    begun = _BY_BEGINNING.get(word) if len(word) > 3 or not is_english(word, rare=True) else None
    found = begun or _BY_CONSONANTS.get(word, [])
    meanings = {ENTRIES[each,].card or frozenset(ENTRIES[each,].senses) for each in found}
    return min(found, key=len) if len(meanings) == 1 else ""


def _weight(word: str) -> tuple[bool, bool, bool]:
    entry = ENTRIES.get((word,))
    return (bool(entry.card), entry.verb, not entry.form) if entry else (False, False, False)
