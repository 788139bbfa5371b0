"""The streets of Berlin, in Daniel Holtrop's Short Campaign."""

from dataclasses import dataclass

from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hooks import Special, at
from referee.rules.model.state import Game


@dataclass(frozen=True)
class Rubble(Special):
    name = "rubble"
    holds = "all"
    about = "Woods are Rubble and Brush is Low Rubble. Both count as Buildings, and keep their own cover."
    terrain = {"woods": "rubble", "brush": "low rubble"}


@dataclass(frozen=True)
class BoobyTraps(Special):
    name = "booby traps"
    sets = {Value.TRAPS_RETURN: 1}  # Berlin 7
    about = "uses Minefield cards as Booby Traps (37.6), which stay in the deck after they have gone off."
    terrain = {"minefield": "booby trap"}

    @at(Stage.BEFORE_SET_UP)
    def allow_minefields(self, game: Game) -> None:
        side = self.side(game)
        side.cower = [kind for kind in side.cower if kind != "minefield"]
