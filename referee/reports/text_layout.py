"""An outline as plain text, for a phone and a proportional font: short lines and no columns."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from referee.reports.outline import Block

WIDTH = 60
SLACK = 4  # a line may run over by this much, rather than leave a rule number alone on the next
_SPACED = {"title", "part", "turn", "group", "p", "alert", "small"}  # these follow an empty line
_COPIED = {"order", "answer", "step", "last", "line"}
_DRAWN = {"board", "button", "link"}  # in HTML alone: they repeat facts that other blocks hold
_INDENTS = {
    "item": ("- ", "  "),
    "detail": ("    ", "      "),
    "quote": ("    ", "    "),
    "state": ("  ", "    "),
    "man": ("  ", "      "),
    "aim": ("  ", "      "),
    "card": ("- ", "    "),
    "tile": ("", "    "),
    "gap": ("    ", "    "),
    "fire": ("", "    "),
}


def as_text(blocks: Iterable[Block]) -> str:
    lines: list[str] = []
    for tag, style, fields in _joined(blocks):
        if tag in _SPACED and lines and style != "close":
            lines.append("")
        if tag in _COPIED:
            lines += _order(*fields)
        elif tag == "title":
            lines.append(f"== {fields[0].upper()} ==")
        elif tag == "address":
            lines += ["", *wrap(fields[0]), f"<{fields[1]}>"]  # the brackets keep it whole if a client wraps it
        elif tag == "card":
            lines += wrap(f"{fields[0]} {': '.join(filter(None, fields[1:3]))}", *_INDENTS[tag])
        elif tag == "men":
            lines += [
                piece for men in wrap(", ".join(fields), "  ", "  ", after=",") for piece in wrap(men[2:], "  ", "    ")
            ]
        elif tag == "fire":
            lines += wrap(f"{fields[0]}: {', '.join(filter(None, fields[1:]))}", *_INDENTS[tag])
        elif tag == "vehicle":
            lines += wrap("; ".join(filter(None, fields)), "  ", "    ")
        elif tag == "machine":
            lines += wrap(", ".join(fields[:2]), *_INDENTS["man"])
            lines += [line for field in fields[2:] if field for line in wrap(field, *_INDENTS["detail"])]
        elif tag not in _DRAWN:
            lines += wrap(", ".join(filter(None, fields)), *_INDENTS.get(tag, ("", "")))
    return "\n".join(lines) + "\n"


def _joined(blocks: Iterable[Block]) -> Iterator[Block]:
    """A tile's marks run on from its heading, and its men from each other."""
    for tag, run in groupby(blocks, lambda block: "tile" if block.tag == "mark" else block.tag):
        if tag == "soldier":
            yield Block("men", "", [" ".join(filter(None, block.fields)) for block in run])
        elif tag == "tile":
            tiles: list[Block] = []
            for block in run:
                if block.tag == "tile" or not tiles:
                    tiles.append(Block("tile", "", []))
                tiles[-1].fields.extend(block.fields)
            yield from tiles
        else:
            yield from run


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
        clauses = (clause.strip(" ,") for clause in wrap(remark, " " * 6, " " * 6, after=","))
        lines += [f"    ({piece.strip()})" for clause in clauses for piece in wrap(clause, " " * 6, " " * 6)]
    return lines
