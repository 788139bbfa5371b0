"""Mending a roll, or an envelope's first line, that a client broke across lines."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

NARROWEST, WIDEST = 64, 80  # the columns at which clients break lines
MOST_WRAPS = 12
SECRET_FIRST = r"(?:(?:make )?(?:a )?(?:secret(?:ly)?|hidden|private(?:ly)?) )"  # before "roll"
_NAMES_PEOPLE = re.compile(
    rf"(?i)(?:please,? )?(?:{SECRET_FIRST}?roll:? (?:(?:in |a )?secret(?:ly)? )?\d*d[\d%]"
    r"|(?:allow |refuse |secret )?dice \w+ )"
)
_DANGLES = re.compile(r"(?i)(?:[,;&]|\b(?:to|and|for))$")


def _is_full(line: str, following: str) -> bool:
    return len(line) <= WIDEST and len(line) + len(following.split()[0]) >= NARROWEST


def goes_on(line: str, following: str) -> bool:
    return bool(following and (_DANGLES.search(line) or _is_full(line, following)))


def mend_rolls(lines: Sequence[str], is_command: Callable[[str], object]) -> list[str]:
    mended: list[str] = []
    for last, line in pairwise(["", *lines]):
        if last and line and _NAMES_PEOPLE.match(mended[-1]) and _is_rest(mended[-1], last, line, is_command):
            mended[-1] += f" {line}"
        else:
            mended.append(line)
    return mended


def _is_rest(whole: str, last: str, line: str, is_command: Callable[[str], object]) -> bool:
    """Whether `line` goes on with the list of people. `intake/talk_lines.py` says where the purpose ends."""
    if len(whole) > MOST_WRAPS * WIDEST or is_command(line) or " for " in whole.lower():
        return False
    if whole.lower().endswith(" for"):  # the purpose has yet to begin
        return line[0].islower() or _is_full(last, line)
    return bool(re.match(r"(?i)(?:to|and|for) ", line)) or ("@" in line and goes_on(last, line))
