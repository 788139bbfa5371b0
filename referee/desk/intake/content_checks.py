"""Checks on a mail's text, against its game as it now stands. `checks.py` gives their order."""

import re

from referee.desk.games import invitations, jobs
from referee.desk.intake import quote_check
from referee.desk.reply import MailRefused
from referee.desk.request import Request

_CONTACT = re.compile(r"\w ?: .*(?:@|\d{3}|www\.|://)|name\b", re.IGNORECASE)  # lines of a signature


def update_game(request: Request) -> bool:
    """Do what was due in his game before this mail, and log his seed, which no refusal may take back."""
    if seat := request.seat:
        jobs.finish_now(seat.game)
        invitations.expire(seat.game)
        invitations.take_seed(request, seat)
    return True


def refuse_unreadable(request: Request) -> bool:
    if request.letter.fault:
        raise MailRefused("intake.unreadable", fault=request.letter.fault)
    return True


def refuse_reply_to_old_report(request: Request) -> bool:
    seat, answers = request.seat, request.token.report if request.token else 0
    if not seat or answers in (0, seat.state.reports):
        return True
    if any(call.command.binding for call in request.calls) or any(map(request.is_order, request.orders)):
        raise MailRefused("intake.old_report", show_report=True, old=answers, current=seat.state.reports)
    return True


def refuse_order_in_quote(request: Request) -> bool:
    """An order where quoted text may be is neither played nor passed over in silence."""
    letter, seat = request.letter, request.seat
    for lines, surely_quoted in (letter.doubtful, False), (letter.unmarked_quote, True):
        suspects = [line for line in lines if _asks(line, request) and not _CONTACT.match(line)]
        typed = quote_check.typed_among(lines, suspects, quote_check.recent(seat)) if seat and suspects else None
        if typed is None:
            typed = [] if surely_quoted else [line for line in suspects if not _is_overflow(line, request)]
        if typed:
            raise MailRefused("intake.stray", line=typed[0])
    return True


def refuse_end_of_sentence(request: Request) -> bool:
    """A word such as `resign` on a line of its own may be only the end of a sentence that a client wrapped."""
    if word := request.context.services.notation.end_of_talk(request.letter.lines, request.recognise):
        raise MailRefused("chat.runs_on", word=word)
    return True


def refuse_near_miss(request: Request) -> bool:
    for line in request.orders:
        if not request.is_choice(line) and (meant := request.near_miss(line)):
            raise MailRefused("intake.near_miss", line=line, meant=meant)
    return True


def _asks(line: str, request: Request) -> bool:
    call = request.recognise(line)
    return call.command.word != "stop" if call else request.is_order(line)


def _is_overflow(line: str, request: Request) -> bool:
    """Whether it is a piece of his report that a client wrapped out of the quote, and no whole order or command."""
    whole = request.context.services.notation.is_complete(line) or request.is_choice(line)
    if not request.seat or whole or request.recognise(line):
        return False
    return any(quote_check.squash(line) in copy for copy in quote_check.recent(request.seat, reports_only=True))
