"""How the order of Die Hards is read and written."""

from collections.abc import Iterator

from referee.orders.grammar.forms import Forms, Words
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.orders.words import MEN
from referee.rules.model.questions import Order
from referee.scenarios.die_hards.rules import Commandeer

form = Forms()


@form(
    "A: commandeer the machine gun with Burnett",
    rf"(?:commandeer|take over)(?: the)? (?:machine ?gun|m?mg|gun)(?: with ({MEN}))?",
)
def _commandeer(names: Names, group: str, man: Words) -> Iterator[Order]:
    men = sorted(names.anyone(group, man), key=lambda number: not names.person(number).leads)
    return (Commandeer(group, each) for each in men)


@form.writer
def _spell(order: Commandeer, writer: Writer) -> str:
    return f"commandeer the machine gun with {writer.man(order.man)}"


_TAKES, _GUN = "commandeer/man/grab/seize/take", "mg/mmg/lmg/gun/machinegun"
form.synonyms(
    Commandeer,
    "commandeer",
    if_legal=f"""{_TAKES} {_GUN}, {_TAKES} machine gun, take over, take/get over/on/behind {_GUN},
    take/get over/on/behind machine gun""",
)
