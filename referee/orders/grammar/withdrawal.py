"""Leaving the field, which only a battle of a campaign allows."""

from collections.abc import Iterator

from referee.orders.grammar.forms import WITH, Forms, Words
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.rules.model.questions import Order
from referee.rules.variants.campaign.withdrawal import Leave

form = Forms()


@form("A: leave the field", rf"(?:leaves?|quits?|retreats? from) (?:the )?(?:field|battle){WITH}")
def _leave(names: Names, group: str, card: Words) -> Iterator[Order]:
    cards = names.cards(card, "movement")
    return (Leave(group, each) for each in [each for each in cards if names.game.cards[each].red] or cards)


@form.writer
def _spell(order: Leave, writer: Writer) -> str:
    return f"leave the field{writer.using(order.card)}"
