"""What becomes of a line in a signature or footer: it runs no command and sinks no mail, yet no order is lost."""

import re
from collections.abc import Sequence

from referee.desk.intake.commands import CommandCall, Rank
from referee.desk.request import Request
from referee.mail.quoting.signature import is_boilerplate

_SMALL_WORDS = {"of", "and", "for", "the", "in", "on", "at", "de", "van", "von", "der", "plc"}
_GROUP_LETTER = re.compile(r"(?<![\w.-])[A-E](?![\w.-])|#\d")
_MOST_WORDS = 10
_SHORT_ORDER = 2  # words, as in "Entrench Beck": the game decides about so short a line


def is_label(line: str, request: Request) -> bool:
    """Whether it is written like a name, a title or a street address, and is no order as it stands."""
    words = re.findall(r"(?<![\w'])[^\W\d][\w']*", line)
    capitals = all(word[0].isupper() or word in _SMALL_WORDS for word in words[1:]) and line[:1] == line[:1].upper()
    if not is_boilerplate(line) and not (capitals and 0 < len(words) <= _MOST_WORDS and not _GROUP_LETTER.search(line)):
        return False
    return not (request.is_choice(line) or request.context.services.notation.is_complete(line))


def is_kept_from_game(line: str, request: Request) -> bool:
    """Whether a line of a signature could only be misread, as "E: jo@example.org" or "12 Hill Street" could."""
    if line not in request.letter.signature or not is_label(line, request):
        return False
    return is_boilerplate(line) if request.is_order(line) else len(line.split()) > _SHORT_ORDER


def closing_labels(lines: Sequence[str], request: Request) -> set[str]:
    """The labels with which a mail ends, below something else. They may be a signature that no sign-off begins."""
    labels = set()
    for line in reversed(list(filter(None, lines))[1:]):
        if line not in request.letter.signature and (request.recognise(line) or not is_label(line, request)):
            break
        labels.add(line)
    return labels


def is_typed(call: CommandCall) -> bool:
    """Whether a command below a sign-off is his own. A footer's words begin with a capital, and name nobody."""
    if call.command.word == "stop" or call.command.rank is Rank.CLOSING:
        return False
    return call.line[0].islower() or (call.command.word in ("challenge", "roll") and "@" in call.line)
