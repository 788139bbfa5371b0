"""Mending the lines that a mail client broke, and telling where it may have."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from referee.orders.reading import clauses, readable
from referee.orders.words import LETTER, LONGEST, tidy
from referee.play.parsing.script import KEYWORDS, exact_lines
from referee.reader import pieces

NARROWEST, WIDEST = 64, 80  # clients break lines at about 72 to 78 columns, or at 64 on a phone
FINAL = {"pass", "draw", "refill", "auto", "resign", "claim", "cancel", "decline", "stop"}
DANGLING = re.compile(r"(?i)(?:[+:]|\b(?:with|without|at|on|to|into|and|else|then))$")
_UNFINISHED = re.compile(
    r"(?i)\b(?:with|at|on|to|into|and|then|the|my|his|their|your|group|if|not|next|last|would|could|will|have|had|of|I)$"
)
_GROUP = re.compile(rf"(?:group |my )?{LETTER}(?::| =| -)")
_REMARK = re.compile(r"\((?!\w\) )")  # and not the "(b)" of a list
_TALK = re.compile(r"(?i)(?:say|dispute turn)\b")


@lru_cache(maxsize=1024)  # the desk asks about each line of a mail several times
def looks_like_order(line: str) -> bool:
    """Whether it would be rash to pass over this line, where there is no position to read it in."""
    text = line[:LONGEST]
    if _GROUP.match(tidy(text)) or (tidy(text).startswith("if ") and ":" in text):
        return True
    return bool(exact_lines(text, "act")) or pieces.looks_like_order(text)


def rejoin(lines: Iterable[str], is_command: Callable[[str], object] = _TALK.match) -> list[str]:
    """Join each broken order, `say` or `dispute` to its remainder. An empty line parts them, and so does a command."""
    joined: list[str] = []
    last = ""
    for line in (each.strip() for each in lines):
        if (
            line
            and last
            and len(joined[-1]) < 4 * LONGEST
            and _runs_on(joined[-1], last, line)
            and not is_command(line)
        ):
            joined[-1] += f" {line}"
        elif line:
            joined.append(line)
        last = line
    return joined


def end_of_talk(lines: Sequence[str], is_command: Callable[[str], object] = _TALK.match) -> str:
    """A word such as `resign` that cannot be taken back, and may be only the last of an unfinished sentence."""
    talking = False
    for last, line in pairwise(each.strip() for each in lines):
        talking = bool((talking or _TALK.match(last)) and line and _is_full(last, line))
        if talking and tidy(line) in FINAL and (last[-1].isalnum() or last[-1] == ","):
            return line
        if _ends_chatter(last, line) and not is_command(last):
            return line
        talking = talking and not looks_like_order(line)
    return ""


def _ends_chatter(last: str, line: str) -> bool:
    """Chatter above an order is usual, so it takes more to raise the doubt than after a `say`."""
    final = line.islower() and tidy(line) in FINAL - KEYWORDS
    return final and _is_full(last, line) and last[-1].isalnum() and not looks_like_order(last)


def _is_full(last: str, line: str) -> bool:
    """Whether a client may have broken the text between these two."""
    return NARROWEST - 14 <= len(last) <= WIDEST and len(last) + len(line.split()[0]) >= NARROWEST


def _runs_on(whole: str, last: str, line: str) -> bool:
    full = _is_full(last, line)
    if _TALK.match(whole):
        return full and not looks_like_order(line)
    if _is_prose(last, line) and full:
        return True
    return _would_continue(whole, last, line, full) and looks_like_order(whole)  # the second is the slower


def _would_continue(whole: str, last: str, line: str, full: bool) -> bool:
    """Whether the line is the rest of `whole`, if that is an order."""
    conditional = tidy(whole).startswith("if ")
    if whole.count("(") > whole.count(")") or _REMARK.match(line) or (conditional and tidy(line).startswith("else")):
        return True
    if DANGLING.search(last):
        return conditional or not _GROUP.match(tidy(line)) or not readable(line)
    if _GROUP.match(tidy(line)) or tidy(line) in KEYWORDS or all(map(readable, clauses(line))):
        return False
    if last.endswith(","):
        return True
    together = f"{whole} {line}"
    return full and (conditional or all(map(readable, clauses(together))))


def _is_prose(last: str, line: str) -> bool:
    """Whether a sentence goes on in the next line, which does not begin as an order or a list's item does."""
    unfinished = last[-1].isalnum() or last[-1] == ","
    exact = exact_lines(line, "act") or exact_lines(last, "act") or _GROUP.match(tidy(line)) or tidy(line) in FINAL
    dangles = _UNFINISHED.search(last) and not _GROUP.match(tidy(line)) and not exact_lines(last, "act")
    return (
        unfinished and line[0].isalnum() and bool(dangles or (not exact and line[0].islower() and not last.islower()))
    )
