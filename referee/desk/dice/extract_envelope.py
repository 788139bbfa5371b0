"""Taking an envelope out of a mail.

An envelope's text is cut from the mail as it was written, before any of it can be tidied or taken for a command.
"""

import re
from contextlib import suppress
from dataclasses import replace

from referee.desk.dice.unwrap import MOST_WRAPS, goes_on
from referee.limits import UnreadableMail
from referee.mail.message import OPENING, Letter
from referee.mail.parse import mime
from referee.mail.parse.body import as_written, opened
from referee.mail.parse.characters import one_line
from referee.mail.parse.read import with_writing
from referee.mail.quoting.clean_line import tidy
from referee.mail.quoting.separate import separate

SEAL = r"(?:please,? )?(?:seal|deposit)(?: (?:an |the |this |my )?envelope)?"
PLOT = (
    r"(?:please,? )?(?:(?:seal|deposit|compare) (?:a |the |this |my )?)?(?:secret )?plots?"
    r"(?=.*[@:]| in \w{6}$|(?: to| with| against)?$)"  # else it is a sentence that begins with the word
)
IN_PARTS = r"(?:,? in|^|(?<=seal)) parts(?=[,:]|$| (?:to|for|with|up to)\b)"
_PLOT = re.compile(rf"(?i){PLOT}(?::$|$| (?:to|in|for|with|against)\b| \S*@)")
_BEGINS = re.compile(rf"{_PLOT.pattern}|{SEAL}(?::|$| (?:to|in|for|with|parts to)\b| \S*@)")
_ENDS = re.compile(r"(?i)end(?: of)?(?: the)? (?:seal|envelope)\.?")
_PLOT_ENDS = re.compile(r"(?i)end(?: of)?(?: the| my)? (?:seal|envelope|plot)\.?")  # in an envelope, "end plot" is text
_COLON = re.compile(r"(?i)(?<!\bto)(?<!\bfor):(?:\s|\*?$)")
_RULE = re.compile(r"(?i)\bopens? (?:when|at|in|on) .{0,80}:\s*$")


def take_out(letter: Letter) -> tuple[Letter, tuple[str, ...]]:
    """The letter with only the first line of each envelope, and their texts: empty if its start or end is in doubt."""
    if letter.fault or not any(map(_BEGINS.match, letter.lines)):
        return letter, ()
    with suppress(UnreadableMail):
        versions = [cut for cut in map(_cut, as_written(opened(mime.parse(letter.raw)))) if cut[1]]
        if versions:
            rest, texts = _best_version(versions[0], versions[-1])
            return with_writing(letter, replace(separate(rest), unmarked_quote=[])), tuple(texts)
    # Nothing shows where its text ends, so nothing after it may run.
    first = next(at for at, line in enumerate(letter.lines) if _BEGINS.match(line))
    return replace(letter, lines=(*letter.lines[:first], "seal")), ()


def _best_version(plain: tuple[str, list[str]], rich: tuple[str, list[str]]) -> tuple[str, list[str]]:
    """The plain text, unless the HTML shows that the client broke its lines."""
    one, other = ("\n".join(texts) for _, texts in (plain, rich))
    lines = [sum(bool(line.strip()) for line in text.split("\n")) for text in (one, other)]
    return rich if "".join(one.split()) == "".join(other.split()) and lines[1] < lines[0] else plain


def _cut(text: str) -> tuple[str, list[str]]:
    lines = text.encode(errors="replace").decode().replace("\r\n", "\n").split("\n")
    clean = [tidy(one_line(line)) for line in lines]
    rest, texts, at = list[str](), list[str](), 0
    while at < len(lines) and clean[at] != OPENING:
        if not _BEGINS.match(clean[at]):
            rest.append(lines[at])
            at += 1
            continue
        first = at
        heading, inline, at = _heading(lines, clean, first)
        ends = _PLOT_ENDS if _PLOT.match(heading) else _ENDS
        stop = next((n for n in range(at, len(lines)) if ends.fullmatch(clean[n]) or OPENING in clean[n]), None)
        rest += ["", heading, ""]
        if stop is None or OPENING in clean[stop]:
            alone = not separate("\n".join(lines[at:])).lines
            return "\n".join(rest), [*texts, inline if alone else ""]
        unsure = inline.strip() and at > first + 1  # the colon may be the text's own, and all before it secret
        texts.append("" if unsure else "\n".join([inline] * bool(inline) + lines[at:stop]).strip("\n"))
        at = stop + 1
    return "\n".join(rest + lines[at:]), texts


def _heading(lines: list[str], clean: list[str], first: int) -> tuple[str, str, int]:
    """Up to its colon; any text after that; and the next line's place. Only a full line goes on, lest text leak."""
    for at in range(first, min(first + MOST_WRAPS, len(lines))):
        rule = _RULE.search(lines[at])  # a colon before it is the title's
        if colon := _COLON.search(lines[at], rule.start() if rule else 0):
            own = tidy(one_line(lines[at][: colon.start()]).lstrip("*"))
            return " ".join([*clean[first:at], own]) + ":", lines[at][colon.end() :], at + 1
        if at + 1 == len(lines) or not goes_on(clean[at], clean[at + 1]):
            break
    return clean[first], "", first + 1
