"""The table of mail commands, and telling them from orders and chatter."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import IntEnum

from referee.desk.request import Request
from referee.orders import readable

Action = Callable[..., None]
_POLITE = re.compile(r"^please,? |,? please$", re.IGNORECASE)
_SHORT = 4  # words in a line that is taken for a command gone wrong, rather than for a sentence


class Rank(IntEnum):
    """Commands run in this order, whatever their order in the mail. Orders for the table come after them all."""

    FIRST = 0
    OPENING = 1
    USUAL = 2
    CLOSING = 3


@dataclass(frozen=True)
class Command:
    example: str
    pattern: re.Pattern[str]
    action: Action
    rank: Rank = Rank.USUAL
    proof: bool = True  # without it, a known player's From is enough: the answer is harmless, and goes to him
    in_game: bool = False  # it needs a reply to a game's mail
    binding: bool = False  # like an order, it is refused in reply to an old report
    free_text: bool = False  # what follows the word is kept as he wrote it
    everyday: bool = False  # its word is common in chatter, so a likeness proves little
    applies: Callable[[Request], bool] | None = None  # else the line is left to the table

    @property
    def word(self) -> str:
        return self.example.split()[0]


@dataclass(frozen=True, eq=False)
class CommandCall:
    command: Command
    line: str
    words: tuple[str, ...]  # the pattern's groups, empty where one is left out

    @property
    def stands_alone(self) -> bool:
        """Whether it is surely not the rest of the line above."""
        return self.command.word != "name" or len(self.line.split()) <= 3


COMMANDS: list[Command] = []


def command(
    example: str,
    pattern: str = "",
    rank: Rank = Rank.USUAL,
    applies: Callable[[Request], bool] | None = None,
    narrow: bool = False,
    **flags: bool,
) -> Callable[[Action], Action]:
    """The action gets the visit and the pattern's groups. It may raise MailRefused at any point: all is undone.

    A narrow command is tried before the others, one of which would also fit its lines.
    """

    def register(action: Action) -> Action:
        compiled = re.compile(pattern or example, re.IGNORECASE)
        COMMANDS.insert(
            0 if narrow else len(COMMANDS), Command(example, compiled, action, rank, applies=applies, **flags)
        )
        return action

    return register


def _bare(line: str) -> str:
    return _POLITE.sub("", line.strip(" .!\"'`"))


def fitting(line: str) -> Iterator[CommandCall]:
    """The commands that a line could be, wherever it was sent."""
    bare = _bare(line)
    for each in COMMANDS:
        if found := each.pattern.fullmatch(line if each.free_text else bare):
            yield CommandCall(each, line, found.groups(""))


def recognise(line: str, request: Request) -> CommandCall | None:
    return next((each for each in fitting(line) if not each.command.applies or each.command.applies(request)), None)


def sort_out(lines: Iterable[str], request: Request) -> None:
    request.calls, request.orders = [], []
    for line in lines:
        if call := recognise(line, request):
            request.calls.append(call)
        else:
            request.orders.append(line)
    request.calls.sort(key=lambda call: call.command.rank)


def near_miss(line: str, request: Request) -> str:
    """The command that a line, which is none, was probably meant as."""
    words = _bare(line).split()
    if not words or readable(line):
        return ""
    for each in COMMANDS:
        meant = [word for word in each.example.split()[:2] if word.islower()]
        mended = [
            next((good for good in meant if _is_slip(word.lower(), good, each.everyday)), word) for word in words[:2]
        ]
        guess = " ".join(mended + words[2:])
        if mended != words[:2] and (call := recognise(guess, request)) and call.command is each:
            return guess
    first = words[1 if words[0].lower() == "i" and words[1:] else 0].lower().strip(",:?")
    begun = (each for each in COMMANDS if each.word == first and not each.everyday and len(words) <= _SHORT)
    return next((each.example for each in begun if not each.applies or each.applies(request)), "")


def _is_slip(word: str, good: str, strict: bool) -> bool:
    swapped = (good[:at] + good[at + 1] + good[at] + good[at + 2 :] for at in range(len(good) - 1))
    if word in swapped:
        return True
    return not strict and len(word) > 3 and word[0] == good[0] and SequenceMatcher(None, word, good).ratio() >= 0.8
