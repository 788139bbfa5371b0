"""A second sniper, bought in design-your-own."""

from dataclasses import dataclass

from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hooks import Special, at
from referee.rules.model.state import Game


@dataclass(frozen=True)
class DoubleSniper(Special):
    name = "double sniper"
    holds = "either"
    about = "keeps its Sniper cards until two Sniper checks have succeeded."
    set_up_words = ""

    @at(Stage.BEFORE_SET_UP)
    def add_sniper(self, game: Game) -> None:
        for side in game.sides:
            if self.binds(side.seat):
                side.snipers = 2  # 14.41
