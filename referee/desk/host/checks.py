"""The check that keeps the host's commands to the host and his deputies. `intake/checks.py` gives its place."""

from referee.desk.host import officers
from referee.desk.intake.confirmations import hold_request
from referee.desk.reply import MailRefused
from referee.desk.request import Request


def hold_officers_command(request: Request) -> bool:
    """Anyone else is refused. An officer is asked to confirm, unless he answers a mail that went to him alone."""
    if not (official := [call for call in request.calls if call.command.official]):
        return True
    if not officers.is_officer(request.context, request.letter.sender):
        raise MailRefused("host.not_an_officer", line=official[0].line, host=bool(request.context.config.host))
    if request.seat and (
        any(call.command.in_game for call in request.calls) or any(map(request.is_order, request.orders))
    ):
        raise MailRefused("host.in_a_game", line=official[0].line)
    if not officers.is_confirmed(request):
        hold_request(request)
        return False
    return True
