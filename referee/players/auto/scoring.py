"""A table of the functions that score orders. Each topic has one, and scorer_list.py joins them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.evaluation.steering import named
from referee.rules.model.questions import Choose, Order

K = TypeVar("K", bound=Order)
Score = Callable[[Situation, K], float]
Ideas = Callable[[Situation], Iterable[K]]
Preference = Callable[[Situation, str], float]

NEVER = -100.0
WINS = 100.0
URGED = 8.0  # an order that an aim names


class Scorers:
    def __init__(self, *topics: "Scorers") -> None:
        """Starts with all that the topics have. Raises ValueError if two have a function for the same thing."""
        self.by_kind: dict[type[Order], Score[Any]] = {}
        self.ideas: dict[type[Order], Ideas[Any]] = {}
        self.preferences: dict[str, Preference] = {}
        for topic in topics:
            for kind, score in topic.by_kind.items():
                self.scores(kind)(score)
            for kind, ideas in topic.ideas.items():
                self.proposes(kind)(ideas)
            for question, preference in topic.preferences.items():
                self.prefers(question)(preference)

    def scores(self, kind: type[K]) -> Callable[[Score[K]], Score[K]]:
        """Marks the function that says what an order of this kind gains, after paying for its cards."""
        return partial(_add, self.by_kind, kind)

    def proposes(self, kind: type[K]) -> Callable[[Ideas[K]], Ideas[K]]:
        """Marks a function that adds to the referee's sample of such orders. Its illegal ideas are dropped."""
        return partial(_add, self.ideas, kind)

    def prefers(self, question: str) -> Callable[[Preference], Preference]:
        """Marks the function that scores the answers to a kind of question that is answered in words."""
        return partial(_add, self.preferences, question)

    def score(self, now: Situation, order: Order) -> float:
        """A kind with no score of its own is played if an aim names it, or else as the kind that it is derived from."""
        if isinstance(order, Choose) and now.decision.kind in self.preferences:
            return self.preferences[now.decision.kind](now, order.answer)
        kind, scores = type(order), self.by_kind
        if kind in scores:
            return scores[kind](now, order)
        if kind.key in named(now.view.own, "orders"):
            return URGED
        return next((scores[base](now, order) for base in kind.__mro__ if base in scores), NEVER)


def _add(table: dict[Any, Any], what: object, function: Any) -> Any:
    if what in table:
        raise ValueError(f"{table[what].__module__} and {function.__module__} both have a function for {what}")
    table[what] = function
    return function
