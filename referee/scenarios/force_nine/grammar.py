"""How the orders of Force: Nine are read and written."""

from collections.abc import Iterator

from referee.orders.grammar.forms import Forms, Words
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.orders.words import MEN
from referee.rules.model.questions import Order
from referee.scenarios.force_nine.rules import Search, Sortie

form = Forms()


@form("A: search with Beck", rf"search(?: with ({MEN}))?")
def searches(names: Names, group: str, man: Words) -> Iterator[Order]:
    return (Search(group, each) for each in names.anyone(group, man))


@form("A: sortie", "sortie")
def _sortie(names: Names, group: str) -> Iterator[Order]:
    yield Sortie(group)


@form.writer
def _spell(order: Search | Sortie, writer: Writer) -> str:
    match order:
        case Search(_, man):
            return f"search with {writer.man(man)}"
        case Sortie():
            return "sortie"
