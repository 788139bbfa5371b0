"""Formats that the host sends by mail. They are kept in the database, since he may have no shell."""

import json

from referee.desk.context import Context
from referee.desk.host import officers
from referee.desk.intake.commands import Rank, command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.store import club, key_values

MOST_FORMATS = 30
_KEPT = "tournament formats"


def texts(context: Context) -> dict[str, str]:
    """Each one's file, by its id."""
    return dict(json.loads(key_values.get(context.tx.session, _KEPT) or "{}"))


@command("host format", r"host:? (?:add )?format", Rank.FIRST, None, "", official=True, everyday=True, with_file=True)
def add(request: Request) -> None:
    """A file with the id of an earlier one replaces it."""
    context = request.context
    if not request.file:
        raise MailRefused("tournaments.no_format_file")
    rules, text = context.services.game_type.read_tournament_format(context, request.file)
    context.tx.lock(club.LANE)
    kept = texts(context) | {rules.id: text}
    if len(kept) > MOST_FORMATS:
        raise MailRefused("tournaments.too_many_formats", most=MOST_FORMATS)
    key_values.put(context.tx.session, _KEPT, json.dumps(kept))
    officers.log_act(context, "format", rules.id)
    request.reply.notice("tournaments.described", rules=rules)
    request.reply.notice("tournaments.format_kept", name=rules.id)


@command(
    "host format remove ID",
    r"host:? (?:format remove|remove format) (\S+)",
    Rank.USUAL,
    None,
    "",
    official=True,
    everyday=True,
)
def remove(request: Request, id_: str) -> None:
    context, name = request.context, id_.lower()
    context.tx.lock(club.LANE)
    kept = texts(context)
    if not kept.pop(name, None):
        raise MailRefused("tournaments.format_not_mailed", name=id_, names=list(kept))
    key_values.put(context.tx.session, _KEPT, json.dumps(kept))
    officers.log_act(context, "remove format", name)
    request.reply.notice("tournaments.format_removed", name=name)
