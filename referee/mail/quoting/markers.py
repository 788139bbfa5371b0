"""Finding our opening and closing lines again, however a client has rewrapped them."""

import re

from referee.mail.message import CLOSING, OPENING

_GAP = r"[\s>|*_]*+"


def _rewrapped(line: str) -> str:
    return _GAP.join(re.escape(character) for character in line.replace(" ", ""))


# Both begin with a bracket. Outside the choice, it lets the search skip all other text quickly.
FRAME = re.compile(
    rf"\[{_GAP}(?i:(?P<opening>{_rewrapped(OPENING[1:])})|{_rewrapped(CLOSING[1:])})",
)


def isolate_frame(text: str) -> str:
    """With each opening and closing whole and on a line of its own, keeping the marks of its line."""
    lines = []
    for line in FRAME.sub(lambda found: OPENING if found["opening"] else CLOSING, text).split("\n"):
        if OPENING not in line and CLOSING not in line:
            lines.append(line)
            continue
        marks = "> " * min(depth(line), 2)
        pieces = line.replace(OPENING, f"\n{OPENING}\n").replace(CLOSING, f"\n{CLOSING}\n").split("\n")
        lines += [marks + piece.strip(" >") for piece in pieces if piece.strip(" >|*_")]
    return "\n".join(lines)


def depth(line: str) -> int:
    """How many quote marks stand before a line."""
    return line.count(">", 0, len(line) - len(line.lstrip("> ")))
