"""A player's choices between battles.

A procedure puts each matter with the lines that would settle it, the usual one first. A line of the player's settles
it if it has the same key words and names the same men; otherwise the usual one does. So the one procedure lists the
choices, checks an answer and carries it out.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeVar

from referee.orders.errors import Unreadable
from referee.orders.names import find_men
from referee.orders.words import LONGEST, fold
from referee.rules.model.questions import Illegal

T = TypeVar("T")
MOST_LINES = 80
VERBS = (
    "improve",
    "save",
    "lower",
    "keep",
    "transfer",
    "sl",
    "asl",
    "no",
    "swap",
    "use",
    "replace",
    "without",
    "withhold",
)
WHOLE = ("buy", "namesake", "bid")  # lines that are read by their own procedure
SYNONYMS = {"raise": "improve", "reduce": "lower", "substitute": "use", "revive": "replace", "exchange": "swap"}
KEY_WORDS = {*VERBS, "morale", "panic", "nobody", "for"}
FILLER = {"the", "a", "an", "as", "with", "weapons", "weapon", "elan", "his", "of", "and", "is", "by"}
LISTS = ("keep", "withhold", "replace", "without", "save")  # may name several men


class Wish(NamedTuple):
    words: frozenset[str]
    men: tuple[int, ...]


@dataclass(frozen=True)
class Matter:
    """One thing to decide."""

    about: str
    rule: str
    choices: tuple[str, ...]  # as he would write them, the usual one first

    def put(self) -> str:
        return f"{self.about} {'Choose one of' if self.choices[1:] else 'The only way is'}: {'; '.join(self.choices)}"


def _words(line: str) -> list[str]:
    bare = re.sub(r"\([^()]*\)|['\u2019]s\b|[.,:!#\"`*]", " ", fold(line))
    return [SYNONYMS.get(word, word) for word in bare.split()]


def is_choice(line: str) -> bool:
    """Whether a line of a mail is meant as one, and is not just talk."""
    words = _words(line[:LONGEST])
    if words[:1] == ["no"]:
        return words[1:2] in (["asl"], ["transfer"])
    return len(words) > 1 and words[0] in (*VERBS, *WHOLE)


@lru_cache(maxsize=4096)
def _read(line: str, roll: tuple[tuple[int, str], ...]) -> list[Wish]:
    turned = re.sub(r"^replace (.+?) (?:with|by) (.+)", r"use \2 for \1", " ".join(_words(line)))
    words = [word for word in turned.split() if word not in FILLER]
    if not is_choice(line) and "sl" not in words and "asl" not in words:
        raise Unreadable(f'"{line[:60]}" is not a choice that the referee knows')
    runs = [" ".join(run) for known, run in groupby(words, KEY_WORDS.__contains__) if not known]
    keys, men = frozenset(KEY_WORDS.intersection(words)), tuple(n for run in runs for n in find_men(run, dict(roll)))
    return [Wish(keys, (man,)) for man in men] if words[0] in LISTS and men else [Wish(keys, men)]


class Wishes:
    def __init__(self, lines: Iterable[str], roll: dict[int, str], usual: bool = False) -> None:
        """With `usual`, the lines spell out an answer that the referee made for him. Raises Unreadable.

        They then settle each matter as any lines do, but the matters come in the order that they have with no lines.
        """
        parts = [part.strip() for line in lines for part in line.split(";") if part.strip()]
        if len(parts) > MOST_LINES or any(len(part) > LONGEST for part in parts):
            raise Unreadable(f"send at most {MOST_LINES} choices, each of at most {LONGEST} characters")
        self.roll = tuple(roll.items())
        self.whole = [part for part in parts if _words(part)[:1] in ([verb] for verb in WHOLE)]
        self.left = {wish: part for part in parts if part not in self.whole for wish in _read(part, self.roll)}
        self.given = bool(parts) and not usual
        self.matters: list[Matter] = []
        self.forced: list[Matter] = []  # that had one answer, kept to explain a refusal
        self.settled: list[str] = []  # the whole answer, in the referee's own spelling

    def _wish(self, choice: str) -> Wish:
        return _read(choice, self.roll)[0]

    def has(self, choice: str) -> bool:
        return self.given and self._wish(choice) in self.left

    def grant(self, choice: str) -> None:
        """It is so already, and a line that says it does no harm."""
        self.left.pop(self._wish(choice), None)

    def names(self, number: int) -> bool:
        return self.given and any(number in wish.men for wish in self.left)

    def pick(self, about: str, rule: str, choices: Mapping[str, T], again: bool = False) -> T:
        """With `again`, it is the last matter put once more, and is not listed twice."""
        offered = {self._wish(choice): choice for choice in choices}
        wished = next((wish for wish in self.left if wish in offered), None)
        # The usual choice does not take a man whom another line of his wants.
        free = (choice for wish, choice in offered.items() if not (wish.men and self.names(wish.men[0])))
        chosen = offered[wished] if wished else next(free, next(iter(choices)))
        if wished:
            del self.left[wished]
        if len(choices) > 1:
            self.matters += [] if again else [Matter(about, rule, tuple(choices))]
            self.settled.append(chosen)
        else:
            self.forced.append(Matter(about, rule, tuple(choices)))
        return choices[chosen]

    def take(self, verb: str, about: str, rule: str, usual: Callable[[], Sequence[str]]) -> Sequence[str]:
        """His lines that begin with this word, or else the usual ones. The caller adds what it settles."""
        lines = [line for line in self.whole if _words(line)[0] == verb]
        self.whole = [line for line in self.whole if line not in lines]
        lines = lines or list(usual())
        self.matters.append(Matter(about, rule, ("; ".join(lines),)))
        return lines

    def _known(self, matter: Matter) -> list[Wish]:
        return [self._wish(each) for each in matter.choices if _words(each)[0] not in WHOLE]

    def _concerns(self, matter: Matter, wish: Wish) -> bool:
        """A matter is about one man, who ends each of its lines, or else about one kind of choice."""
        known = self._known(matter)
        if len(subjects := {each.men[-1:] for each in known}) == 1:
            return wish.men[-1:] in subjects
        return any(each.words & wish.words for each in known)

    def finish(self, rule: str) -> None:
        """Raises Illegal for a line that settled nothing."""
        for wish, line in self.left.items():
            for matter in (matter for matter in (*self.matters, *self.forced) if self._concerns(matter, wish)):
                raise Illegal(matter.rule, f'"{line[:60]}" cannot be done. {matter.put()}')
        for wish, line in self.left.items():
            for matter in self.matters:
                if wish.men and any(each.men[:1] == wish.men[:1] for each in self._known(matter)):
                    raise Illegal(
                        rule, f'"{line[:60]}" is not among the choices that are open to you now. {matter.put()}'
                    )
        for line in (*self.left.values(), *self.whole):
            made = f". Without it, yours come to: {'; '.join(self.settled)}" if self.settled else ""
            raise Illegal(rule, f'"{line[:60]}" is not among the choices that are open to you now{made}')
