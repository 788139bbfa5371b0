"""How the order of Expand the Bridgehead is read and written."""

from collections.abc import Iterator

from referee.orders.grammar.forms import Forms
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.rules.model.questions import Order
from referee.rules.movement.moves import ADVANCE, RETREAT, SIDEWAYS
from referee.scenarios.bridgehead.rules import Scout

form = Forms()
_WAYS = {"forward": ADVANCE, "sideways": SIDEWAYS, "back": RETREAT}


@form("A: scout forward", f"scout ({'|'.join(_WAYS)})")
def _scout(names: Names, group: str, way: str) -> Iterator[Order]:
    yield Scout(group, _WAYS[way])


@form.writer
def _spell(order: Scout, writer: Writer) -> str:
    return f"scout {next(word for word, way in _WAYS.items() if way == order.way)}"


form.synonyms(Scout, "scout/recon/recce ... forward/ahead/advance/up/closer/fwd, advance ... scouts", way=ADVANCE)
form.synonyms(Scout, "scout/recon/recce ... sideways/lateral/laterally/sidestep", way=SIDEWAYS)
form.synonyms(Scout, "scout/recon/recce ... back/backward/retreat/withdraw, retreat/withdraw ... scouts", way=RETREAT)
