"""Players' own phrasing, turned into the notation's: "I advance group A" is "a: advance".

It works on tidied text, and is tried only on words that fit no form as they stand.
"""

import re
from collections.abc import Callable

from referee.orders.words import CARD, ENEMY, FIRE, LETTER, one_of

# Verbs that a group can be the subject of. The first kind takes no target, so a letter after it is the group's own.
_SELF = {"advance", "retreat", "move", "entrench", "ford", "rally", "unbog"}
ACTIONS = _SELF | {
    "fire", "shoot", "shell", "flank", "encircle", "infiltrate", "overrun", "transfer", "shift", "repair", "play",
    "enter", "take", "pick", "dig", "remove", "clear", "lay", "receive", "withdraw", "observe", "button", "swap",
}  # fmt: skip
THIRD_PERSON = {f"{verb}s": verb for verb in ACTIONS} | {"rallies": "rally", "entrenches": "entrench"}
_FIGURES = ["one", "two", "three", "four", "five", "six", "seven", "eight"]
_OWN = rf"(?:my |our )?(?:group )?({LETTER})"
_FIRES = rf"{FIRE}(?:(?: \+|,| and) {FIRE}){{0,6}}"

_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"^(?:(?:please|ok|and|then|now|next|also|finally|first),? )+|,? (?:please|thanks)$", ""),
    (r"^(?:i|we)(?:'ll| will)? ", ""),
    (r"^(discard|place|accept|reject): ", r"\1 "),
    (r"^discards ", "discard "),
    (r"^put ", "place "),
    (r" (?:vs\.?|versus|against) ", " at "),
    (rf"^({one_of(_SELF)}) (?:with )?{_OWN}(?= |$)", r"\2: \1"),
    (rf"^(?:play )?(?=wire|sniper)({CARD} (?:on|at) {ENEMY})$", r"discard \1"),
    (rf"^play ({CARD}) on {_OWN}$", r"\2: \1"),
    (rf"^((?:fire|shoot).*) (?:with|from) {_OWN}$", r"\2: \1"),
    (rf"^{_OWN}(?::| -|,)? (?:(?:will|should|now|(?:try|tries|attempts?) to) )*", r"\1: "),
    (rf"(?<=^.: ){one_of(THIRD_PERSON)}\b", lambda verb: THIRD_PERSON[verb[0]]),
    (r"(?<=^.: )play (?:an? |the |my )?", ""),
    (r"(?<=^.: )shoot\b", "fire"),
    (r"(?<=^.: )(?:(?:move|movement|go)(?: card)? )?(?:forwards?|ahead|up|\+ 1)(?= |$)", "advance"),
    (r"(?<=^.: )(?:(?:move|movement|go|fall)(?: card)? )?(?:back|backwards?|-1)(?= |$)", "retreat"),
    (r"(?<=^.: )(?:(?:move|movement|go)(?: card)? )?(?:sideways|lateral|laterally)(?= |$)", "sideways"),
    (r"(?<=^.: )move (?=advance|retreat|ford)", ""),
    (rf"(?<=^.: )({CARD}) (?:face down|(?:face down )?as open(?: ground)?)$", r"open with \1"),
    (r"(?:(?<=: )|(?<=\+ )|(?<=discard )|(?<=with ))f (?=\d)", "fire "),
    (r"(?:(?<=: )|(?<=discard ))r (?=\d)", "rally "),
    (rf"(fire|rally) ({one_of(_FIGURES)})\b", lambda card: f"{card[1]} {_FIGURES.index(card[2]) + 1}"),
    (rf"fire (?:at|on) ({ENEMY}) (?:with|using) (?:the |an? |my )?(?:fire )?({_FIRES})$", r"fire \2 at \1"),
    (r"(?<=: fire )fire ", ""),
]


def rephrase(words: str) -> str:
    for pattern, instead in _REWRITES:
        words = re.sub(pattern, instead, words)
    return words
