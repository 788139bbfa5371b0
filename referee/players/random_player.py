"""The random player, for testing.

Picking evenly among legal orders would leave both sides shuffling about at long range until the cards ran out. So it
picks a kind of order by weight, and closes more often than it falls back. It builds no view and counts no cards, which
keeps it fast.
"""

from bisect import bisect
from itertools import accumulate
from random import Random

from referee.players.player import DeadEnd, Decision
from referee.rules.model.questions import Order
from referee.rules.model.state import REAR
from referee.rules.movement.moves import ADVANCE, RETREAT, Move, Swap
from referee.rules.movement.terrain_cards import TakeTerrain

# By the order's key. A kind that is not listed is tried too, so a new rule is played from its first day.
WEIGHTS = {
    "Move": 22, "TakeTerrain": 16, "Fire": 14, "Rally": 16, "Discard": 14, "EndTurn": 9, "Infiltrate": 8,
    "CloseCombat": 8, "RemoveWire": 4, "Receive": 3, "Storm": 3, "Counterattack": 2, "LaySmoke": 1.5,
    "Transfer": 0.7, "DeclareBanzai": 0.7, "Swap": 0.4, "Entrench": 0.6, "Withdraw": 0.4, "Panic": 0.3,
    "Uncrew": 0.1, "Arrange": 0.1, "HandOver": 0.3, "Abandon": 0.2, "Shell": 14, "Overrun": 10, "CallArtillery": 8,
    "Enter": 10, "Summon": 40, "Unbog": 6, "FireSmoke": 1.5, "ButtonUp": 0.2, "Leave": 0.03,
}  # fmt: skip
TRIES = 12
_SHARES: dict[tuple[type[Order], ...], list[float]] = {}


def choose_at_random(decision: Decision, random: Random) -> Order:
    kinds = tuple(decision.kinds)
    if not (shares := _SHARES.get(kinds)):
        shares = _SHARES[kinds] = list(accumulate(WEIGHTS.get(kind.key, 1) for kind in kinds))
    total, last, tried = shares[-1], len(kinds) - 1, set()
    for _ in range(TRIES):
        kind = kinds[bisect(shares, random.random() * total, 0, last)]  # random.choices, but quicker
        if kind in tried:
            continue
        if (order := decision.any_option(kind, random)) and (order := _adjusted(decision, order, random)):
            return order
        tried.add(kind)
    for kind in reversed(kinds):  # ending the turn comes last in the list
        if order := decision.any_option(kind, random):
            return order
    raise DeadEnd(f"no legal answer to the question: {decision.kind}")


def _adjusted(decision: Decision, order: Order, random: Random) -> Order | None:
    """The order, a bolder one like it, or None if it is better not given."""
    if isinstance(order, (Move, Swap)) and {order.group, order.partner()} & {*decision.garrisons}:
        return order if random.random() < 0.01 else None  # leaving a Pillbox loses the game before anything happens
    bolder: Order | None = None
    if isinstance(order, Move) and random.random() < 0.6:
        bolder = Move(order.group, order.card, RETREAT if order.group in REAR else ADVANCE)
    elif isinstance(order, TakeTerrain) and order.face_down and random.random() < 0.6:
        bolder = TakeTerrain(order.group, order.card)
    return bolder if bolder and decision.allows(bolder) else order
