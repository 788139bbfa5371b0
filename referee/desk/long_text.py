"""Commands whose text goes on below their line. It is joined to them before any of it can be taken for a command."""

from contextlib import suppress
from functools import cache

from referee.desk.intake.commands import Command
from referee.desk.intake.reply_tokens import named_tokens
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.limits import UnreadableMail
from referee.mail.message import Letter
from referee.mail.parse import mime
from referee.mail.parse.body import as_written, opened
from referee.mail.parse.characters import one_line
from referee.mail.quoting.clean_line import tidy


def joined(request: Request) -> tuple[str, ...]:
    """The mail's lines, with each such command and its text as one."""
    lines: list[str] = []
    open_: Command | None = None
    list_items = cache(lambda: _list_items(request.letter))  # it parses the whole mail again
    for line in request.letter.lines:
        call = request.recognise(line) if line else None
        if (
            open_
            and open_.to_the_end
            and not (call and call.command.word == open_.word and call.command.example != "host")
        ):
            lines[-2] += f"\n{list_items().get(line, line)}"
        elif open_ and open_.paragraph and line and not call and line not in request.letter.signature:
            lines[-2] += f" {line}"
        else:
            open_ = call.command if call and (call.command.paragraph or call.command.to_the_end) else None
            lines += [line, ""] if open_ else [line]
    return tuple(line.strip() for line in lines)


def checked(text: str, longest: int) -> str:
    """Return such a text, which others will read. Raises MailRefused if it is too long or holds a reply token."""
    if len(text) > longest:
        raise MailRefused("host.too_long", longest=longest)
    if named_tokens(text):
        raise MailRefused("host.holds_mark")
    return text


def _list_items(letter: Letter) -> dict[str, str]:
    """The lines from which reading has taken a bullet or a number, each with the line as it was written."""
    written = []
    with suppress(UnreadableMail):
        written = [
            one_line(line) for text in as_written(opened(mime.parse(letter.raw)))[:1] for line in text.splitlines()
        ]
    return {tidy(line): line for line in written if tidy(line) and line.endswith(tidy(line))}
