"""Where the topic modules register what they know."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.evaluation.steering import named
from referee.rules.model.questions import Order

K = TypeVar("K", bound=Order)
Score = Callable[[Situation, K], float]
Ideas = Callable[[Situation], Iterable[K]]
Preference = Callable[[Situation, str], float]

NEVER = -100.0
WINS = 100.0
URGED = 8.0  # an order that an aim names
SCORES: dict[type[Order], Score[Any]] = {}
IDEAS: dict[type[Order], Ideas[Any]] = {}
PREFERENCES: dict[str, Preference] = {}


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


def prefers(question: str) -> Callable[[Preference], Preference]:
    """Marks the function that scores the answers to a kind of question that is answered in words."""

    def register(preference: Preference) -> Preference:
        PREFERENCES[question] = preference
        return preference

    return register


def score(now: Situation, order: Order) -> float:
    """A kind with no score of its own is played if an aim names it, or else as the kind that it is derived from."""
    kind = type(order)
    if kind in SCORES:
        return SCORES[kind](now, order)
    if kind.key in named(now.view.own, "orders"):
        return URGED
    return next((SCORES[base](now, order) for base in kind.__mro__ if base in SCORES), NEVER)
