"""Finding a game by the id that a guest or an officer gives, and keeping the guests' rows in step with people."""

from referee.desk.context import Context
from referee.desk.games import jobs
from referee.desk.games.stored_game import StoredGame
from referee.desk.host import officers
from referee.desk.reply import MailRefused
from referee.store.community import guests

GAME_ID = r"(?:game )?([a-z0-9]{6})"


def find(context: Context, name: str) -> StoredGame:
    if not (game := StoredGame.find(context, name.lower())):
        official = not context.by_mail or officers.is_officer(context, context.sender)
        raise MailRefused("host.no_game", game=name, official=official, mail=context.by_mail)
    jobs.finish_now(game)
    return game


def whole_of(game: StoredGame) -> StoredGame:
    """The campaign of a battle, or else the game itself. Guests belong to the whole."""
    return StoredGame.find(game.context, game.whole_id) or game


def part_in_hand(whole: StoredGame) -> StoredGame | None:
    name = whole.context.services.game_type.part_in_hand(whole)
    return find(whole.context, name) if name else None


def forget(context: Context, address: str) -> None:
    guests.erase_person(context.tx.session, address)


def change_address(context: Context, old: str, new: str) -> None:
    guests.change_address(context.tx.session, old, new)
