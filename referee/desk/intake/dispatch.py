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


def attend(visit: Request, *, moving_from: str = "", quiet: bool = False) -> None:
    """With `quiet` he gets no refusal."""
    errand = visit.errand
    if seat := visit.seat:
        invitations.expire(seat.game)
        incidents.watch_rules(seat.game)
        invitations.take_seed(visit, seat)
    errand.save()
    warnings, commands = list(visit.notices), bool(visit.requests)
    try:
        with errand.tx.session.begin_nested():
            if moving_from:
                account.move(visit, moving_from)
            _carry_out(visit)
            errand.save()
    except (MailRefused, NotPlayed) as refusal:
        errand.start_over()
        visit.notices, visit.progress = warnings, False
        if isinstance(refusal, MailRefused) and not quiet:
            refuse(visit, refusal)
        elif isinstance(refusal, NotPlayed) and not quiet:
            _not_played(visit, refusal.outcome, commands)


def _carry_out(visit: Request) -> None:
    if visit.letter.fault:
        raise MailRefused("door.unreadable", fault=visit.letter.fault)
    _check_current(visit)
    _check_strays(visit)
    if word := end_of_talk(visit.letter.lines, lambda line: recognise(line, visit)):
        raise MailRefused("talk.runs_on", word=word)
    for line in visit.orders:
        if not read_choices.is_meant(line, visit) and (meant := near_miss(line, visit)):
            raise MailRefused("door.near_miss", line=line, meant=meant)
    asked = bool(visit.requests or visit.notices)
    while visit.requests:
        request = visit.requests.pop(0)
        if request.command.in_game and not visit.seat:
            raise MailRefused("door.no_game", line=request.line)
        request.command.action(visit, *request.words)
    play = flow.play if visit.seat and visit.seat.game.state.series else turns.play
    outcome = play(visit) or Outcome()
    for step in visit.later:
        step()
    if visit.notices or not visit.answered or ((visit.show_report or outcome.settings) and not visit.progress):
        _inform(visit, outcome, asked)


def _check_current(visit: Request) -> None:
    seat, answers = visit.seat, visit.mark.report if visit.mark else 0
    binding = any(request.command.binding for request in visit.requests)
    binding |= any(read_choices.is_order(line, visit) for line in visit.orders)
    if seat and binding and answers not in (0, seat.state.reports):
        raise MailRefused("door.old_report", show_report=True, old=answers, current=seat.state.reports)


def _check_strays(visit: Request) -> None:
    """An order where quoted text may be is neither played nor passed over in silence."""
    letter, seat = visit.letter, visit.seat
    for lines, surely_quoted in (letter.doubtful, False), (letter.unmarked_quote, True):
        suspects = [line for line in lines if _asks(line, visit) and not _CONTACT.match(line)]
        typed = quote_check.typed_among(lines, suspects, quote_check.recent(seat)) if seat and suspects else None
        if typed is None:
            typed = [] if surely_quoted else [line for line in suspects if not _is_overflow(line, visit)]
        if typed:
            raise MailRefused("door.stray", line=typed[0])


def _is_overflow(line: str, visit: Request) -> bool:
    """A scrap of his report that a client wrapped out of the quote, and that could not be an order or command."""
    whole = readable(line) or readable(f"A: {line}") or tidy(line) in KEYWORDS or is_setting(line)
    whole = whole or read_choices.is_meant(line, visit)
    if not visit.seat or whole or recognise(line, visit):
        return False
    return any(quote_check.squash(line) in copy for copy in quote_check.recent(visit.seat, reports_only=True))


def _asks(line: str, visit: Request) -> bool:
    request = recognise(line, visit)
    return request.command.word != "stop" if request else read_choices.is_order(line, visit)


def _inform(visit: Request, outcome: Outcome, asked: bool) -> None:
    seat = visit.seat
    if not (asked or outcome.settings or visit.answered):
        visit.notice("door.no_order", in_game=bool(seat), address=visit.errand.house.address)
    if seat and (seat.game.match or seat.game.campaign) and (visit.show_report or outcome.settings):
        outgoing.repeat(seat, "info", visit.notices, outcome, whole=visit.show_report)
        return
    if outcome.settings or outcome.ignored:
        visit.notice("door.noted", settings=outcome.settings, ignored=outcome.ignored)
    _answer(visit, "info")


def _answer(visit: Request, status: str) -> None:
    if seat := visit.seat:
        outgoing.tell(seat, [*visit.notices, outgoing.standing(seat)], status)
    else:
        visit.errand.write(visit.letter.sender, status, visit.notices)


def refuse(visit: Request, refusal: MailRefused) -> None:
    words = visit.errand.words
    visit.notices.insert(0, words("door.nothing_done", why=words(refusal.key, **refusal.context)))
    if refusal.show_report and (seat := visit.seat):
        outgoing.repeat(seat, "refused", visit.notices)
    else:
        _answer(visit, "refused")


def _not_played(visit: Request, outcome: Outcome, commands: bool) -> None:
    seat, status = visit.seated, "refused" if outcome.refusal else "info"
    if commands:
        visit.notice("game.commands_undone")
    if seat.game.match:
        outgoing.repeat(seat, status, visit.notices, outcome, whole=False)
    else:
        words = visit.errand.words
        text = words("game.refusal", refusal=outcome.refusal) if outcome.refusal else words("game.checked")
        visit.notices.insert(0, text)
        _answer(visit, status)
