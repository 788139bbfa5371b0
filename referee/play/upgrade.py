"""Bringing a stored match from format 1 to format 2.

Format 1 held a seat's lines as he had typed them, and an `auto` as words. Those lines had been accepted, so they are
put into the exact notation by the rewrites of release 0.1.0, which are kept here and used nowhere else. A line that
they cannot read is never guessed at: the turn stops there, and the player is told.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from referee.orders.reading import clauses, is_line_up, readable
from referee.orders.words import CARD, ENEMY, FIRE, LETTER, one_of, tidy
from referee.play.held import LINES
from referee.play.lines import OrderLine
from referee.play.parsing.script import is_idle, order_line

# Verbs that a group can be the subject of. The first kind takes no target, so a letter after it is the group's own.
_SELF = {"advance", "retreat", "move", "entrench", "ford", "rally", "unbog"}
_ACTIONS = _SELF | {
    "fire", "shoot", "shell", "flank", "encircle", "infiltrate", "overrun", "transfer", "shift", "repair", "play",
    "enter", "take", "pick", "dig", "remove", "clear", "lay", "receive", "withdraw", "observe", "button", "swap",
}  # fmt: skip
_THIRD_PERSON = {f"{verb}s": verb for verb in _ACTIONS} | {"rallies": "rally", "entrenches": "entrench"}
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
    (rf"(?<=^.: ){one_of(_THIRD_PERSON)}\b", lambda verb: _THIRD_PERSON[verb[0]]),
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


def _rephrased(words: str) -> str:
    for pattern, instead in _REWRITES:
        words = re.sub(pattern, instead, words)
    return words


def _line(words: str) -> OrderLine:
    line = order_line(words)
    if line.role == "if":
        return replace(line, then=_branch(line.then), otherwise=_branch(line.otherwise))
    if line.role != "order" or (readable(words) and not is_line_up(words)) or not readable(_rephrased(tidy(words))):
        return line
    return replace(order_line(_rephrased(tidy(words))), words=words)


def _branch(lines: tuple[OrderLine, ...]) -> tuple[OrderLine, ...]:
    """Today's notation does not cut "A advances and B fires at A" in two, as that release did."""
    joint = rf"(?i)[,.]? (?:and |then )+(?=(?:group |my )?{LETTER}[: ]\S)"
    texts = [each for line in lines for each in ([line.words] if readable(line.words) else re.split(joint, line.words))]
    return tuple(_line(each) for text in texts for each in clauses(text) if not is_idle(each))


def from_format_1(saved: dict[str, Any]) -> dict[str, Any]:
    held = saved["sitting"]
    return saved | {"format": 2, "sitting": held | {"chairs": [_seat(dict(each)) for each in held["chairs"]]}}


def _seat(seat: dict[str, Any]) -> dict[str, Any]:
    seat["held"] = LINES.dump_python([_line(text) for text in seat.pop("lines", [])], mode="json")
    match seat.pop("auto", "").split():
        case ["action", action, "of", "turn", turn]:
            seat["auto_for"] = {"turn": turn, "action": action}
        case ["turn", turn]:
            seat["auto_for"] = {"turn": turn}
        case [phase, turn]:
            seat["auto_for"] = {"turn": turn, "phase": phase}
    return seat
