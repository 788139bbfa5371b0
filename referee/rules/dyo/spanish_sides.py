"""The Side Selection Table of Christopher Salander's "No Pasaron!": a draw gives each side its troops."""

from referee.rules.dyo.events import SpanishTroopsEvent
from referee.rules.dyo.orders import Ready
from referee.rules.dyo.steps import ask, filled, named_year, position
from referee.rules.model.questions import Asking
from referee.rules.model.state import Game
from referee.rules.model.terms import Terms, agree

RULE = "No Pasaron"
MILITIA, ARMY, BRIGADE, ITALIANS = "second line", "line", "international brigade", "italian"
# By year, for the position numbers 1 to 6.
TABLE = {
    "nationalist": {
        1936: (MILITIA, MILITIA, ARMY, ARMY, "elite", "moroccan"),
        1937: (ITALIANS, ARMY, ARMY, ARMY, "elite", "moroccan"),
        1938: (ITALIANS, ARMY, ARMY, ARMY, "elite", "moroccan"),
    },
    "republican": {
        1936: (MILITIA,) * 6,
        1937: (MILITIA, MILITIA, ARMY, ARMY, BRIGADE, BRIGADE),
        1938: (MILITIA, ARMY, ARMY, ARMY, BRIGADE, BRIGADE),
    },
}


def by_table(game: Game) -> Asking[Terms]:
    yield from ask(game, 0, "troops", RULE, Ready)
    terms, sides = game.terms, []
    year = min(named_year(terms), 1938)
    for seat, army in enumerate(terms.armies):
        card, number = position(game, 6)
        nation, troops = army.nation, TABLE[army.nation][year][number - 1]
        if troops == ITALIANS:
            able = terms.scenario.fields(seat, "nationalist-italian")
            nation, troops = "nationalist-italian" if able else nation, ARMY
        game.record(SpanishTroopsEvent(RULE, seat=seat, drawn=card, position=number, nation=nation, troops=troops))
        sides.append((nation, troops))
    nations, types = zip(*sides, strict=True)
    return filled(terms, agree(terms.scenario, nations, types, terms.conditions, game.data))
