"""The lines of a mail that are in the exact notation, which are known without looking at the game."""

import re
from collections.abc import Sequence
from contextlib import suppress

from referee.orders.errors import Unreadable
from referee.orders.reading import clauses, is_line_up, readable, shape
from referee.orders.words import LETTER, LONGEST, tidy
from referee.play.lines import OrderLine
from referee.play.outcome import Refusal
from referee.play.parsing import conditionals
from referee.play.standing_orders.settings import is_setting

AUTO = "auto"
KEYWORDS = {"more", "check", AUTO}
_IDLE = re.compile(rf"(?:group |my )?{LETTER}(?::| -)? (?:nothing|no action|none|pass|hold|wait|stay)")


class LineRefused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


def order_line(words: str, typed: Sequence[str] = ()) -> OrderLine:
    """One order, `auto` or condition that has been cut out of the `typed` lines."""
    typed = tuple(typed)
    if (word := tidy(words)) in (AUTO, "more"):
        return OrderLine("auto" if word == AUTO else "more", word, word, typed)
    if conditionals.is_conditional(words):
        with suppress(Unreadable):
            test, *branches = conditionals.split(words)
            then, otherwise = (tuple(order_line(each) for each in branch if not is_idle(each)) for branch in branches)
            return OrderLine("if", conditionals.exact_test(test), words, typed, test, then, otherwise)
    first = _first_word(words)
    answers = first in ("conceal", "call", "hero", "choose") or (first == "no" and "terrain" not in word)
    return OrderLine("answer" if answers else "order", word if readable(words) else words, words, typed)


def _first_word(text: str) -> str:
    return shape(text).partition(" ")[0]


def verb(line: OrderLine) -> str:
    """The first word of the example of its form: discard, hero, reject, place and so on."""
    return _first_word(line.exact) if line.role in ("order", "answer") else ""


def is_answer(line: OrderLine) -> bool:
    return line.role == "answer"


def is_order(line: OrderLine) -> bool:
    return line.role not in ("standing", "more") and not is_check(line)


def rank(line: OrderLine) -> int:
    """Terrain is answered first and discards come last (4.3), however he ordered his lines."""
    return 3 if line.role == "auto" else {"reject": 0, "discard": 2, "pass": 3}.get(verb(line), 1)


def is_idle(text: str) -> bool:
    """Such as "B: hold", which says only that nothing is ordered."""
    return bool(_IDLE.fullmatch(tidy(text[:LONGEST])))


def is_check(line: OrderLine) -> bool:
    return line.exact == "check"


def setting(words: str, typed: Sequence[str]) -> OrderLine:
    return OrderLine("standing", tidy(words), words, tuple(typed))


def exact_lines(typed: str, phase: str) -> list[OrderLine] | None:
    """The orders, settings and keywords of a line, if all of it has the shape of the exact notation."""
    line = _in_set_up(typed, phase)
    if len(line) > 4 * LONGEST:
        return None
    if is_line_up(line) and not is_idle(line):
        return [order_line(line.rstrip(" ;,."), [typed])]
    if (rest := re.sub(r"(?i)^check:? ", "", line)) != line and readable(rest):
        line = f"check; {rest}"
    if is_setting(line):
        return [setting(part, [typed]) for part in line.split(";") if part.strip()]
    if conditionals.is_conditional(line):
        found = order_line(line, [typed])
        whole = found.role == "if" and all(
            each.role == "more" or readable(each.exact) for each in found.then + found.otherwise
        )
        return [found] if whole and not conditionals.whose(line) else None
    parts = [part for part in clauses(re.sub(r"(?i)[,.] (more|check)\.?$", r"; \1", line)) if not is_idle(part)]
    if not all(tidy(part) in KEYWORDS or is_setting(part) or readable(part) for part in parts):
        return None
    words = [tidy(part) if tidy(part) in KEYWORDS else part for part in parts]
    return [setting(part, [typed]) if is_setting(part) else order_line(part, [typed]) for part in words]


def _in_set_up(line: str, phase: str) -> str:
    """Before play, "A - Beck, Wolff" can only be a line-up, and "woods on my A" only a placement."""
    if phase == "deploy" and not readable(line):
        return re.sub(rf"(?i)^(?:group ({LETTER})(?: -)? |({LETTER}) ?(?:[:=]|- ) ?)", r"group \1\2: ", line)
    placing = "place " + re.sub(r"(?i)^play ", "", line)
    return placing if phase == "place" and readable(placing) else line
