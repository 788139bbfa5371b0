"""Telling orders from chatter, and mending the ones that a mail client broke across lines."""

import re
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from itertools import pairwise

from referee.orders import clauses, readable
from referee.orders.idioms import ACTIONS, THIRD_PERSON
from referee.orders.reading import VERBS
from referee.orders.words import CARD_WORDS, LETTER, LONGEST, one_of, tidy
from referee.play.standing_orders.settings import is_setting

KEYWORDS = {"more", "check", "auto"}
OPENERS = VERBS | CARD_WORDS | KEYWORDS | {"standing", "ask", "if", "else", "end", "close", "move"}
OPENERS -= {"no", "call"}  # these begin too many sentences
NARROWEST, WIDEST = 64, 80  # clients break lines at about 72 to 78 columns, or at 64 on a phone
FINAL = {"pass", "draw", "refill", "auto", "resign", "claim", "cancel", "decline", "stop"}
DANGLING = re.compile(r"(?i)(?:[+:]|\b(?:with|without|at|on|to|into|and|else|then))$")
_GROUP = re.compile(rf"(?:group |my )?{LETTER}(?::| =| -)")
_GAME_TALK = re.compile(rf"#\d|\b(?:at|on|to|their|my|group|with) {LETTER}$|\b(?:their|my|group) {LETTER}\b|\b[b-e]\b")
_TALK = re.compile(r"(?i)(?:say|dispute turn)\b")
_ACTS = one_of({*ACTIONS, *THIRD_PERSON} - {"take", "takes", "clear", "pick", "lay"})
_NAMES_A_GROUP = re.compile(r"(?<![\w'.-])[B-E](?![\w'.-]\w)\b|(?<=[a-z,] )A\b|(?i:\bgroup [a-e]\b)")
_INTENDS = re.compile(
    rf"(?:i|we)(?:'ll| will)? (?:just )?(?:pass|advance|retreat|entrench)(?: \S+){{0,3}}$"
    rf"|(?:\S+ ){{0,3}}(?:discard|reject|play|place) (?:\S+ ){{0,2}}{one_of(CARD_WORDS - {'move'})}\b"
    rf"|a (?:will |should )?{one_of(THIRD_PERSON)}\b|a (?:will|should) {_ACTS}\b"
)


def looks_like_order(line: str) -> bool:
    """Whether it would be rash to pass over this line as chatter."""
    text = tidy(line[:LONGEST])
    words = text.replace(",", " ").split()
    if not words:
        return False
    if _GROUP.match(text) or is_setting(text) or all(map(readable, clauses(line))) or _holds_an_order(text.split()):
        return True
    if _INTENDS.match(text) or (re.search(rf"\b{_ACTS}\b", text) and _NAMES_A_GROUP.search(line[:LONGEST])):
        return True
    if re.fullmatch(LETTER, words[0]) and words[1:] and _opens(words[1]) and len(words) <= 6:
        return words[0] != "a" or words[1] in VERBS - CARD_WORDS or bool(_GAME_TALK.search(text))
    if not _opens(words[0]):
        return False
    if words[0] == "if":
        return ":" in text or " then " in text
    about_the_game = _GAME_TALK.search(text) or any(word in CARD_WORDS or word.isdigit() for word in words[1:])
    return len(words) <= 2 or words[0] == "discard" or bool(about_the_game)


def is_idle(line: str) -> bool:
    """Such as "B: hold", which says only that nothing is ordered."""
    idle = r"(?:do |does |will )?(?:nothing|no action|none|pass(?:es)?|(?:hold|wait|stay)s?(?: put| fire| position)?)"
    return bool(re.fullmatch(rf"(?:group |my )?{LETTER}(?::| -)? {idle}", tidy(line[:LONGEST])))


def _opens(word: str) -> bool:
    return word in OPENERS or bool(get_close_matches(word, [each for each in OPENERS if each[0] == word[0]], 1, 0.8))


def _holds_an_order(words: list[str]) -> bool:
    """Such as: please discard wire on B."""
    tails = (words[start:] for start in range(max(1, len(words) - 12), len(words) - 1))
    sure = ("discard", "reject", "place")
    return any(
        (tail[0] in sure or tail[0].endswith(":") or len(tail) > 3) and readable(" ".join(tail)) for tail in tails
    )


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
    if not looks_like_order(whole):
        return False
    conditional = tidy(whole).startswith("if ")
    if whole.count("(") > whole.count(")") or line.startswith("(") or (conditional and tidy(line).startswith("else")):
        return True
    if DANGLING.search(last):
        return conditional or not _GROUP.match(tidy(line)) or not readable(line)
    if _GROUP.match(tidy(line)) or tidy(line) in KEYWORDS or all(map(readable, clauses(line))):
        return False
    if last.endswith(","):
        return True
    together = f"{whole} {line}"
    return full and (conditional or all(map(readable, clauses(together))))
