"""Running the commands that play nothing. They come before the orders, so that their answers outlive a refusal."""

from referee.desk.intake import sizes
from referee.desk.intake.commands import CommandCall
from referee.desk.reply import MailRefused
from referee.desk.request import Request


def answer_look_ups(request: Request) -> bool:
    warnings, done = list(request.reply.notices), set()
    try:
        for call in (call for call in request.calls if call.command.look_up):
            if not (call.command.in_game and (call.command.name, call.words) in done):  # `hint` thinks only once
                _answer(request, call)
                sizes.check_answer(request, only_command=len(request.calls) == 1)
            done.add((call.command.name, call.words))
    except MailRefused:
        request.reply.notices = warnings
        raise
    return True


def _answer(request: Request, call: CommandCall) -> None:
    """One that cannot be answered refuses the mail only if the mail holds nothing else."""
    try:
        if call.command.in_game and not request.seat:
            raise MailRefused("intake.no_game", line=call.line)
        call.command.action(request, *call.words)
    except MailRefused as refusal:
        if len(request.calls) == 1 and all(map(request.may_be_signature, request.orders)):
            raise
        request.reply.notice(refusal.key, **refusal.values)
