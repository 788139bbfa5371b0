"""The answer to a mail that no new report has answered: information, or a refusal."""

from collections.abc import Sequence

from referee.desk import mailer
from referee.desk.complaints import concern
from referee.desk.courtesies import without_courtesies
from referee.desk.games import outgoing
from referee.desk.intake.commands import CommandCall
from referee.desk.reply import MailRefused, OrdersOutcome
from referee.desk.request import Request


def inform(request: Request, outcome: OrdersOutcome, asked: bool) -> None:
    """Send whatever the sender has not been told. `asked` says whether his mail had commands."""
    reply = request.reply
    wants_report = bool(reply.show_report or outcome.settings)
    if reply.answered and not reply.notices and (reply.progress or not wants_report):
        return
    seat = request.seat
    if not (asked or outcome.settings or reply.answered):
        reply.notice("intake.no_order", in_game=bool(seat), address=request.context.config.address)
    if seat and wants_report and seat.game.play.has_report:
        outgoing.repeat(seat, "info", reply.notices, outcome, whole=reply.show_report)
        return
    ignored = without_courtesies(outcome.ignored, request.person.shown)
    if outcome.settings or ignored:
        reply.notice("intake.noted", settings=outcome.settings, ignored=ignored)
    if seat and (kind := concern(ignored)):
        reply.notice(f"intake.{kind}")
    _send(request, "info")


def refuse(request: Request, refusal: MailRefused) -> None:
    if request.quiet:
        return
    words, notices = request.context.words, request.reply.notices
    notices.insert(0, words("intake.nothing_done", why=words(refusal.key, **refusal.values)))
    if refusal.show_report and (seat := request.seat):
        outgoing.repeat(seat, "refused", notices)
    else:
        _send(request, "refused")


def not_played(request: Request, outcome: OrdersOutcome, undone: Sequence[CommandCall]) -> None:
    if request.quiet:
        return
    seat, reply, status = request.seated, request.reply, "refused" if outcome.refusal else "info"
    earlier = seat.state.unsaid if seat.state.query else []
    seat.game.play.note_refusal(seat.number, outcome)
    waits = bool(outcome.refusal and seat.state.query) and all(call.command.word == "say" for call in undone)
    seat.state.unsaid = [call.line for call in undone if waits] or earlier
    if undone:
        reply.notice("game.talk_waits" if waits else "game.commands_undone")
    if seat.game.play.has_report:
        outgoing.repeat(seat, status, reply.notices, outcome, whole=False)
    else:
        words = request.context.words
        text = words("game.refusal", outcome=outcome) if outcome.refusal else words("game.checked", outcome=outcome)
        reply.notices.insert(0, text)
        _send(request, status)


def _send(request: Request, status: str) -> None:
    if seat := request.seat:
        outgoing.tell(seat, [*request.reply.notices, outgoing.standing(seat)], status)
    else:
        mailer.write(request.context, request.letter.sender, status, request.reply.notices)
