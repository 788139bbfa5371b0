"""The streets of Berlin, in Daniel Holtrop's Short Campaign."""

from dataclasses import dataclass

from referee.rules.model.hooks import Special
from referee.rules.model.state import Game
from referee.rules.model.terrain_types import add_ground

RUBBLE = add_ground("rubble", "buildings", name="Rubble", cover=(-2, "Berlin 5"), printed=False)
LOW_RUBBLE = add_ground("low rubble", RUBBLE, name="Low Rubble", cover=(-1, "Berlin 5"))


@dataclass(frozen=True)
class Rubble(Special):
    name = "rubble"
    holds = "all"
    about = "Woods are Rubble and Brush is Low Rubble. Both count as Buildings, and keep their own cover."
    terrain = {"woods": RUBBLE, "brush": LOW_RUBBLE}


@dataclass(frozen=True)
class BoobyTraps(Special):
    name = "booby traps"
    about = "uses Minefield cards as Booby Traps (37.6), which stay in the deck after they have gone off."
    terrain = {"minefield": "booby trap"}

    def prepare(self, game: Game) -> None:
        side = self.side(game)
        side.cower = [kind for kind in side.cower if kind != "minefield"]

    def figure(self, game: Game, name: str, value: int) -> int:
        return 1 if name == "traps return" else value  # Berlin 7
