"""A player's notes to himself. They are kept in his seat's sealed record, and never logged."""

from referee.desk.intake.commands import command
from referee.desk.reply import MailRefused
from referee.desk.request import Request

LONGEST = 1000  # characters, in all


@command(
    "note: TEXT",
    r"(?:private )?note(?: to (?:my)?self)?(?: ?[:,] ?| (?!that |how |the |to ))(.+)",
    in_game=True,
    free_text=True,
    everyday=True,
    look_up=True,
)
def note(request: Request, text: str) -> None:
    state = request.seated.state
    notes = list(dict.fromkeys([*state.private_notes, text]))
    if sum(map(len, notes)) > LONGEST:
        raise MailRefused("lookups.notes_full", text=text, longest=LONGEST)
    state.private_notes = notes
    if (kept := request.context.words("lookups.noted")) not in request.reply.notices:
        request.reply.notices.append(kept)


@command("notes", r"(?:show )?(?:my )?notes\??", in_game=True, everyday=True, look_up=True)
def notes(request: Request) -> None:
    request.reply.notice("lookups.notes", notes=request.seated.state.private_notes)


@command("clear notes", r"(?:clear|delete|erase) (?:my )?notes?", in_game=True, everyday=True, look_up=True)
def clear_notes(request: Request) -> None:
    request.seated.state.private_notes = []
    request.reply.notice("lookups.cleared")
