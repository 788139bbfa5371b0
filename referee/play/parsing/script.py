"""Sorting a mail's lines into orders, settings and chatter, before the game is looked at."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from referee.orders import Unreadable, clauses, readable
from referee.orders.names import bare
from referee.orders.reading import UNKNOWN, is_line_up, near_misses, shape
from referee.orders.words import LETTER, tidy
from referee.play.outcome import Refusal
from referee.play.parsing import conditionals
from referee.play.parsing.chatter import KEYWORDS, is_idle, looks_like_order
from referee.play.standing_orders.parse import is_setting

AUTO = "auto"
MOST = 60  # orders in one mail; the longest turn has about twenty


class LineRefused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


@dataclass
class Script:
    orders: list[str] = field(default_factory=list)
    settings: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    more: bool = False
    check: bool = False


def verb(line: str) -> str:
    """The first word of the example of its form: discard, hero, reject, place and so on."""
    return shape(line).partition(" ")[0]


def is_answer(line: str) -> bool:
    """Whether it answers a question that comes up in the middle of an action."""
    return verb(line) in ("conceal", "call", "hero", "choose") or (verb(line) == "no" and "terrain" not in tidy(line))


def _rank(line: str) -> int:
    """Terrain is answered first and discards come last (4.3), however he ordered his lines."""
    return 3 if line == AUTO else {"reject": 0, "discard": 2, "pass": 3}.get(verb(line), 1)


def parse(lines: Sequence[str], roll: dict[int, str], phase: str) -> Script:
    script, groups = Script(), []
    for line in lines:
        line = _in_set_up(line, phase)
        if is_line_up(line) and (phase == "deploy" or not is_idle(line)):
            groups.append(line.rstrip(" ;,."))
        elif line.strip():
            _sort(script, line, roll)
    script.orders = sorted(["; ".join(groups)] * bool(groups) + script.orders, key=_rank)
    if len(script.orders) + len(script.settings) > MOST:
        raise LineRefused(Refusal("unreadable", lines[-1], f"a mail may hold {MOST} orders at most"))
    return script


def _in_set_up(line: str, phase: str) -> str:
    """Before play, "A - Beck, Wolff" can only be a line-up, and "woods on my A" only a placement."""
    if phase == "deploy" and not readable(line):
        return re.sub(rf"(?i)^(?:group ({LETTER})(?: -)? |({LETTER}) ?(?:[:=]|- ) ?)", r"group \1\2: ", line)
    placing = "place " + re.sub(r"(?i)^play ", "", line)
    return placing if phase == "place" and readable(placing) else line


def _sort(script: Script, line: str, roll: dict[int, str]) -> None:
    if (rest := re.sub(r"(?i)^check:? ", "", line)) != line and readable(rest):
        script.check, line = True, rest
    if is_setting(line):
        script.settings += [part for part in line.split(";") if part.strip()]
    elif not looks_like_order(line) or _only_talk(line, roll):
        script.ignored.append(line)
    elif conditionals.is_conditional(line):
        _check_conditional(line)
        script.orders.append(line)
    else:
        for clause in clauses(re.sub(r"(?i)[,.] (more|check)\.?$", r"; \1", line)):
            _clause(script, clause)


def _clause(script: Script, clause: str) -> None:
    word = tidy(clause)
    if word in KEYWORDS:
        script.more |= word == "more"
        script.check |= word == "check"
        script.orders += [AUTO] * (word == AUTO)
    elif is_idle(clause):
        script.ignored.append(clause)
    elif is_setting(clause):
        script.settings.append(clause)
    else:
        script.orders.append(_readable(clause))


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
