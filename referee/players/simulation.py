"""Whole games in memory, between automatic players."""

from collections.abc import Callable, Sequence
from random import Random

from referee.players.memory import Memory
from referee.players.player import Decision, Player
from referee.rules.asking import Order
from referee.rules.cards import CARDS
from referee.rules.census import all_there
from referee.rules.events import Event
from referee.rules.scenario import Terms
from referee.rules.state import Shuffler
from referee.rules.table import Table

MOST_DECISIONS = 20_000  # some twenty times a long game
Watcher = Callable[[Table, Order | None, list[Event]], None]


class Broken(Exception):
    """A game did not end, or lost a card."""


def shuffler(seed: int) -> Shuffler:
    return lambda number: Random(f"{seed} shuffle {number}").sample(list(CARDS), len(CARDS))


def play(
    terms: Terms, players: Sequence[Player], seed: int, watch: Watcher | None = None, recorded: bool = False
) -> Table:
    """Play to the end. `watch` gets the table, the order and its events after every answer, and at the start."""
    table = Table.start(terms, shuffler(seed), recorded)
    memories = [Memory(side.seat) for side in table.game.sides]
    random, order = Random(f"{seed} players"), None
    for _ in range(MOST_DECISIONS):
        events = table.take_events()
        for memory in memories:
            memory.watch(events)
        if watch:
            watch(table, order, events)
        if not table.asked:
            if not all_there(table.game):
                raise Broken("a card was lost or doubled")
            return table
        seat = table.asked.side.seat
        order = players[seat](Decision(table, memories[seat].gone), random)
        table.answer(order)
    raise Broken(f"no end after {MOST_DECISIONS} decisions")
