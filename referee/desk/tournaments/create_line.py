"""Reading what follows the name in `tournament create`, however a client broke so long a line."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from referee import limits
from referee.desk.context import Context
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.tournament.format_words import BadFormat, read_words
from referee.tournament.formats import LONGEST_TERMS, TournamentFormat

CREATE = "tournament create NAME: FORMAT, GAME"
MOST_WRAPPED = 8  # lines below it
_UNFINISHED = re.compile(r"(?i)(?:[,;:]|\b(?:vs|then|with|scenario))$")


def read_rules(context: Context, words: str, house: Sequence[str] = ()) -> TournamentFormat:
    """Raises MailRefused. `house` has lines of house rules, for every game."""
    formats = {id_: each for id_, (each, _) in context.services.game_type.tournament_formats(context).items()}
    try:
        rules = read_words(words, formats, context.services.notation.TERMS_BEGIN)
    except BadFormat as bad:
        raise MailRefused("tournaments.bad_format", why=str(bad)) from None
    lists = {key: tuple(" ".join([each, *house]) for each in getattr(rules, key)) for key in ("games", "cut_games")}
    if any(len(each) > LONGEST_TERMS for games in lists.values() for each in games):
        raise MailRefused("tournaments.bad_format", why="its house rules are too long")
    rules = rules.model_copy(update=lists)
    check_games(context, rules)
    return rules


def check_games(context: Context, rules: TournamentFormat) -> None:
    for words in dict.fromkeys(words for _, words in rules.all_games()):
        offer = context.services.game_type.read_tournament_offer(context, words, 0)
        if rules.squads and offer.sides:
            raise MailRefused("tournaments.bad_format", why="a squad swap needs a game whose forces are bought")


def mend(lines: Sequence[str], request: Request) -> list[str]:
    """Join each such command to as many of the lines below as make sense with it."""

    def continues(line: str) -> bool:
        call = request.recognise(line)
        return bool(line) and (not call or call.command.word in ("clock", "scenario"))

    mended = list(lines)
    starts = [at for at, line in enumerate(lines) if _words(line, request) is not None][: limits.MAX_ORGANISED]
    for at in reversed(starts):
        below = list(takewhile(continues, mended[at + 1 : at + 1 + MOST_WRAPPED]))
        end = at + 1 + _belonging(mended[at], below, request)
        mended[at:end] = [" ".join(mended[at:end])]
    return mended


def _words(line: str, request: Request) -> str | None:
    call = request.recognise(line)
    return call.words[1] if call and call.command.example == CREATE else None


def _belonging(line: str, below: Sequence[str], request: Request) -> int:
    for count in range(len(below), 0, -1):
        with suppress(MailRefused):
            read_rules(request.context, _words(" ".join([line, *below[:count]]), request) or "")
            return count
    # A slip in the rest of an unfinished line is refused, and not passed over as chatter.
    return int(bool(below and _UNFINISHED.search(line)))
