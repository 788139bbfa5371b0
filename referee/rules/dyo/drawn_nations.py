"""Nations and the order of play by draw, as in Andrew Maly's Demo Derby."""

from referee.rules.cardplay import deck
from referee.rules.dyo.events import CutEvent, NationDrawnEvent
from referee.rules.dyo.orders import Ready
from referee.rules.dyo.steps import ask, filled, position, tell_sides
from referee.rules.model.questions import Asking
from referee.rules.model.state import Game
from referee.rules.model.terms import Terms, agree
from referee.rules.sequence.setup import FirstTurn

RULE = "Demo Derby"


def by_cutting(game: Game) -> Asking[Terms]:
    """The highest card number plays first. In that order, each draws a position among the nations that are left."""
    yield from ask(game, 0, "nations", RULE, Ready)
    terms, seats = game.terms, range(len(game.sides))
    cuts = [deck.turn_up(game).number for _ in seats]
    order = game.notes.of(FirstTurn).order = tuple(sorted(seats, key=lambda seat: -cuts[seat]))
    game.record(CutEvent(RULE, cards=cuts, order=order))
    left, nations = sorted(terms.scenario.nations), dict[int, str]()
    for seat in order:
        card, number = position(game, len(left)) if left[1:] else (None, 1)
        game.record(NationDrawnEvent(RULE, seat=seat, drawn=card, among=list(left), position=number))
        nations[seat] = left.pop(number - 1)
    drawn = agree(terms.scenario, tuple(nations[seat] for seat in seats), (), terms.conditions, game.data)
    tell_sides(game, drawn, RULE)
    return filled(terms, drawn)
