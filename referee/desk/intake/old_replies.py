"""Knowing a mail that was written for an earlier turn."""

from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from referee.desk.games.stored_game import Seat
from referee.desk.intake.reply_tokens import named_tokens
from referee.desk.request import Request


def is_old(request: Request, seat: Seat) -> bool:
    """Each mail of ours carries the number of the last report for which a reply to it counts."""
    state, answered = seat.state, request.letter.replies_to
    if request.token and request.token.report:
        return request.token.report < state.reports
    if answered and named_tokens(answered[0]):  # release 0.1.0 numbered only new reports
        numbers = [token.report for each in answered for token in named_tokens(each) if token.game == seat.game.id]
        return answered[0] not in state.thread[-1:] and max(numbers, default=0) < state.reports
    written = written_at(request)  # only the subject's token has survived, so his own clock must tell
    return bool(written and state.last_written and written < state.last_written)


def note_played(request: Request) -> None:
    if (seat := request.seat) and request.reply.progress and (written := written_at(request)):
        seat.state.last_written = min(written, request.context.now)


def written_at(request: Request) -> datetime | None:
    with suppress(ValueError, OverflowError):
        written = parsedate_to_datetime(request.date)
        return written.astimezone(UTC) if written.tzinfo else written.replace(tzinfo=UTC)
    return None
