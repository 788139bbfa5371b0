"""The parts of a position that say what has happened already in this turn, or in the last."""

import re

from referee.judge.position import enemy
from referee.rules.model.state import Game, Group
from referee.rules.sequence.turn import open_turn

GROUP_TRAIT = re.compile(r"acted|fired at|fired last turn|observing .+")
BREEZE = "breeze this turn"


def set_turn_so_far(game: Game, traits: list[tuple[Group, str]], breeze: bool) -> None:
    """Open the turn, which would otherwise wipe these marks, and then set them."""
    for group in [group for group, trait in traits if trait == "fired last turn"]:
        game.turn = max(game.turn, len(game.sides))
        group.fired_on = game.sides[group.seat].last_turn = game.turn
    open_turn(game, game.sides[game.active])
    game.breeze = breeze
    for group, trait in traits:
        side = game.sides[group.seat]
        if trait == "acted":
            group.acted = True
            side.actions += 1
        elif trait == "fired at":
            group.shot_on = game.turn
        elif trait.startswith("observing "):
            group.observed = enemy(game, side, trait.removeprefix("observing ")).id
