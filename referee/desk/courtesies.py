"""Greetings and sign-offs, which the answer to a mail need not list among the lines that were ignored."""

import re
from collections.abc import Sequence

_COURTESY = re.compile(
    r"(?i:hi|hello|hey|dear|greetings|(?:good )?(?:morning|afternoon|evening)|(?:many )?thanks|thank you|cheers"
    r"|(?:best|kind|warm) (?:regards|wishes)|regards|all the best|best|yours|sincerely)"
    r"(?i: there| all| again| referee)?(?:,? [A-Z][a-z]+){0,2}[ ,.!:]*"
)


def without_courtesies(lines: Sequence[str]) -> list[str]:
    """A name after a sign-off goes too."""
    polite = [bool(_COURTESY.fullmatch(line.strip())) for line in lines]
    return [
        line
        for at, line in enumerate(lines)
        if not polite[at] and not (at and polite[at - 1] and at == len(lines) - 1 and line.isalpha() and line.istitle())
    ]
