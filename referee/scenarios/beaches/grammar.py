"""How an air attack is read and written."""

from collections.abc import Iterator

from referee.orders.grammar.forms import WITH, Forms, Words
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.rules.model.questions import Order
from referee.scenarios.beaches.support import AirAttack

form = Forms()


@form("B: air attack", rf"(?:call (?:in )?(?:an )?)?air[- ]?(?:attack|raid|strike){WITH}")
def _air_attack(names: Names, group: str, card: Words) -> Iterator[Order]:
    return (AirAttack(group, each) for each in names.cards(card, "woods"))


@form.writer
def _spell(order: AirAttack, writer: Writer) -> str:
    return f"air attack{writer.using(order.card, kind='woods')}"


form.synonyms(
    AirAttack,
    """airstrike/aircraft/planes/bombers/jabos/stukas, air attack/strike/raid/support/cover/force, fighter bombers,
    strafing/bombing run, radio for/in air strike/attack/support, radio for/in airstrike/aircraft/planes""",
)
