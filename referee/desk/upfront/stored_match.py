"""The Up Front match inside a stored game."""

from functools import cached_property

from referee.desk.games.stored_game import StoredGame
from referee.play import Match
from referee.rules.model.terms import Terms
from referee.stored import opening


class StoredMatch:
    def __init__(self, game: StoredGame) -> None:
        self.game = game
        with opening(f"Game {game.id}"):
            self.offered = Terms.model_validate(game.state.terms) if game.state.terms else None  # until it begins

    @cached_property
    def match(self) -> Match | None:
        """None before the game begins, and while it is stuck: in doubt, or with a failed job."""
        state = self.game.state
        if state.in_doubt or (state.job and state.job.failed):
            return None
        return Match.resume(state.match, self.game.shuffle) if state.match else None

    @property
    def terms(self) -> Terms | None:
        return self.match.table.game.terms if self.match else self.offered

    @property
    def designing(self) -> bool:
        """Whether its sides or forces are still to be settled."""
        return bool(self.terms and self.terms.design)


def stored_match(game: StoredGame) -> StoredMatch | None:
    """None for a campaign."""
    return game.play if isinstance(game.play, StoredMatch) else None


def match_of(game: StoredGame) -> Match | None:
    stored = stored_match(game)
    return stored.match if stored else None
