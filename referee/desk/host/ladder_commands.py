"""`host ladder ...`: the Keeper's duties by mail."""

import re

from referee import limits
from referee.desk import mailer
from referee.desk.club import ladder_admin
from referee.desk.club.standings import standings
from referee.desk.host import game_duties
from referee.desk.host.commands import GAME, WHY, host_command, reason, say
from referee.desk.intake.commands import Rank
from referee.desk.request import Request
from referee.mail.message import Attachment


@host_command("ladder show", r"ladder(?: show)?", Rank.CLOSING)
def show(request: Request) -> None:
    say(request, ladder_admin.summary(request.context))


@host_command("ladder export", rank=Rank.CLOSING)
def export(request: Request) -> None:
    context = request.context
    files = [
        Attachment(name, f"text/{name.rpartition('.')[2]}; charset=utf-8", content)
        for name, content in standings(context).items()
    ]
    request.reply.notice("host.exported")

    def send() -> None:
        mailer.write(context, context.sender, "info", request.reply.take(), files)

    request.later.append(send)


@host_command("ladder place NAME 3", r"ladder place (.+?)(?: on| at)?(?: rung)? (\d{1,5})")
def place(request: Request, who: str, rung: str) -> None:
    say(request, ladder_admin.place(request.context, who, int(rung)))


@host_command("ladder remove NAME", r"ladder remove (.+)")
def remove(request: Request, who: str) -> None:
    say(request, ladder_admin.remove(request.context, who))


@host_command("ladder active NAME", r"ladder ()active (.+)")
@host_command("ladder inactive NAME", r"ladder (in)active (.+)")
def set_active(request: Request, inactive: str, who: str) -> None:
    say(request, ladder_admin.set_active(request.context, who, not inactive))


@host_command(
    "ladder settle GAME winner NAME: WHY",
    rf"ladder settle {GAME} (?:void|winner ([^:]+?))(?:,? panel ([^:]+))?{WHY}",
    paragraph=True,
)
def settle(request: Request, name: str, winner: str, panel: str, why: str) -> None:
    game = game_duties.of_others(request.context, name)
    reason(f"{panel} {why}", limits.MAX_MOTION)
    panellists = [each.strip(" .") for each in re.split(r",| and ", panel) if each.strip(" .")]
    say(request, ladder_admin.settle(request.context, game.id, winner, panellists, why))


@host_command("ladder keeper NAME", r"ladder keeper:? (.+)")
def keeper(request: Request, who: str) -> None:
    say(request, ladder_admin.appoint(request.context, "" if who.lower() == "host" else who))


@host_command("ladder propose TEXT", r"ladder propose:? (.+)", paragraph=True)
def propose(request: Request, motion: str) -> None:
    say(request, ladder_admin.propose(request.context, reason(motion, limits.MAX_MOTION)))


@host_command("ladder count")
def count(request: Request) -> None:
    say(request, ladder_admin.count(request.context))
