"""Finding our opening and closing lines again, however a client has rewrapped them."""

import re

from referee.mail.message import CLOSING, OPENING

_GAP = r"[\s>|*_]*+"


def _rewrapped(line: str) -> str:
    return _GAP.join(re.escape(character) for character in line.replace(" ", ""))


# A report's preview stands in brackets directly above the opening, and counts as a part of it.
_PREVIEW_STARTS = "Your move", "Waiting for", "Game over", "You are out", "Not played"
_LONGEST_PREVIEW = 120
_PREVIEW = rf"(?:{'|'.join(map(_rewrapped, _PREVIEW_STARTS))})[^\[\]]{{0,{3 * _LONGEST_PREVIEW}}}+\]{_GAP}\[{_GAP}"

# All begin with a bracket. Outside the choice, it lets the search skip all other text quickly.
FRAME = re.compile(
    rf"\[{_GAP}(?i:(?P<opening>(?:{_PREVIEW})?{_rewrapped(OPENING[1:])})|{_rewrapped(CLOSING[1:])})",
)


def preview_line(preview: str) -> str:
    """The line above the opening. Empty for words that could not be told from a player's when they are quoted."""
    words = preview.replace("[", "(").replace("]", ")")[:_LONGEST_PREVIEW].strip()
    return f"[{words}]" if words.startswith(_PREVIEW_STARTS) else ""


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
