"""What a seat ordered lately, which "the same target", "try again" and "the card I just drew" refer to."""

from dataclasses import dataclass, field
from typing import Annotated, Self

from referee.orders.cards import cards_of
from referee.orders.writing import write
from referee.rules.cardplay.discards import Discard
from referee.rules.combat.fire import Fire
from referee.rules.combat.ordnance import Shell
from referee.rules.engine import Table
from referee.rules.model.questions import Order
from referee.rules.sequence.action import Action
from referee.rules.sequence.turn import EndTurn
from referee.stored import StoredData, key


@dataclass(frozen=True)
class RecentOrders(StoredData):
    """Groups go by their ids, since a letter may change."""

    turn: Annotated[int, key("turn")] = 0
    # Of that turn, those that spent no card, in the notation.
    attempts: Annotated[dict[int, str], key("attempts")] = field(default_factory=dict)
    targets: Annotated[dict[int, int], key("targets")] = field(default_factory=dict)  # of each group's last attack
    kept: Annotated[list[int], key("kept")] = field(default_factory=list)  # his hand, before he drew

    def followed_by(self, order: Order, table: Table) -> Self:
        """`order` is about to be played."""
        game = table.game
        if not table.asked or not isinstance(order, Action | Discard | EndTurn):
            return self
        attempts, targets = dict(self.attempts if game.turn == self.turn else {}), dict(self.targets)
        if isinstance(order, Action) and (group := table.asked.side.group(order.group)):
            if isinstance(order, Fire | Shell):
                aimed = game.sides[order.target.seat].group(order.target.letter)
                targets[group.id] = aimed.id if aimed else -1
            elif not cards_of(order) and not order.targets():
                attempts[group.id] = write(order, table).partition(": ")[2]
        return type(self)(game.turn, attempts, targets, sorted({*table.asked.side.hand} - {*cards_of(order)}))
