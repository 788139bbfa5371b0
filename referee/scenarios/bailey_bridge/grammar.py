"""How the orders of Bailey Bridge are read and written."""

from collections.abc import Iterator

from referee.orders.grammar.forms import WITH, Forms, Words
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.rules.model.questions import Order
from referee.scenarios.bailey_bridge.rules import FileIn, MendBridge

form = Forms()


@form("A: file in", rf"file in{WITH}")
def _file_in(names: Names, group: str, card: Words) -> Iterator[Order]:
    return (FileIn(group, each) for each in names.cards(card, "movement"))


@form("A: mend bridge", "mend (?:the )?bridge")
def _mend_bridge(names: Names, group: str) -> Iterator[Order]:
    yield MendBridge(group)


@form.writer
def _spell(order: FileIn | MendBridge, writer: Writer) -> str:
    match order:
        case FileIn(_, card):
            return f"file in{writer.using(card)}"
        case MendBridge():
            return "mend bridge"
