"""How the order of Il Fortino is read and written."""

from collections.abc import Iterator

from referee.orders.grammar.forms import Forms
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.orders.words import MEN
from referee.rules.model.questions import Order
from referee.scenarios.fortino.rules import Wake

form = Forms()


@form("choose to wake Beck, Wolff", rf"(?:choose to )?wake:? ({MEN})")
def _wake(names: Names, men: str) -> Iterator[Order]:
    yield Wake(names.men(men))


@form.writer
def _spell(order: Wake, writer: Writer) -> str:
    return f"wake {writer.men(order.men)}"
