"""Telling players of the rulings that have been corrected during their game."""

from referee.desk.games.stored_game import StoredGame
from referee.rules.corrections import corrected_between


def tell_corrections(game: StoredGame, version: int) -> None:
    """Put those up to this version of the rules into each player's next mail, unless he has been told."""
    if corrections := corrected_between(int(game.state.version), version):
        game.state.version = str(version)
        for seat in game.people:
            seat.state.news.append(game.context.words("game.new_rules", corrections=corrections))
