"""A mail's way through the desk."""

from referee.desk import mailer
from referee.desk.context import Context
from referee.desk.intake import answer
from referee.desk.intake.authenticate import authenticate
from referee.desk.intake.checks import CHECKS
from referee.desk.intake.dispatch import carry_out
from referee.desk.intake.read import read
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.mail.message import Letter
from referee.mail.parse.read import read_letter


def receive(context: Context, letter: Letter) -> None:
    request = authenticate(context, letter)  # who wrote it?
    read(request)  # which lines are commands, and which are for the game?
    decide(request)  # check it, then do all that it asks or nothing
    context.save()  # store the games that changed
    mailer.send(context)  # put the answers in the outbox
    if request.held_mail:
        receive(context, read_letter(request.held_mail))


def decide(request: Request) -> None:
    try:
        for check in CHECKS:
            if not check(request):
                break
        else:
            carry_out(request)
    except MailRefused as refusal:
        answer.refuse(request, refusal)
    for step in request.at_end:
        step()
