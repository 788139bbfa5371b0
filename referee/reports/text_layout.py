"""An outline as plain text, for a phone and a proportional font: short lines and no columns."""

from collections.abc import Iterable

from referee.reports.outline import Block

WIDTH = 60
SLACK = 4  # a line may run over by this much, rather than leave a rule number alone on the next
_SPACED = {"title", "part", "turn", "group", "p", "alert", "small"}  # these follow an empty line
_COPIED = {"order", "answer", "step", "last", "line"}
_DRAWN = {"board", "button"}  # in HTML alone: they repeat facts that other blocks hold
_INDENTS = {
    "item": ("- ", "  "),
    "detail": ("    ", "      "),
    "quote": ("    ", "    "),
    "state": ("  ", "    "),
    "man": ("  ", "      "),
    "aim": ("  ", "      "),
    "card": ("- ", "    "),
}


def as_text(blocks: Iterable[Block]) -> str:
    lines: list[str] = []
    for tag, _, fields in blocks:
        if tag in _SPACED and lines:
            lines.append("")
        if tag in _COPIED:
            lines += _order(*fields)
        elif tag == "title":
            lines.append(f"== {fields[0].upper()} ==")
        elif tag == "card":
            lines += wrap(f"{fields[0]} {': '.join(filter(None, fields[1:]))}", *_INDENTS[tag])
        elif tag == "machine":
            lines += wrap(", ".join(fields[:2]), *_INDENTS["man"])
            lines += [line for field in fields[2:] if field for line in wrap(field, *_INDENTS["detail"])]
        elif tag not in _DRAWN:
            lines += wrap(", ".join(filter(None, fields)), *_INDENTS.get(tag, ("", "")))
    return "\n".join(lines) + "\n"


def wrap(text: str, first: str = "", later: str = "", after: str = "") -> list[str]:
    """Break at spaces, or only at those that follow `after`. Several times as fast as textwrap."""
    lines, gap = [], after + " "
    while len(first) + len(text) > WIDTH + SLACK * text.endswith("]"):
        at = text.rfind(gap, 0, WIDTH - len(first) + 1)
        if at < 0 and (at := text.find(gap)) < 0:
            break
        lines.append(first + text[:at] + after)
        first, text = later, text[at + len(gap) :]
    return [*lines, first + text]


def _order(order: str, remark: str = "") -> list[str]:
    """The notation reads on after a comma and ignores what is in brackets, so any of this can be copied."""
    lines = wrap(order, "  ", "    ", after=",")
    if remark and len(lines[-1]) + len(remark) + 3 <= WIDTH:
        lines[-1] += f" ({remark})"
    elif remark:
        lines += [f"    ({piece.strip()})" for piece in wrap(remark, " " * 6, " " * 6)]
    return lines
