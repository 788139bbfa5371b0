"""Doing all that a mail asks, or nothing.

The desk's commands run first and the table's orders last, inside a savepoint. A refusal rolls all of it back,
outgoing mail included. Only his seed, which was logged before, stands.
"""

import re

from referee.desk.campaigns import flow, read_choices
from referee.desk.games import invitations, outgoing, turns
from referee.desk.intake import quote_check
from referee.desk.intake.commands import near_miss, recognise
from referee.desk.people import account
from referee.desk.recovery import incidents
from referee.desk.request import MailRefused, NotPlayed, Request
from referee.orders import readable
from referee.orders.words import tidy
from referee.play import end_of_talk
from referee.play.outcome import Outcome
from referee.play.parsing.chatter import KEYWORDS
from referee.play.standing_orders.parse import is_setting

_CONTACT = re.compile(r"\w ?: .*(?:@|\d{3}|www\.|://)|name\b", re.IGNORECASE)  # lines of a signature


def attend(request: Request, *, moving_from: str = "", quiet: bool = False) -> None:
    """With `quiet` he gets no refusal."""
    context = request.context
    if seat := request.seat:
        invitations.expire(seat.game)
        incidents.pause_if_stuck(seat.game)
        invitations.take_seed(request, seat)
    context.save()
    warnings, commands = list(request.notices), bool(request.calls)
    try:
        with context.tx.session.begin_nested():
            if moving_from:
                account.move(request, moving_from)
            _carry_out(request)
            context.save()
    except (MailRefused, NotPlayed) as refusal:
        context.clear_cache()
        request.notices, request.progress = warnings, False
        if isinstance(refusal, MailRefused) and not quiet:
            refuse(request, refusal)
        elif isinstance(refusal, NotPlayed) and not quiet:
            _not_played(request, refusal.outcome, commands)


def _carry_out(request: Request) -> None:
    if request.letter.fault:
        raise MailRefused("intake.unreadable", fault=request.letter.fault)
    _check_current(request)
    _check_strays(request)
    if word := end_of_talk(request.letter.lines, lambda line: recognise(line, request)):
        raise MailRefused("chat.runs_on", word=word)
    for line in request.orders:
        if not read_choices.is_meant(line, request) and (meant := near_miss(line, request)):
            raise MailRefused("intake.near_miss", line=line, meant=meant)
    asked = bool(request.calls or request.notices)
    while request.calls:
        call = request.calls.pop(0)
        if call.command.in_game and not request.seat:
            raise MailRefused("intake.no_game", line=call.line)
        call.command.action(request, *call.words)
    play = flow.play if request.seat and request.seat.game.state.series else turns.play
    outcome = play(request) or Outcome()
    for step in request.later:
        step()
    if request.notices or not request.answered or ((request.show_report or outcome.settings) and not request.progress):
        _inform(request, outcome, asked)


def _check_current(request: Request) -> None:
    seat, answers = request.seat, request.token.report if request.token else 0
    binding = any(call.command.binding for call in request.calls)
    binding |= any(read_choices.is_order(line, request) for line in request.orders)
    if seat and binding and answers not in (0, seat.state.reports):
        raise MailRefused("intake.old_report", show_report=True, old=answers, current=seat.state.reports)


def _check_strays(request: Request) -> None:
    """An order where quoted text may be is neither played nor passed over in silence."""
    letter, seat = request.letter, request.seat
    for lines, surely_quoted in (letter.doubtful, False), (letter.unmarked_quote, True):
        suspects = [line for line in lines if _asks(line, request) and not _CONTACT.match(line)]
        typed = quote_check.typed_among(lines, suspects, quote_check.recent(seat)) if seat and suspects else None
        if typed is None:
            typed = [] if surely_quoted else [line for line in suspects if not _is_overflow(line, request)]
        if typed:
            raise MailRefused("intake.stray", line=typed[0])


def _is_overflow(line: str, request: Request) -> bool:
    """A scrap of his report that a client wrapped out of the quote, and that could not be an order or command."""
    whole = readable(line) or readable(f"A: {line}") or tidy(line) in KEYWORDS or is_setting(line)
    whole = whole or read_choices.is_meant(line, request)
    if not request.seat or whole or recognise(line, request):
        return False
    return any(quote_check.squash(line) in copy for copy in quote_check.recent(request.seat, reports_only=True))


def _asks(line: str, request: Request) -> bool:
    call = recognise(line, request)
    return call.command.word != "stop" if call else read_choices.is_order(line, request)


def _inform(request: Request, outcome: Outcome, asked: bool) -> None:
    seat = request.seat
    if not (asked or outcome.settings or request.answered):
        request.notice("intake.no_order", in_game=bool(seat), address=request.context.config.address)
    if seat and (seat.game.match or seat.game.campaign) and (request.show_report or outcome.settings):
        outgoing.repeat(seat, "info", request.notices, outcome, whole=request.show_report)
        return
    if outcome.settings or outcome.ignored:
        request.notice("intake.noted", settings=outcome.settings, ignored=outcome.ignored)
    _answer(request, "info")


def _answer(request: Request, status: str) -> None:
    if seat := request.seat:
        outgoing.tell(seat, [*request.notices, outgoing.standing(seat)], status)
    else:
        request.context.write(request.letter.sender, status, request.notices)


def refuse(request: Request, refusal: MailRefused) -> None:
    words = request.context.words
    request.notices.insert(0, words("intake.nothing_done", why=words(refusal.key, **refusal.values)))
    if refusal.show_report and (seat := request.seat):
        outgoing.repeat(seat, "refused", request.notices)
    else:
        _answer(request, "refused")


def _not_played(request: Request, outcome: Outcome, commands: bool) -> None:
    seat, status = request.seated, "refused" if outcome.refusal else "info"
    if commands:
        request.notice("game.commands_undone")
    if seat.game.match:
        outgoing.repeat(seat, status, request.notices, outcome, whole=False)
    else:
        words = request.context.words
        text = words("game.refusal", refusal=outcome.refusal) if outcome.refusal else words("game.checked")
        request.notices.insert(0, text)
        _answer(request, status)
