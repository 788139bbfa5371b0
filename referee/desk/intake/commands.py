"""Declaring mail commands, and telling them from orders and chatter. `desk/registry.py` lists them all."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import Any

from referee import limits
from referee.desk.hooks import check_unique
from referee.mail.quoting.signature import POSTSCRIPT
from referee.text_files import with_plain_i

Action = Callable[..., None]  # gets the Request and the pattern's groups
Condition = Callable[[Any], bool]  # gets the Request, whose module imports this one
TERMS = "<terms>"  # in a pattern: the words with which a game's terms begin
_POLITE = re.compile(r"^please,? |,? please$", re.IGNORECASE)
_LEAD_IN = re.compile(r"(?:(?:and|then|also|next|now|finally|oh|ok)[,:]? ){1,3}", re.IGNORECASE)
_GIVES_UP = re.compile(r"i (?:give up|concede|surrender|quit|forfeit)(?: (?:the|this) game)?", re.IGNORECASE)
_SHORT = 4  # words in a line that is taken for a command gone wrong, rather than for a sentence


class Rank(IntEnum):
    """Commands run in this order, whatever their order in the mail. Orders for the game come after them all."""

    FIRST = 0
    OPENING = 1
    USUAL = 2
    CLOSING = 3


@dataclass(frozen=True)
class Command:
    name: str
    example: str
    pattern: str
    action: Action
    rank: Rank = Rank.USUAL
    applies: Condition | None = None  # else the line is left to a later command, or to the game
    proof: bool = True  # without it, a known player's From is enough: the answer is harmless, and goes to him
    in_game: bool = False  # it needs a reply to a game's mail
    binding: bool = False  # like an order, it is refused in reply to an old report
    free_text: bool = False  # what follows the word is kept as he wrote it
    everyday: bool = False  # its word is common in chatter, so a likeness proves little
    look_up: bool = False  # it plays nothing, and is answered even if the rest of the mail is refused
    official: bool = False  # only the host and his deputies may give it
    paragraph: bool = False  # its free text goes on to the end of its paragraph
    to_the_end: bool = False  # or to the end of the mail, unless another command with its word comes first
    with_file: bool = False  # it reads an attached file

    @cached_property
    def word(self) -> str:
        return self.example.split()[0]

    @cached_property
    def first_words(self) -> list[str]:
        return [word for word in self.example.split()[:2] if word.islower()]

    def applies_to(self, request: object) -> bool:
        return not self.applies or self.applies(request)


@dataclass(frozen=True)
class Handler:
    """A function with the commands that call it, in the order in which they are written above it."""

    action: Action
    commands: tuple[Command, ...]

    def __call__(self, request: object, *words: str) -> None:
        self.action(request, *words)


@dataclass(frozen=True, eq=False)
class CommandCall:
    command: Command
    line: str
    words: tuple[str, ...]  # the pattern's groups, empty where one is left out

    @property
    def stands_alone(self) -> bool:
        """Whether it is surely not the rest of the line above."""
        return self.command.word != "name" or len(self.line.split()) <= 3


def command(
    example: str,
    pattern: str = "",
    rank: Rank = Rank.USUAL,
    applies: Condition | None = None,
    name: str = "",
    **flags: bool,
) -> Callable[[Action], Handler]:
    """Declare a command. It takes effect once its handler is listed in `desk/registry.py`.

    The handler may raise MailRefused at any point: all that the mail did is undone.
    A command needs a `name` only if another has the same example.
    """

    def declare(action: Action) -> Handler:
        below = action if isinstance(action, Handler) else Handler(action, ())
        declared = Command(name or example, example, pattern or example, below.action, rank, applies, **flags)
        return Handler(below.action, (declared, *below.commands))

    return declare


class CommandTable:
    """Where several commands fit a line, the first that applies is taken."""

    def __init__(self, handlers: Sequence[Handler], terms: str) -> None:
        self._commands = [each for handler in handlers for each in handler.commands]
        check_unique("mail commands", (each.name for each in self._commands))
        self._patterns = [re.compile(each.pattern.replace(TERMS, terms), re.IGNORECASE) for each in self._commands]
        self._matching = lru_cache(maxsize=1024)(self._match)  # each line of a mail is looked at many times
        self._guesses = lru_cache(maxsize=1024)(self._guess)

    def __iter__(self) -> Iterator[Command]:
        return iter(self._commands)

    def fitting(self, line: str) -> list[CommandCall]:
        """The commands that a line could be, wherever it was sent."""
        line = line[found.end() :] if (found := POSTSCRIPT.match(line)) else line
        if calls := self._fitting(line):
            return calls
        # After "and" or "then", what cannot be taken back may be only the end of a sentence.
        calls = self._fitting(line[found.end() :]) if (found := _LEAD_IN.match(line)) else []
        return [call for call in calls if not call.command.in_game and call.command.rank is not Rank.FIRST]

    def _fitting(self, line: str) -> list[CommandCall]:
        return [CommandCall(each, line, words) for each, words in self._matching(line)]

    def _match(self, line: str) -> list[tuple[Command, tuple[str, ...]]]:
        bare = _bare(line)
        return [
            (each, _groups(found))
            for each, pattern in zip(self._commands, self._patterns, strict=True)
            if (each.free_text or len(line) <= limits.MAX_COMMAND)
            and (found := pattern.fullmatch(line if each.free_text else bare))
        ]

    def recognise(self, line: str, request: object) -> CommandCall | None:
        return next((call for call in self.fitting(line) if call.command.applies_to(request)), None)

    def near_miss(self, line: str, request: object) -> str:
        """The command that a line, which is none, was probably meant as."""
        words = _bare(line).split()
        if not words:
            return ""
        if _GIVES_UP.fullmatch(" ".join(words)):
            return "resign"
        for each, mended in self._guesses(*words[:2]):
            guess = " ".join(mended + words[2:])
            if (call := self.recognise(guess, request)) and call.command is each:
                return guess
        first = words[1 if words[0].lower() == "i" and words[1:] else 0].lower().strip(",:?")
        begun = (each for each in self if each.word == first and not each.everyday and len(words) <= _SHORT)
        return next((each.example for each in begun if each.applies_to(request)), "")

    def _guess(self, *words: str) -> list[tuple[Command, list[str]]]:
        """Each command of whose first words these may be a misspelling, with the right spelling."""
        found, letters = [], {word[0].lower() for word in words}
        for each in self:
            if near := [good for good in each.first_words if not letters.isdisjoint(good[:2])]:
                mended = [next((g for g in near if _is_slip(word.lower(), g, each.everyday)), word) for word in words]
                found += [(each, mended)] if mended != list(words) else []
        return found


def _groups(found: re.Match[str]) -> tuple[str, ...]:
    """A word that the pattern spells out gets plain letters, so that it can be looked up. A name keeps its own."""
    groups = list(found.groups(""))
    for at, text in enumerate(groups):
        if (plain := with_plain_i(text)) != text:
            start, end = found.span(at + 1)
            other = "".join(old if old == new else "ï" for old, new in zip(text, plain, strict=True))
            groups[at] = text if found.re.fullmatch(found.string[:start] + other + found.string[end:]) else plain
    return tuple(groups)


def _bare(line: str) -> str:
    return _POLITE.sub("", line.strip(" .!\"'`"))


@lru_cache(maxsize=4096)
def _is_slip(word: str, good: str, strict: bool) -> bool:
    # Too few of its letters are right to reach the ratio below, which is slow to work out.
    if word[0] not in good[:2] or 5 * sum(map(good.__contains__, word)) < 2 * (len(word) + len(good)):
        return False
    swapped = (good[:at] + good[at + 1] + good[at] + good[at + 2 :] for at in range(len(good) - 1))
    if word in swapped:
        return True
    return not strict and len(word) > 3 and word[0] == good[0] and SequenceMatcher(None, word, good).ratio() >= 0.8
