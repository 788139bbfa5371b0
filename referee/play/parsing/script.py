"""Sorting a mail's lines into orders, settings and chatter, before the game is looked at."""

import re
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches

from referee.orders import Unreadable, clauses, exact, readable
from referee.orders.names import bare
from referee.orders.reading import UNKNOWN, is_line_up, near_misses, shape
from referee.orders.words import LETTER, tidy
from referee.play.lines import OrderLine, Script
from referee.play.outcome import Refusal
from referee.play.parsing import conditionals
from referee.play.parsing.chatter import KEYWORDS, is_idle, looks_like_order
from referee.play.standing_orders.settings import is_setting

AUTO = "auto"
MOST = 60  # orders in one mail; the longest turn has about twenty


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
            then, otherwise = (tuple(order_line(each) for each in branch) for branch in branches)
            return OrderLine("if", conditionals.exact_test(test), words, typed, test, then, otherwise)
    first = _first_word(words)
    answers = first in ("conceal", "call", "hero", "choose") or (first == "no" and "terrain" not in word)
    return OrderLine("answer" if answers else "order", exact(words), words, typed)


def _first_word(text: str) -> str:
    return shape(text).partition(" ")[0]


def verb(line: OrderLine) -> str:
    """The first word of the example of its form: discard, hero, reject, place and so on."""
    return _first_word(line.exact) if line.role in ("order", "answer") else ""


def is_answer(line: OrderLine) -> bool:
    return line.role == "answer"


def _rank(line: OrderLine) -> int:
    """Terrain is answered first and discards come last (4.3), however he ordered his lines."""
    return 3 if line.role == "auto" else {"reject": 0, "discard": 2, "pass": 3}.get(verb(line), 1)


def parse(lines: Sequence[str], roll: dict[int, str], phase: str) -> Script:
    """Raises LineRefused."""
    script, groups = Script(), []
    for typed in lines:
        line = _in_set_up(typed, phase)
        if is_line_up(line) and (phase == "deploy" or not is_idle(line)):
            groups.append((line.rstrip(" ;,."), typed))
        elif line.strip():
            _sort(script, line, typed, roll)
    if groups:
        script.orders.insert(0, order_line("; ".join(line for line, _ in groups), [typed for _, typed in groups]))
    script.orders.sort(key=_rank)
    if len(script.orders) + len(script.settings) > MOST:
        raise LineRefused(Refusal("unreadable", lines[-1], f"a mail may hold {MOST} orders at most"))
    script.lines = [line for line in lines if line not in script.ignored]
    return script


def _in_set_up(line: str, phase: str) -> str:
    """Before play, "A - Beck, Wolff" can only be a line-up, and "woods on my A" only a placement."""
    if phase == "deploy" and not readable(line):
        return re.sub(rf"(?i)^(?:group ({LETTER})(?: -)? |({LETTER}) ?(?:[:=]|- ) ?)", r"group \1\2: ", line)
    placing = "place " + re.sub(r"(?i)^play ", "", line)
    return placing if phase == "place" and readable(placing) else line


def _sort(script: Script, line: str, typed: str, roll: dict[int, str]) -> None:
    if (rest := re.sub(r"(?i)^check:? ", "", line)) != line and readable(rest):
        script.check, line = True, rest
    if is_setting(line):
        script.settings += [_setting(part, typed) for part in line.split(";") if part.strip()]
    elif not looks_like_order(line) or _only_talk(line, roll):
        script.ignored.append(line)
    elif conditionals.is_conditional(line):
        _check_conditional(line)
        script.orders.append(order_line(line, [typed]))
    else:
        for clause in clauses(re.sub(r"(?i)[,.] (more|check)\.?$", r"; \1", line)):
            _clause(script, clause, typed)


def _clause(script: Script, clause: str, typed: str) -> None:
    word = tidy(clause)
    if word in KEYWORDS:
        script.more |= word == "more"
        script.check |= word == "check"
        script.orders += [order_line(AUTO, [typed])] * (word == AUTO)
    elif is_idle(clause):
        script.ignored.append(clause)
    elif is_setting(clause):
        script.settings.append(_setting(clause, typed))
    else:
        script.orders.append(order_line(_readable(clause), [typed]))


def _setting(words: str, typed: str) -> OrderLine:
    return OrderLine("standing", tidy(words), words, (typed,))


def _readable(clause: str) -> str:
    if not readable(clause):
        first = tidy(clause).split()[:1]
        meant = get_close_matches(first[0], KEYWORDS, 1, 0.7) if first else []
        raise LineRefused(Refusal("unreadable", clause, UNKNOWN, "", meant or near_misses(clause)))
    return clause


def _check_conditional(line: str) -> None:
    try:
        conditional = conditionals.split(line)
    except Unreadable as error:
        raise LineRefused(Refusal("unreadable", line, error.why, "", error.meant)) from None
    if whose := conditionals.whose(line):
        raise LineRefused(Refusal("ambiguous", line, "both sides have a group of that letter", "", whose))
    for clause in conditional.then + conditional.otherwise:
        if tidy(clause) != "more":
            _readable(clause)


def _only_talk(line: str, roll: dict[int, str]) -> bool:
    """Such as "bring it on", which has the shape of an order but names nobody."""
    first, *rest = tidy(line).split()
    if first not in ("bring", "lead", "leave", "guard", "wound", "sentry") or rest in (["it"], ["terrain"]):
        return False
    known = [*(bare(name) for name in roll.values()), *map(str, roll)]
    return not any(get_close_matches(bare(word), known, 1, 0.7) for word in rest)
