"""How the orders of Partisan Ship are read and written."""

from collections.abc import Iterator

from referee.orders.grammar.forms import WITH, Forms, Words
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.rules.model.questions import Order
from referee.scenarios.partisan_ship.rules import LaunchBoat, Paddle

form = Forms()


@form("A: launch", rf"(?:launch(?: (?:the |a )?boat)?|embark|shove off){WITH}")
def _launch(names: Names, group: str, card: Words) -> Iterator[Order]:
    return (LaunchBoat(group, each) for each in names.cards(card, "movement"))


@form("A: paddle", rf"(?:(?:paddle|row)(?: across)?|cross (?:the )?river){WITH}")
def _paddle(names: Names, group: str, card: Words) -> Iterator[Order]:
    return (Paddle(group, each) for each in names.cards(card, "movement"))


@form.writer
def _spell(order: LaunchBoat | Paddle, writer: Writer) -> str:
    return ("launch" if isinstance(order, LaunchBoat) else "paddle") + writer.using(order.card)


form.synonyms(
    LaunchBoat,
    """launch/embark, launch/board/man/take/grab boat, shove/cast/push off, put out, set sail, into/in/to boat,
    take to boat/water""",
)
form.synonyms(
    Paddle,
    "paddle/row, paddle/row/sail across/over/forward/on/ahead, paddle/row/sail boat",
    if_legal="cross river/water, across river/water, cross over, to far/other bank/side/shore",
)
