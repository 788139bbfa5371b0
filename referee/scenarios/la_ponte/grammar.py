"""How the orders of La Ponte du Morte are read and written."""

from collections.abc import Iterator

from referee.orders.errors import Unreadable
from referee.orders.grammar.forms import Forms, Words
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names, find_men, roll
from referee.orders.words import MEN
from referee.rules.model.questions import Order
from referee.scenarios.la_ponte.rules import Carry, PutDown

form = Forms()


def _dead(names: Names, text: str) -> int:
    numbers = find_men(text, roll(names.side))
    if len(numbers) != 1:
        raise Unreadable("name one dead SL here")
    return numbers[0]


@form("A: carry Petrou with Baudet, Bernet, Piccard", rf"carry ({MEN})(?: (?:with|by) ({MEN}))?")
def _carry(names: Names, group: str, body: str, men: Words) -> Iterator[Order]:
    yield Carry(group, _dead(names, body), names.men(men))


@form("A: put down Petrou", rf"put down ({MEN})")
def _put_down(names: Names, group: str, body: str) -> Iterator[Order]:
    yield PutDown(group, _dead(names, body))


@form.writer
def _spell(order: Carry | PutDown, writer: Writer) -> str:
    match order:
        case Carry(_, body, men):
            return f"carry {roll(writer.names.side)[body]} with {writer.men(men)}"
        case PutDown(_, body):
            return f"put down {roll(writer.names.side)[body]}"
