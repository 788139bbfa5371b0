"""A victory condition that must still be met after the last enemy has fallen."""

from dataclasses import dataclass

from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hooks import at
from referee.rules.model.state import Game
from referee.rules.variants.common.victory_goals import Objective


@dataclass(frozen=True)
class PlaysOn(Objective):
    """The enemy is not broken by losing every man. His turns are then left out, and its seat plays against time."""

    name = "plays on"

    @at(Stage.BEFORE_SET_UP)
    def keep_enemy_in_the_game(self, game: Game) -> None:
        for side in game.rivals(self.side(game).seat):
            side.grit += len(game.terms.armies[side.seat].men)

    @at(Stage.AFTER_END_CHECK)
    def skip_empty_turns(self, game: Game) -> None:
        side = game.sides[game.active]
        if not game.setting_up and side.seat != self.seat and not side.groups:
            side.passed = True  # so that the other must act or discard, and time goes on (4.6)
            game.phase, game.active = "open", game.next_seat()
