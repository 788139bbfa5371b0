"""Finding the spreadsheet, or the tournament format, that is attached to a mail."""

from referee.limits import UnreadableMail
from referee.mail.parse import mime
from referee.mail.parse.body import opened
from referee.mail.parse.headers import words

_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".toml")


def attached_sheets(raw: bytes) -> list[bytes]:
    """The content of each, known by its name or type. Pictures in a signature are passed over."""
    try:
        parts = opened(mime.parse(raw)).leaves()
    except UnreadableMail:
        return []
    return [
        part.content
        for part in parts
        if words(part.get_filename() or "").lower().endswith(_ENDINGS)
        or part.get_content_type().endswith(("/csv", "spreadsheetml.sheet"))
    ]
