"""A challenge that lapses can move a rung or reopen a seek. A restore must repeat that in its place among the mail."""

from referee.desk.context import Context
from referee.desk.games import invitations
from referee.desk.games.stored_game import StoredGame
from referee.desk.recovery import memos


def remember(game: StoredGame) -> None:
    memos.write(game.context, "lapse", game.id)


def lapse_again(context: Context, name: str) -> None:
    if game := StoredGame.find(context, name):
        invitations.expire(game)
