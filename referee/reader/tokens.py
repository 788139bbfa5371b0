"""Cutting a line into words, numbers and punctuation."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

ADDRESS = "<address>"  # stands for a mail or web address, a telephone number, a date or a time

_BULLET = re.compile(r"^\s*(?:(?:[-*•·‣◦▪>–—]+\s*(?=[^\d\s])|[-*•·>–—]+\s+|\(?\d{1,2}[.)]\s+|\[[ x]?\]\s*))+")
_ADDRESS = re.compile(
    r"[\w.+-]{1,64}@[\w-]{1,64}\.[\w.-]+|(?:https?://|www\.)\S+|\+?\(?\d{3,}\)?[ .-]\d{3,}[\d .-]*|\d{4,}"
    r"|\b\d\d?:\d\d\b|\b\d\d?/\d\d?/\d+|(?i:\bp\.? ?p?s\b[.:]?|\b[ap]\.m\.)"
)
_HEARD = {"one": 1, "two": 2, "three": 3, "won": 1, "to": 2, "too": 2, "for": 4}
_SPELLINGS = [
    (r"[‘’`´]", "'"),
    (r"−|(?<=\s)[–—](?=\d)", "-"),
    (r"[–—]|--+(?!>)", " - "),
    (r"≥|=>(?= ?\d)", " >= "),
    (r"[-=]+>|[→⇒➔➡]|>(?!=)", " -> "),
    (r"×", "x"),
    (r"(?i)^\s*(?:t|turn) ?\d{1,3}\s*(?:[:.)]|- |$)", ""),
    (r"(?i)\b(since|from|on|in|until) turn \d+\b", r"\1 whence"),
    (r"\b\d+ for \d+\b", "tally"),
    (r"\[(?=\w)([^\]]*)\]", r"(\1)"),
    (r"(?i)\bi\.e\.,?", " "),
    (r"(?<=\w) ?[\U0001F300-\U0001FAFF]+ (?=\w+ \w)", ". "),  # an emoji ends a sentence
    (r"(?i)^\s*(?:(?:item|action|order|step|point|no\.) ?#?\d\s*[:.)-]|\d/ |\d - (?=[a-z]))", ""),
    (r"(?i)^(?:option|choice) \d(?:, please)?\s*[:,.-] (?=\w+ \w)", ""),  # the words after it say which
    (r"^\s*\(?(?:[a-e]|i{1,3})\) +(?=[A-Z])", ""),
    (r"^\s*[a-e]\. +(?=(?:Group|Grp|Gp|My|Then|Discard|I) )", ""),
    (r"^.*[:,] \(?1[.)] [A-Z].*[,;] \(?2[.)] .*", lambda found: re.sub(r"(?<=[:,;] )\(?\d\d?[.)] ", "", found[0])),
    (
        r"(?i)\b(at|on|onto|under|vs|against) there(?= (?:group |grp |gp )?[b-e]\b| (?:group |grp |gp )?a\b(?! \w\w))",
        r"\1 their",
    ),
    (r"(?i)(?<!\bis )(?<!\bam )(?<!been )(?<!was )(?<!'m )\bill(?= [a-z])", "I'll"),
    # As dictation writes them:
    (r"(?i) comma\b", ","),
    (r"(?i)(?<! a) (?:full stop|new line|new paragraph)\b| period$", "."),
    (r"(?i)\bgroup (see|sea|bee|dee|be(?! \w+ed))\b", lambda found: "group " + found[1][0].upper().replace("S", "C")),
    (
        r"(?i)(?<=the )(fire|rally) (for|to|too|won)(?= card\b|$)",
        lambda found: f"{found[1]} {_HEARD[found[2].lower()]}",
    ),
    (r"(?i)\b([ocdl])'(?=[a-z]{3})", r"\1"),  # O'Niell, c'est
    (r"(?i)\bat (?:the )?same(?=[.,;]|$| with| again)", "at the same target"),
    (r"(?i)\b(nothing(?: \w+){0,3}?),? (?:bar|besides|save) (?=\w+ing |discard)", r"\1 except "),
    (
        r"(?i)\b(?:have|has|takes?) a(?:nother)? (?:crack|pop|shot|stab) at (?=(?:digg|entrench|fix|repair)ing|fox)",
        "try ",
    ),
    (r"(?i)\b(attempt|try|order) (?:no\.?|number|#) ?\d+", r"\1"),
    (r"(?i)(?<=\d)-(?=firepower|fp\b)", " "),
    (r"(?i)\b(as|as his|his|as the) (?:no\.?|number) ?2\b", r"\1 assistant"),
    (r"(?i), (?:would|will|could|can) you\?$", ", please."),
    (r"(?i)\bexcept (?=this time|this turn|that |now |i |we )", "but "),
    (
        r"(?i)\bone of (?:the|my) (twos|threes|fours|fives|sixes|sevens|eights)\b",
        lambda found: "the " + found[1].removesuffix("s").replace("xe", "x"),
    ),
    (r"(?i)\bw/o\b", "without"),
    (r"(?i)\bp/u\b", "pick up"),
    (r"(?i)\batt\b(?!\.? (?:[a-e]|his|their|your|enemy)\b)\.?", "attempt"),
    (r"(?i)\bmine (?:removal|clearing|clearance)\b", "remove mines"),
    (r"(?i)\b(\w+) or no \1\b", ""),
    (r"(?i)\bain'?t\b", "is not"),
    (r"(?i)\bnothing to (discard|play)\b", r"no \1"),
    (r"(?i)\b(?:nothing|no more)(?: further| more| else)? (?:to|i can) (?:put|lay|set) down\b", "no terrain"),
    (r"(?i)\b(?:nothing|nobody|no one|no way) (?:to|i can|we can) (?=shoot|fire|rally|move|hit)", "no "),
    (r"(?i)\bminus (?=\d)", "-"),
    (r"(?i)\bminus (one|two|three)\b", lambda found: f"-{_HEARD[found[1].lower()]}"),
    (r"(?i)\bn° ?(?=\d)", "#"),
    (r"(?i)\b(?:numbers|nos\.?) (\d+)(,| and| &) (?=\d)", r"#\1\2 #"),
    (r"(?i)\bmay (?=be (?:discarded|thrown|binned)\b)", "is to "),
    (r"(?i)\b(discard|play)(?:s|ing)? nothing\b", r"no \1"),
    (r"(?i)\b(mv|mvt|mvmt|move)([+-])(?= |$)", r"\1 \g<2>1"),
    (r"(?i)\b(they|you)re\b", r"\1 are"),
    (r"(?i)\b(?:don'?t|do not) do nothing\b", "do nothing"),
    (r"(?i)\b(is|are) then\b(?= (?:\w+ly )?(?:eliminated|destroyed|wiped|pinned|gone))", r"\1"),
    (r"(?i)\bw/", "with "),
    (r"(?i)\b(?:can'?t|won'?t)\b", "not"),
    (r"(?i)n't\b", " not"),
    (r"(?i)'em\b|\bem\b", " them"),
    (r"(?i)\b(vs|grp|gp|sgt|cpl|pvt|pfc|jr|disc|asst|mr|dr|st)\.", r"\1 "),
    (r"\b((?i:adv|bldgs?|fwd|mvt|mvmt))\.(?! [A-Z](?:[a-z]| ))", r"\1 "),
    (r"(?i)\b(?:no\.?|nr\.?|n\.|number|card) ?#?(?=\d\d)|\b(?:no\.|nr\.?) ?(?=\d)|# ", "#"),
    (r"(?i)\b(\d)(?:st|nd|rd|th)\b", lambda found: {"1": "first", "2": "second", "3": "third"}.get(found[1], "fourth")),
    (r"(?i)(?<=\d)'?s\b", ""),
    (  # a form's field that is left empty
        r"(?i)\b(actions?|orders?|discards?|terrain|placements?|moves?|conceal\w*|hero)(?: cards?)? ?[:?=-] *"
        r"(?:none|no|nope|nil|nothing|n/a)\b(?= *(?:$|[.,;!/|]|thank|this))",
        r"no \1",
    ),
    (r"\bU\.?S\b\.?(?= (?:[Gg]\w+ )?[A-Z]\b)", "American"),
    (r"[:;]-?[()DP](?!\w)", "."),
]
_RESPELLINGS = [(re.compile(pattern), instead) for pattern, instead in _SPELLINGS]
_TOKEN = re.compile(
    rf"{ADDRESS}|#[0-9]{{1,3}}|(?<![0-9])(?<![0-9] )[+-][0-9](?![0-9])|[0-9]+|'(?:s|ll|d|re|m|ve)\b|[^\W\d_]+"
    r"|->|[<>]=|[,;:.!?()\[\]+&/@=<|-]",
    re.IGNORECASE,
)


class Token(NamedTuple):
    text: str  # in lower case, without accents
    capital: bool  # never in a line that is all in capitals
    glued: bool  # no space comes before it


def tokens(line: str) -> list[Token]:
    return list(_tokens(line))


@lru_cache(maxsize=512)  # a line is looked at with and without a position
def _tokens(line: str) -> list[Token]:
    text = "".join(each for each in unicodedata.normalize("NFKD", line) if not unicodedata.combining(each))
    text = _BULLET.sub("", text)
    shouted = text.isupper() and len(text) > 12
    for pattern, instead in _RESPELLINGS:
        text = pattern.sub(instead, text)  # type: ignore[call-overload]
    text = _ADDRESS.sub(f" {ADDRESS} ", text)
    return [
        Token(
            found[0].casefold(),
            found[0][0].isupper() and not shouted,
            found.start() > 0 and not text[found.start() - 1].isspace(),
        )
        for found in _TOKEN.finditer(text)
    ]
