"""Telling what the sender wrote from what he quoted.

Quoted text holds his hand and orders to copy, so it must never count as his; and nothing of his may
vanish. Each line therefore goes to one of four places:

- nowhere, if it has quote marks or is surely a client's header;
- `unmarked_quote`, if it lies between our opening and closing lines without marks;
- `doubtful`, if it might be either: a signature, the overflow of a rewrapped quote, anything after
  a header whose quote has no marks, anything after an unmarked quote;
- `lines`, only when none of these holds.

`signature` and `overflows` say more about some of those lines, and move none.
"""

import re
from dataclasses import dataclass, field
from itertools import groupby, pairwise, takewhile

from referee import limits
from referee.mail.message import CLOSING, OPENING
from referee.mail.parse.characters import plain
from referee.mail.quoting.additions import without_additions
from referee.mail.quoting.attributions import Kind, find_headers, mend_addresses
from referee.mail.quoting.clean_line import begins_footer, is_tagline, tidy
from referee.mail.quoting.markers import depth, isolate_frame

_FRAME = (OPENING, CLOSING)
_FEWEST_QUOTED = 10  # lines
_MOST_WRAPS = 12  # of one quoted line
_NARROWEST_WRAP, _USUAL_WRAP = 30, 64  # the least columns at which clients can, and do, rewrap a quote


@dataclass
class Writing:
    lines: list[str] = field(default_factory=list)
    doubtful: list[str] = field(default_factory=list)
    unmarked_quote: list[str] = field(default_factory=list)
    signature: set[str] = field(default_factory=set)
    overflows: list[tuple[str, str]] = field(default_factory=list)
    own_breaks: bool = False


def separate(text: str, *, literal: bool = False) -> Writing:
    """With `literal`, what gateways and signing programs added is left in."""
    limits.check(len(text), limits.MAX_TEXT, "characters of text")
    lines = isolate_frame(mend_addresses(plain(text))).split("\n")
    limits.check(len(lines), limits.MAX_LINES, "lines")
    lines = _unescaped([line.strip() for line in lines])
    lines = lines if literal else without_additions(lines)
    above, quoted, below = _cut_at_unmarked_quote(lines)
    writing = _read(above, before_quote=bool(quoted))
    writing.unmarked_quote = _tidied(quoted)
    if below:
        rest = _read(below, before_quote=False)
        writing.doubtful += rest.lines + rest.doubtful
        writing.signature |= {*rest.lines, *rest.doubtful} - {*writing.lines}
    own = re.sub(r"\n{3,}", "\n\n", "\n".join(writing.lines)).strip("\n")
    writing.lines = own.split("\n") if own else []
    writing.doubtful = [line for line in writing.doubtful if line]
    limits.check(max(map(len, writing.lines + writing.doubtful), default=0), limits.MAX_LINE, "characters in a line")
    return writing


def _unescaped(lines: list[str]) -> list[str]:
    """Some mail programs put ">" before a line that begins "From ". Among unquoted lines, that is no quote."""
    return [
        line[1:] if line.startswith(">From ") and not above.startswith(">") and not below.startswith(">") else line
        for above, line, below in zip(["", *lines], lines, [*lines[1:], ""], strict=False)
    ]


def _tidied(lines: list[str]) -> list[str]:
    return [text for line in lines if line not in _FRAME and (text := tidy(line))]


def _cut_at_unmarked_quote(lines: list[str]) -> tuple[list[str], list[str], list[str]]:
    """The lines above, within and below whatever of ours is quoted without marks."""
    if OPENING in lines:
        start = lines.index(OPENING)
        frame = [n for n in range(start, len(lines)) if lines[n].endswith(_FRAME)]
        stop = frame[-1] + 1 if lines[frame[-1]].endswith(CLOSING) else len(lines)
        return lines[:start], lines[start:stop], lines[stop:]
    return lines, [], []


def _read(lines: list[str], before_quote: bool) -> Writing:
    runs = [list(run) for _, run in groupby(lines, key=lambda line: line.startswith(">"))]
    full, overflows = _overflows(runs)
    writing = Writing()
    # A bare closing has lost its opening. Without a header, nothing shows where that quote began.
    doubt = CLOSING in lines and not _headed(lines[: lines.index(CLOSING)])
    for number, run in enumerate(runs):
        if run[0].startswith(">"):
            writing.lines.append("")
            writing.doubtful += _typed_above_opening(run)
            continue
        if number in full:
            ends = list(takewhile(bool, run[:_MOST_WRAPS]))
            writing.overflows += [
                (tidy(end), " ".join([runs[number - 1][-1], *ends[:at]])) for at, end in enumerate(ends, 1)
            ]
        if number in overflows:
            spilt = run.index("") if "" in run else len(run)
            writing.doubtful += _tidied(run[:spilt])
            run = run[spilt:]
        earlier = set(filter(None, writing.lines)) if number + 1 == len(runs) else set()
        doubt = _read_run(run, writing, doubt, before_quote or number + 1 < len(runs))
        if earlier:  # he wrote above the quote, so what follows it is probably a footer
            writing.signature |= {*writing.lines} - earlier
    return writing


def _headed(lines: list[str]) -> bool:
    """Whether a header comes before any quote in these lines."""
    unmarked = not any(line.startswith(">") for line in lines)
    return unmarked and any(kind is Kind.HEADER for kind, _ in find_headers(lines, False))


def _read_run(run: list[str], writing: Writing, doubt: bool, before_quote: bool) -> bool:
    """File a run of lines that have no marks. Returns whether all that follows is in doubt."""
    headed = footer = False
    for kind, line in find_headers(run, before_quote):
        if kind is not Kind.TEXT:
            headed = True
        elif line:
            doubt = doubt or headed or line == CLOSING
            footer = footer or begins_footer(line)
        if kind is Kind.HEADER or line in (CLOSING, "--"):
            continue
        aside = doubt or headed or footer or is_tagline(line)
        (writing.doubtful if aside else writing.lines).append(text := tidy(line))
        if aside and not (doubt or headed):
            writing.signature.add(text)
    return doubt


def _overflows(runs: list[list[str]]) -> tuple[set[int], set[int]]:
    """The runs that may begin with the end of a full quoted line, wrapped without a mark; and those that likely do.

    A line is full if the next word would make it the widest in the quote. In a narrow quote that
    happens by chance, so there it must happen several times.
    """
    quoted = [line for run in runs for line in run if line.startswith(">") and not line.endswith(_FRAME)]
    column = max((len(line) for line in quoted if " " in line.lstrip("> ")), default=0)
    needed = {
        number: len(above[-1]) + 1 + len(run[0].split()[0])
        for number, (above, run) in enumerate(pairwise(runs), 1)
        if above[-1].startswith(">") and not above[-1].endswith(_FRAME) and run[0]
    }
    full = {number for number, width in needed.items() if width > column}
    likely = {number for number in full if needed[number] > _NARROWEST_WRAP}
    full = full if len(quoted) >= _FEWEST_QUOTED else set()  # in a short quote, some line is the widest by chance
    likely = likely if len(likely) >= 3 else {number for number in likely if needed[number] > _USUAL_WRAP}
    return full, likely


def _typed_above_opening(quote: list[str]) -> list[str]:
    """What stands inside the quote but above our first line, where that line tells him to write."""
    if f"> {OPENING}" not in quote:
        return []
    above = [line.lstrip("> ") for line in quote[: quote.index(f"> {OPENING}")] if depth(line) == 1]
    return _tidied([line for kind, line in find_headers(above, True) if kind is not Kind.HEADER])
