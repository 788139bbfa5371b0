"""The sequence of play (4). A step runs from one point at which the game can be stored to the next."""

from referee.rules.dyo.forms import design
from referee.rules.model.hooks import Special, run
from referee.rules.model.questions import Procedure, Question
from referee.rules.model.state import Game
from referee.rules.movement.terrain_cards import Respond, offered
from referee.rules.sequence import setup
from referee.rules.sequence.cleanup import clean_up
from referee.rules.sequence.turn import begin_actions, open_turn, turn_orders


def step(game: Game) -> Procedure:
    procedure = _step(game)
    for wrap in game.specials.overriding(Special.wrap_step):
        procedure = wrap(game, procedure)
    return procedure


def _step(game: Game) -> Procedure:
    side = game.sides[game.active]
    match game.phase:
        case "design":
            yield from design(game)
        case "deploy":
            yield from setup.deploy(game)
        case "place":
            yield from setup.place(game)
        case "open":
            open_turn(game, side)
            return
        case "respond" if waiting := offered(side):
            facts = {"groups": [group.letter for group in waiting]}
            order = yield Question("terrain", "7.3", side, (Respond,), facts)
            yield from order.play(game, side)
        case "respond":
            yield from begin_actions(game, side)
        case "act":
            order = yield Question("turn", "4.2", side, turn_orders(game, side))
            yield from run(order.play(game, side))
    yield from clean_up(game)
