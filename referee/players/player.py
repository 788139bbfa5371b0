"""What an automatic player is given: its seat's view and its legal orders, never the game."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from random import Random

from referee.rules.engine import Table
from referee.rules.model.questions import Order, allows, options
from referee.rules.view import View, view


class DeadEnd(Exception):
    """A question has no legal answer: a fault in the rules."""


class Decision:
    def __init__(self, table: Table, gone: Sequence[int] = ()) -> None:
        assert table.asked
        self._table, self._asked = table, table.asked
        self.kind = table.asked.kind
        self.facts = dict(table.asked.facts)  # of the question; all are public
        self.gone = gone  # cards that this seat knows to be out of the draw pile, its own hand aside
        self.checked: Order | None = None  # the last that `any_option` found legal

    @cached_property
    def view(self) -> View:
        return view(self._table.game, self._asked.side.seat, self._asked, enemy_aims=False)

    @property
    def kinds(self) -> Sequence[type[Order]]:
        return self._asked.accepts

    @property
    def garrisons(self) -> list[str]:
        """Its groups that are in a Pillbox, for a player that does without the view."""
        return [group.letter for group in self._asked.side.groups if group.ground.fort]

    def options(self, *kinds: type[Order]) -> Iterator[Order]:
        """The legal orders, or those of some kinds."""
        return options(self._table.game, self._asked, [kind for kind in self.kinds if not kinds or kind in kinds])

    def any_option(self, kind: type[Order], random: Random) -> Order | None:
        """One legal order of a kind, each as likely as another. Quicker than listing them all."""
        game, asked = self._table.game, self._asked
        candidates = list(kind.candidates(game, asked))
        while candidates:
            order = candidates.pop(int(random.random() * len(candidates)))
            if allows(game, asked, order):
                self.checked = order
                return order
        return None

    def allows(self, order: Order) -> bool:
        """Whether an order of its own making is legal. That never depends on a card that it cannot see."""
        return self._table.allows(order)


Player = Callable[[Decision, Random], Order]
