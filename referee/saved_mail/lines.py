"""Whether lines that a player sent, and that the log lacks, were orders."""

from collections.abc import Sequence
from typing import Literal

from referee.desk.registry import COMMANDS
from referee.orders.words import tidy
from referee.play import looks_like_order, rejoin
from referee.play.lines import OrderLine
from referee.play.parsing.script import exact_lines, verb

# "exact" is the exact notation, an order in any release. "loose" is one only as far as today's reader goes.
Found = Literal["", "loose", "exact"]


def joined(lines: Sequence[str]) -> list[str]:
    """As the desk reads them, with each line that a client wrapped made whole."""
    return rejoin(lines, lambda line: any(each.stands_alone for each in COMMANDS.fitting(line)))


def left_out(logged: Sequence[str], sent: Sequence[str]) -> list[str] | None:
    """The sent lines that the log lacks. None if it has a line that is not one or more whole lines that were sent."""
    rest, at = [line.strip() for line in sent], 0
    for line in logged:
        runs = ((i, j) for i in range(at, len(rest)) if line.startswith(rest[i]) for j in range(i + 1, len(rest) + 1))
        if not (run := next(((i, j) for i, j in runs if " ".join(rest[i:j]) == line), None)):
            return None
        first, at = run
        rest[first:at] = [""] * (at - first)
    return [line for line in joined(rest) if not any(COMMANDS.fitting(line))]


def order_in(line: str) -> Found:
    for phase in "act", "place", "deploy":
        if any(_is_exact(each, line) for each in exact_lines(line, phase) or ()):
            return "exact"
    return "loose" if looks_like_order(line) else ""


def _is_exact(order: OrderLine, typed: str) -> bool:
    """A line-up or a choice can hold any words, so its form proves nothing."""
    return order.exact == tidy(typed) and verb(order) not in ("group", "choose", "call")
