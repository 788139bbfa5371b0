"""Telling what the sender wrote from what he quoted.

Quoted text holds his hand and orders to copy, so it must never count as his; and nothing of his may
vanish. Each line therefore goes to one of four places:

- nowhere, if it has quote marks or is surely a client's header;
- `unmarked_quote`, if it lies between our opening and closing lines without marks;
- `doubtful`, if it might be either: a signature, the overflow of a rewrapped quote, anything after
  a header whose quote has no marks, anything after an unmarked quote;
- `lines`, only when none of these holds.
"""

from dataclasses import dataclass, field
from itertools import groupby

from referee.mail import limits
from referee.mail.charsets import plain
from referee.mail.frame import depth, isolate_frame
from referee.mail.letter import CLOSING, OPENING
from referee.mail.quote_headers import Kind, find_headers, mend_addresses
from referee.mail.tidy import begins_footer, is_tagline, tidy

_WRAP_COLUMN = 72  # the narrowest at which clients rewrap a quote


@dataclass
class Writing:
    lines: list[str] = field(default_factory=list)
    doubtful: list[str] = field(default_factory=list)
    unmarked_quote: list[str] = field(default_factory=list)


def separate(text: str) -> Writing:
    limits.check(len(text), limits.MAX_TEXT, "characters of text")
    lines = isolate_frame(mend_addresses(plain(text))).split("\n")
    limits.check(len(lines), limits.MAX_LINES, "lines")
    above, quoted, below = _cut_at_unmarked_quote([line.strip() for line in lines])
    writing = _read(above, before_quote=bool(quoted))
    writing.unmarked_quote = _tidied(quoted)
    if below:
        rest = _read(below, before_quote=False)
        writing.doubtful += rest.lines + rest.doubtful
    gapped = [line for line, same in groupby(writing.lines) for line in (same if line else [""])]
    own = "\n".join(gapped).strip("\n")
    writing.lines = own.split("\n") if own else []
    writing.doubtful = [line for line in writing.doubtful if line]
    limits.check(
        max(map(len, writing.lines + writing.doubtful), default=0), limits.MAX_LINE, "characters in a line"
    )
    return writing


def _tidied(lines: list[str]) -> list[str]:
    return [text for line in lines if line not in (OPENING, CLOSING) and (text := tidy(line))]


def _cut_at_unmarked_quote(lines: list[str]) -> tuple[list[str], list[str], list[str]]:
    """The lines above, within and below whatever of ours is quoted without marks."""
    if OPENING in lines:
        start = lines.index(OPENING)
        frame = [n for n in range(start, len(lines)) if lines[n].endswith((OPENING, CLOSING))]
        stop = frame[-1] + 1 if lines[frame[-1]].endswith(CLOSING) else len(lines)
        return lines[:start], lines[start:stop], lines[stop:]
    return lines, [], []


def _read(lines: list[str], before_quote: bool) -> Writing:
    runs = [list(run) for _, run in groupby(lines, key=lambda line: line.startswith(">"))]
    writing = Writing()
    # A bare closing has lost its opening. Without a header, nothing shows where that quote began.
    doubt = CLOSING in lines and not _headed(lines[: lines.index(CLOSING)])
    for number, run in enumerate(runs):
        if run[0].startswith(">"):
            writing.lines.append("")
            writing.doubtful += _typed_above_opening(run)
            continue
        marked_below = number + 1 < len(runs)
        if number:
            spilt = _overflow(runs[number - 1][-1], run, marked_below)
            writing.doubtful += _tidied(run[:spilt])
            run = run[spilt:]
        doubt = _read_run(run, writing, doubt, marked_below, before_quote)
    return writing


def _headed(lines: list[str]) -> bool:
    """Whether a header comes before any quote in these lines."""
    unmarked = not any(line.startswith(">") for line in lines)
    return unmarked and any(kind is Kind.HEADER for kind, _ in find_headers(lines, False))


def _read_run(run: list[str], writing: Writing, doubt: bool, marked_below: bool, before_quote: bool) -> bool:
    """File a run of lines that have no marks. Returns whether all that follows is in doubt."""
    headed = footer = False
    for kind, line in find_headers(run, marked_below or before_quote):
        if kind is not Kind.TEXT:
            headed = True
        elif line:
            doubt = doubt or headed or line == CLOSING
            footer = footer or begins_footer(line)
        if kind is Kind.HEADER or line in (CLOSING, "--"):
            continue
        aside = doubt or headed or footer or is_tagline(line)
        (writing.doubtful if aside else writing.lines).append(tidy(line))
    return doubt


def _overflow(quoted: str, run: list[str], marked_below: bool) -> int:
    """How many lines are the end of a long quoted line, which a client wrapped without marking it."""
    if quoted.endswith(CLOSING):
        return 0
    size = run.index("") if "" in run else len(run)
    if not size or (marked_below and size < len(run)):  # a client would have marked that gap
        return 0
    first_word = run[0].split()[0]
    return size if len(quoted) + 1 + len(first_word) > _WRAP_COLUMN else 0


def _typed_above_opening(quote: list[str]) -> list[str]:
    """What stands inside the quote but above our first line, where that line tells him to write."""
    if f"> {OPENING}" not in quote:
        return []
    above = [line.lstrip("> ") for line in quote[: quote.index(f"> {OPENING}")] if depth(line) == 1]
    return _tidied([line for kind, line in find_headers(above, True) if kind is not Kind.HEADER])
