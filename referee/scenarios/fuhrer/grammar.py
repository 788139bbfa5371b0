"""How the order of Find der Führer is read and written."""

from collections.abc import Iterator

from referee.orders.grammar.forms import Forms, Words
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.rules.model.questions import Order
from referee.scenarios.force_nine.grammar import searches
from referee.scenarios.fuhrer.rules import SearchBuildings

form = Forms()


@form("A: search the buildings", r"search( (?:the )?buildings?| for (?:der |the )?fue?hrer)?")
def _search(names: Names, group: str, what: Words) -> Iterator[Order]:
    """A plain "search" is also the raiders' order in Force: Nine."""
    if what or SearchBuildings in names.asked.accepts:
        yield SearchBuildings(group)
    else:
        yield from searches(names, group, None)


@form.writer
def _spell(order: SearchBuildings, writer: Writer) -> str:
    return "search"


form.synonyms(
    SearchBuildings,
    """search/comb/ransack/check building/house/room/cellar, search/look/hunt for fuhrer/fuehrer/hitler/adolf,
    search/look/hunt for der fuhrer/fuehrer, find fuhrer/fuehrer/hitler/adolf, find der fuhrer/fuehrer""",
    if_legal="search",
)
