"""Holding a mail, its answer and what it adds to a game within `referee/limits.py`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import accumulate

from pydantic_core import to_json

from referee import limits
from referee.desk.games import ending
from referee.desk.games.stored_game import Seat
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store.games import PLAYING

WORD = re.compile(r"[^\W\d_]+|\d+|\S")


def trim(request: Request) -> None:
    """Leave nothing of an overlong mail but the reason for refusing it."""
    letter, most = request.letter, (limits.MAX_OWN_LINES, limits.MAX_OWN_TEXT, limits.MAX_OWN_WORDS)
    if any(sum(map(count, letter.lines)) > limit for count, limit in zip((bool, len, _words), most, strict=True)):
        fault = request.context.words("limits.too_long", lines=most[0], characters=most[1], words=most[2])
        letter = replace(letter, lines=(), doubtful=(), unmarked_quote=(), fault=fault)
    # Two empty lines in a row say no more than one.
    lines = tuple(line for at, line in enumerate(letter.lines) if line or letter.lines[at - 1])
    request.letter = replace(letter, lines=lines)


def _words(line: str) -> int:
    return len(WORD.findall(line))


def ends(quote: Sequence[str], is_report: bool = False) -> list[str]:
    """The different lines at the top and the foot of a quote or footer, where a player may have typed."""
    most = limits.MAX_SEARCHED_WORDS if is_report else limits.MAX_FOOTER_WORDS
    lines = [line[: limits.MAX_COMMAND] for line in dict.fromkeys(quote) if line]

    def within(lines: list[str], share: float) -> list[str]:
        lines = lines[: int(limits.MAX_SEARCHED_LINES * share)]
        sizes = accumulate(map(_words, lines))
        return [line for line, size in zip(lines, sizes, strict=True) if size <= most * share]

    top = within(lines, 0.75)
    return top + within(lines[len(top) :][::-1], 0.25)[::-1]


def refuse_too_many_commands(request: Request) -> bool:
    if len(request.calls) > limits.MAX_COMMANDS:
        raise MailRefused("limits.too_many_commands", most=limits.MAX_COMMANDS)
    return True


def check_answer(request: Request, *, only_command: bool) -> None:
    """Refuse a mail whose commands bring too much text. One command cannot ask for less, so its text is cut."""
    notices = request.reply.notices
    text = "\n\n".join(notices).encode(errors="replace")
    if len(text) <= limits.MAX_NOTICES:
        return
    if not only_command:
        raise MailRefused("limits.answer_too_long")
    notices[:] = [text[: limits.MAX_NOTICES].decode(errors="ignore").rpartition("\n")[0]]
    request.reply.notice("limits.answer_cut")


def end_full_game(request: Request) -> bool:
    """Void a game whose log is full, while a verifier can still read it."""
    game = request.seat.game if request.seat else None
    if game and game.row.phase == PLAYING and not game.state.in_doubt and game.log_size > limits.MAX_LOG:
        why = request.context.words("limits.log_full")
        game.note("ruling", outcome="void", winners=[], why=why)
        ending.stop(game, [], why)
    return True


@contextmanager
def counting_what_is_added(request: Request) -> Iterator[None]:
    """Charge the sender with what the block adds to his game. Past his share, he can still play it to its end."""
    if not (seat := request.seat):
        yield
        return
    game, spent = seat.game, seat.state.added > limits.MAX_ADDED
    if spent and sum(map(len, request.letter.lines)) > limits.MAX_SHORT_MAIL:
        raise MailRefused("limits.share_used", characters=limits.MAX_SHORT_MAIL)
    size, stood = _size(seat), (game.row.phase, game.row.waiting, game.played, game.busy)
    yield
    added = _size(seat) - size
    # Nothing has happened on the table, so this refusal takes back no card.
    if spent and added > 0 and stood == (game.row.phase, game.row.waiting, game.played, game.busy):
        raise MailRefused("limits.share_used", characters=limits.MAX_SHORT_MAIL)
    seat.state.added += max(added, 0)


def _size(seat: Seat) -> int:
    """The log, and the stored play, where a mail waits until it is logged."""
    return seat.game.log_size + len(to_json([seat.game.state.match, seat.state.early_script]))
