"""Checks on a mail's text, against its game as it now stands. `checks.py` gives their order."""

import re

from referee.desk.games import invitations, jobs
from referee.desk.intake import old_replies, quote_check, signatures, sizes
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store.games import OVER

_LONGEST_ORDER = 12  # words; a longer line in a footer is the lawyers'
_MOST_FOOTER_LINES = 20  # that the game is asked about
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
    """Such a mail's other commands are done, but its lines never reach the game, which reads more as orders."""
    seat = request.seat
    if not seat or not old_replies.is_old(request, seat):
        return True
    lines = [line for line in request.orders if not request.may_be_signature(line)]
    binding = any(call.command.binding for call in request.calls)
    if binding or any(map(request.is_order, lines)) or (lines and not request.calls and seat.game.row.phase != OVER):
        old = request.token.report if request.token else 0
        raise MailRefused("intake.old_report", show_report=True, old=old, current=seat.state.reports)
    if request.orders:
        request.reply.notice("intake.old_lines", lines=request.orders)
        request.orders = []
    return True


def refuse_order_in_quote(request: Request) -> bool:
    """An order where quoted text may be is neither played nor passed over in silence."""
    letter, seat = request.letter, request.seat
    for lines, surely_quoted in (letter.doubtful, False), (letter.unmarked_quote, True):
        suspects = [
            each for each in sizes.ends(lines, surely_quoted) if _asks(each, request) and not _CONTACT.match(each)
        ]
        typed = quote_check.typed_among(lines, suspects, quote_check.recent(seat)) if seat and suspects else None
        if typed is None:
            typed = [] if surely_quoted else [line for line in suspects if not _is_overflow(line, request)]
        typed = [line for line in typed if line not in letter.signature or _asks_in_footer(line, request)]
        if typed:
            raise MailRefused("intake.stray", line=typed[0])
    return True


def refuse_end_of_sentence(request: Request) -> bool:
    """A word such as `resign` on a line of its own may be only the end of a sentence that a client wrapped."""
    letter, notation = request.letter, request.context.services.notation
    if word := not letter.own_breaks and (notation.end_of_talk(letter.lines, request.recognise) or request.runs_on):
        raise MailRefused("chat.runs_on", word=word)
    return True


def refuse_near_miss(request: Request) -> bool:
    seat = request.seat
    for line in request.orders:
        meant = "" if request.is_choice(line) or request.may_be_signature(line) else request.near_miss(line)
        if meant and not (seat and seat.game.play.reads_as_orders(seat.number, [line])):
            raise MailRefused("intake.near_miss", line=line, meant=meant)
    return True


def list_what_is_left_out(request: Request) -> bool:
    """Tell him of commands that will not be run, and of an invitation that he has left open."""
    asks = request.calls or any(map(request.is_order, request.orders))
    footer = [
        call
        for line in sizes.ends(request.letter.doubtful)
        if line in request.letter.signature and (call := request.recognise(line))
    ]
    if unrun := [call.line for call in (*request.in_signature, *footer) if call.command.word != "stop" or not asks]:
        request.reply.notice("intake.in_signature", lines=unrun)
    if request.undone:
        request.reply.notice("intake.undone", lines=request.undone)
    if request.unanswered and not request.calls:
        request.reply.notice("invitations.unanswered")
    return True


def _asks_in_footer(line: str, request: Request) -> bool:
    """Whether a line below `--` or below the quote is so like an order that he must have typed it."""
    if call := request.recognise(line):
        return line[0].islower() or signatures.is_typed(call)
    return not signatures.is_label(line, request) and len(line.split()) <= _LONGEST_ORDER


def _asks(line: str, request: Request) -> bool:
    if call := request.recognise(line):
        return call.command.word != "stop"
    seat = request.seat
    in_footer = line in request.letter.signature and line in request.letter.doubtful[:_MOST_FOOTER_LINES]
    if seat and in_footer and _asks_in_footer(line, request) and seat.game.play.reads_as_orders(seat.number, [line]):
        return True
    return request.is_order(line)


def _is_overflow(line: str, request: Request) -> bool:
    """Whether it is a piece of his report that a client wrapped out of the quote, and no whole order or command."""
    whole = request.context.services.notation.is_complete(line) or request.is_choice(line)
    if not request.seat or whole or request.recognise(line):
        return False
    return any(quote_check.squash(line) in copy for copy in quote_check.recent(request.seat, reports_only=True))
