"""The names of games. Case, accents and punctuation make no difference, and the first spelling stays."""

from referee.club.names import name_key
from referee.desk.context import Context
from referee.desk.people.names import LONGEST_NAME, as_name
from referee.desk.reply import MailRefused
from referee.store import club
from referee.store.community import other_games


def known(context: Context) -> dict[str, str]:
    """Each title in use, by its key."""
    session = context.tx.session
    return {row.game: row.title for rows in (other_games.wanted(session), other_games.ratings(session)) for row in rows}


def read(context: Context, text: str) -> tuple[str, str]:
    """A game's key and title. It takes the lock on the club's tables."""
    title = as_name(text.strip(" \"'"))
    if len(text) > LONGEST_NAME or "@" in title or not any(map(str.isalnum, title)):
        raise MailRefused("other_games.bad_title", longest=LONGEST_NAME)
    context.tx.lock(club.LANE)
    other_games.sweep(context.tx.session, context.now)
    return name_key(title), known(context).get(name_key(title), title)
