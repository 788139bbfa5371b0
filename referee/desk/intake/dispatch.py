"""Doing all that a mail asks, or nothing.

The desk's commands run first and the game's orders last. A refusal undoes all of it, outgoing mail included.
"""

from dataclasses import dataclass, field

from referee.desk.courtesies import without_courtesies
from referee.desk.games import jobs
from referee.desk.intake import answer, old_replies, sizes
from referee.desk.people import account
from referee.desk.reply import MailRefused, NotPlayed, OrdersOutcome
from referee.desk.request import Request


@dataclass(frozen=True)
class NoOrders:
    """The outcome of lines that no game has read."""

    ignored: list[str]
    settings: list[str] = field(default_factory=list)
    refusal: None = None


def carry_out(request: Request) -> None:
    reply, warnings = request.reply, list(request.reply.notices)
    _resume_talk(request)
    undone = [call for call in request.calls if not call.command.look_up]
    try:
        with request.context.all_or_nothing(), sizes.counting_what_is_added(request):
            _run(request)
    except MailRefused:
        reply.notices, reply.progress = warnings, False
        raise
    except NotPlayed as refusal:
        reply.notices, reply.progress = warnings, False
        answer.not_played(request, refusal.outcome, undone)


def _resume_talk(request: Request) -> None:
    """The talk of a mail that was asked about goes with the answer, unless that has talk of its own."""
    seat = request.seat
    if not seat or not seat.state.query or any(call.command.word == "say" for call in request.calls):
        return
    if seat.state.unsaid and any(map(request.context.services.notation.agrees, request.orders)):
        request.calls += filter(None, map(request.recognise, seat.state.unsaid))


def _run(request: Request) -> None:
    if request.moving_from:
        account.move(request, request.moving_from)
    asked = bool(request.calls or request.reply.notices)
    sends_file = any(call.command.name == "audit" for call in request.calls)
    listed = bool(request.calls and not request.seat)
    # Said first, since a command may send his answer itself.
    if request.unsent:
        request.reply.notice("chat.not_sent", lines=request.unsent)
    if listed and (ignored := without_courtesies(_ignored(request), request.person.shown)):
        request.reply.notice("intake.noted", settings=[], ignored=ignored)
    only_command = len(request.calls) == 1
    request.calls = [call for call in request.calls if not call.command.look_up]  # those are answered already
    while request.calls:
        _run_next_command(request)
        sizes.check_answer(request, only_command=only_command)
    outcome = _play_orders(request)
    if sends_file and outcome.ignored and not request.reply.answered:
        request.reply.notice("intake.noted", settings=[], ignored=outcome.ignored)
    old_replies.note_played(request)
    for step in request.later:
        step()
    answer.inform(request, NoOrders([]) if listed else outcome, asked)


def _ignored(request: Request) -> list[str]:
    """The lines that no game will read, but for his signature and those that he is told of already."""
    return [line for line in request.orders if not request.may_be_signature(line) and line not in request.unsent]


def _run_next_command(request: Request) -> None:
    call, seat = request.calls.pop(0), request.seat
    if call.command.in_game and not seat:
        raise MailRefused("intake.no_game", line=call.line)
    call.command.action(request, *call.words)
    # One of three players has left, and the rest of this mail must meet the game as the automatic player leaves it.
    if seat and seat.game.busy and (request.calls or any(map(request.is_order, request.orders))):
        jobs.finish_now(seat.game)


def _play_orders(request: Request) -> OrdersOutcome:
    """Nothing may refuse the mail after this: that would take back cards that have been drawn."""
    seat = request.seat
    if seat and not seat.game.busy:
        return seat.game.play.take_orders(seat.number, request.orders, request.reply)
    if order := next(filter(request.is_order, _ignored(request)), ""):
        raise MailRefused("intake.no_game", line=order)
    return NoOrders(request.orders)
