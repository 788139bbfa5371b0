"""Whole games in memory, between automatic players."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from referee.players.memory import Memory
from referee.players.nagel import nagel
from referee.players.player import Decision, Player
from referee.players.random_player import choose_at_random
from referee.rules.cardplay.card_count import all_there
from referee.rules.engine import Table
from referee.rules.model.events import Event
from referee.rules.model.questions import Order
from referee.rules.model.state import Shuffler
from referee.rules.model.terms import Terms
from referee.rules.shipped import CARDS
from referee.rules.variants.nagel import with_nagel

MOST_DECISIONS = 20_000  # some twenty times a long game
Watcher = Callable[[Table, Order | None, list[Event]], None]


class Broken(Exception):
    """A game did not end, or lost a card."""


def shuffler(seed: int) -> Shuffler:
    return lambda number: Random(f"{seed} shuffle {number}").sample(list(CARDS), len(CARDS))


def seated(terms: Terms, players: Sequence[Player]) -> Terms:
    """The terms with Nagel's rules for a seat that he plays. Raises BadTerms if he cannot."""
    for seat in range(len(terms.armies)):
        if players[min(seat, len(players) - 1)] is nagel:
            terms = with_nagel(terms, seat)
    return terms


def play(
    terms: Terms, players: Sequence[Player], seed: int, watch: Watcher | None = None, recorded: bool = False
) -> Table:
    """Play to the end; the last player serves any further seat.

    `watch` gets the table, the order and its events after every answer, and at the start.
    """
    table = Table.start(seated(terms, players), shuffler(seed), recorded)
    by_seat = [players[min(side.seat, len(players) - 1)] for side in table.game.sides]
    memories = {seat: Memory(seat) for seat, player in enumerate(by_seat) if player is not choose_at_random}
    random, order = Random(f"{seed} players"), None
    for _ in range(MOST_DECISIONS):
        events = table.take_events()
        for memory in memories.values():
            memory.watch(events)
        if watch:
            watch(table, order, events)
        if not table.asked:
            if not all_there(table.game):
                raise Broken("a card was lost or doubled")
            return table
        seat = table.asked.side.seat
        decision = Decision(table, memories[seat].gone if seat in memories else ())
        order = by_seat[seat](decision, random)
        if order is not decision.checked:
            table.check(order)
        table.play(order)
    raise Broken(f"no end after {MOST_DECISIONS} decisions")


@dataclass
class Results:
    games: int
    wins: list[int]  # by seat
    finished: int = 0
    errors: int = 0
    decisions: int = 0
    seconds: float = 0.0
    rules: dict[str, int] = field(default_factory=dict)  # how many events applied each


def run(
    line_ups: Sequence[Terms], players: Sequence[Player], games: int, seed: int, complain: Callable[[str], None]
) -> Results:
    """Play games with consecutive seeds. The seed also picks the terms, so one game can be played again by itself."""
    results, rules, start = Results(games, [0] * len(line_ups[0].armies)), Counter[str](), time.perf_counter()

    def count(table: Table, order: Order | None, events: list[Event]) -> None:
        results.decisions += order is not None
        for event in events:
            rules.update(event.rules())

    for number in range(seed, seed + games):
        terms = line_ups[number % len(line_ups)]
        try:
            result = play(terms, players, number, count).game.result
        except Exception as error:  # finding these is the purpose
            results.errors += 1
            nations = " vs ".join(army.nation for army in terms.armies)
            complain(f"The game with seed {number} ({nations}) failed: {type(error).__name__}: {error}")
            continue
        results.finished += 1
        for seat in result.winners if result else ():
            results.wins[seat] += 1
    results.seconds = round(time.perf_counter() - start, 3)
    results.rules = dict(sorted(rules.items(), key=lambda each: (each[0].split(".")[0].zfill(2), each[0])))
    return results
