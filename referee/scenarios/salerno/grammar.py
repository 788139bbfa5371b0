"""How the order of Salerno is read and written."""

from collections.abc import Iterator

from referee.orders.grammar.forms import Forms
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.rules.model.questions import Order
from referee.scenarios.salerno.rules import SlipAway

form = Forms()


@form("A: slip away", "slips? (?:away|past)")
def _slip_away(names: Names, group: str) -> Iterator[Order]:
    yield SlipAway(group)


@form.writer
def _spell(order: SlipAway, writer: Writer) -> str:
    return "slip away"


form.synonyms(
    SlipAway,
    "slip/sneak/steal/creep away/past/by/off, slip/sneak/steal/creep ... away/past",
    if_legal="escape/exit, exit/leave table/board/map, get away/past, off table/board/map",
)
