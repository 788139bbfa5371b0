"""Spots a complaint or a question among a mail's words, so that the answer can name the commands that help."""

import re
from collections.abc import Iterable

_COMPLAINT = re.compile(
    r"\bI (?:said|meant|wrote|told you|asked (?:for|you)|wanted|(?:did not|didn't|never) (?:say|mean|want|ask|order))\b"
    r"|\bnot what I\b|\b(?:wrong|mistake|mis(?:played|read|understood)|unfair|cheat(?:ed|ing)?)\b"
    r"|\b(?:not|isn't) (?:right|fair)\b"
    r"|\b(?:have|get|take|give me|put) (?:it|that|them|my \w+) back\b|\bshould(?:n't| not)? have\b",
    re.IGNORECASE,
)
_QUESTION = re.compile(r"\?(?:\s|$)|\b(?:don't|do not) understand\b|\bconfused\b", re.IGNORECASE)


def concern(lines: Iterable[str]) -> str:
    """Returns "complaint", "question", or an empty string."""
    text = "\n".join(lines).replace("\u2019", "'")
    return "complaint" if _COMPLAINT.search(text) else "question" if _QUESTION.search(text) else ""
