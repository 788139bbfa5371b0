"""The most that is read of one mail. Each limit is far above what a player sends."""

MAX_BYTES = 40_000_000  # a provider's 25 MB of photos, once encoded
MAX_HEADER_BYTES = 200_000  # of the mail and its parts together
MAX_FIELD = 2_000  # characters decoded of a subject, a name or a Content- field
MAX_RAW_LINES = 700_000  # photos included
MAX_DEPTH = 12  # parts within parts
MAX_PARTS = 200
MAX_TEXT = 500_000  # characters of plain text, quotes included
MAX_MARKUP = 2_000_000  # bytes of text and HTML in one version of a mail, pictures aside
MAX_TAGS = 30_000  # opening and closing
MAX_NESTING = 500  # HTML blocks within blocks
MAX_LINES = 10_000  # quotes included
MAX_LINE = 10_000  # characters in a line of the sender's own


class UnreadableMail(Exception):
    """A mail whose text cannot be read. The message tells its sender why, and what to do."""


def check(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise UnreadableMail(
            f"Your mail has more than {limit:,} {what}. Send your orders again in a short reply, without attachments."
        )
