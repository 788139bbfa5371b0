"""Greetings, sign-offs and signatures, which the answer to a mail need not list among the lines that were ignored."""

import re
from collections.abc import Sequence

_TO_WHOM = r"(?i: there| all| again| referee)?(?:,? [A-Z][a-z]+){0,2}[ ,.!:]*"
_GREETING = re.compile(r"(?i:hi|hello|hey|dear|greetings|(?:good )?(?:morning|afternoon|evening))" + _TO_WHOM)
_SIGN_OFF = re.compile(
    r"(?i:(?:many )?thanks|thank you|cheers|(?:best|kind|warm) (?:regards|wishes)|regards|all the best|best|yours"
    r"|sincerely)" + _TO_WHOM
)
_NAME = re.compile(r"[-~\u2013\u2014 ]*([^\W\d_][\w'.-]*(?: [^\W\d_][\w'.-]*){0,2})")


def without_courtesies(lines: Sequence[str], sender: str) -> list[str]:
    """`sender` is the writer's name. It goes too, whole or in part, and so does any name after a sign-off."""
    kept, signing, own = [], False, set(_words(sender))
    for line in lines:
        text = line.strip()
        name = _NAME.fullmatch(text)
        if _SIGN_OFF.fullmatch(text):
            signing = True
        elif not _GREETING.fullmatch(text) and not (name and _is_signature(name[1], own, signing)):
            kept.append(line)
            signing = False
    return kept


def _is_signature(name: str, own: set[str], signing: bool) -> bool:
    return own.issuperset(_words(name)) or (signing and all(word[0].isupper() for word in name.split()))


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", name.casefold())
