"""Telling orders from chatter, and mending the ones that a mail client broke across lines."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from referee.orders import clauses, readable
from referee.orders.reading import VERBS
from referee.orders.words import CARD_WORDS, LETTER, LONGEST, tidy

KEYWORDS = {"more", "check", "auto"}
OPENERS = VERBS | CARD_WORDS | KEYWORDS | {"standing", "ask", "if", "else", "end", "close", "move"}
OPENERS -= {"no", "call"}  # these begin too many sentences
WRAPPED = 58  # clients break lines at about 72 to 78 columns, or at 64 on a phone
DANGLING = re.compile(r"(?i)(?:[+:]|\b(?:with|without|at|on|to|into|and|else|then))$")
_GROUP = re.compile(rf"(?:group |my )?{LETTER}(?::| =| -)")
_GAME_TALK = re.compile(rf"#\d|\b(?:at|on|to|their|my|group|with) {LETTER}$|\b(?:their|my|group) {LETTER}\b|\b[b-e]\b")


def looks_like_order(line: str) -> bool:
    """Whether it would be rash to pass over this line as chatter."""
    text = tidy(line[:LONGEST])
    words = text.replace(",", " ").split()
    if not words:
        return False
    if _GROUP.match(text) or all(map(readable, clauses(line))) or _holds_an_order(text.split()):
        return True
    if re.fullmatch(LETTER, words[0]) and words[1:] and _opens(words[1]) and len(words) <= 6:
        return words[0] != "a" or words[1] in VERBS - CARD_WORDS or bool(_GAME_TALK.search(text))
    if not _opens(words[0]):
        return False
    if words[0] == "if":
        return ":" in text or " then " in text
    about_the_game = _GAME_TALK.search(text) or any(word in CARD_WORDS or word.isdigit() for word in words[1:])
    return len(words) <= 2 or words[0] in ("standing", "discard") or bool(about_the_game)


def _opens(word: str) -> bool:
    return word in OPENERS or bool(get_close_matches(word, [each for each in OPENERS if each[0] == word[0]], 1, 0.8))


def _holds_an_order(words: list[str]) -> bool:
    """Such as: please discard wire on B."""
    tails = (words[start:] for start in range(max(1, len(words) - 12), len(words) - 1))
    sure = ("discard", "reject", "place")
    return any(
        (tail[0] in sure or tail[0].endswith(":") or len(tail) > 3) and readable(" ".join(tail)) for tail in tails
    )


def rejoin(lines: Iterable[str]) -> list[str]:
    """Join each broken order or `say` to its remainder. An empty line always parts them."""
    joined: list[str] = []
    last = ""
    for line in (each.strip() for each in lines):
        if line and last and len(joined[-1]) < 4 * LONGEST and _runs_on(joined[-1], last, line):
            joined[-1] += f" {line}"
        elif line:
            joined.append(line)
        last = line
    return joined


def _runs_on(whole: str, last: str, line: str) -> bool:
    full = len(last) + len(line.split()[0]) >= WRAPPED + 6 and len(last) >= WRAPPED - 8
    if re.match(r"(?i)say\b", whole):
        return full and not looks_like_order(line) and not re.match(r"(?i)say\b", line)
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
