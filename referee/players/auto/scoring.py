"""Where the topic modules register what they know."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from referee.players.auto.situation import Situation
from referee.rules.asking import Order

K = TypeVar("K", bound=Order)
Score = Callable[[Situation, K], float]
Ideas = Callable[[Situation], Iterable[K]]

NEVER = -100.0
WINS = 100.0
SCORES: dict[type[Order], Score[Any]] = {}
IDEAS: dict[type[Order], Ideas[Any]] = {}


def scores(kind: type[K]) -> Callable[[Score[K]], Score[K]]:
    """Marks the function that says what an order of this kind gains, after paying for its cards."""

    def register(score: Score[K]) -> Score[K]:
        SCORES[kind] = score
        return score

    return register


def proposes(kind: type[K]) -> Callable[[Ideas[K]], Ideas[K]]:
    """Marks a function that adds to the referee's sample of such orders. Its illegal ideas are dropped."""

    def register(ideas: Ideas[K]) -> Ideas[K]:
        IDEAS[kind] = ideas
        return ideas

    return register
