"""Questions and the orders that answer them.

A procedure is a generator: it yields a question and is sent the order that answers it. Whether a question is
put never depends on a hidden card, so a player is asked about Concealed even when he holds none.

An order knows when it is legal. It also proposes candidates, and those that pass the same check are the legal
orders. Where the choices multiply (which men, in what order), the candidates are a fair sample.
"""

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Self, TypeVar

from referee.rules.model.cards import Card
from referee.rules.model.events import Facts
from referee.rules.model.hook_kinds import OrderHook
from referee.rules.model.state import Game, Group, Man, Side, Spot, Weapon
from referee.rules.model.tally import Tally
from referee.stored import StoredData, key

T = TypeVar("T")


class Illegal(Exception):
    """An order that a rule forbids."""

    def __init__(self, rule: str, why: str) -> None:
        self.rule = rule
        self.why = why

    def __str__(self) -> str:
        return f"{self.why} ({self.rule})"


@dataclass(slots=True)
class Question:
    kind: str
    rule: str
    side: Side
    accepts: Sequence[type["Order"]]
    facts: Facts = field(default_factory=dict)  # all public
    men: Sequence[Man] = ()  # whom it is about
    choices: Sequence[str] = ()  # for a Choose; the usual answer is first


Asking = Generator[Question, Any, T]
Procedure = Asking[None]
_CHECK_ORDER = OrderHook.CHECK_ORDER  # looked up once, since listing the legal orders is most of the work


@dataclass(frozen=True)
class Order(StoredData):
    key: ClassVar[str]
    routine: ClassVar[bool] = False  # a rule object's order of which the report lists one example, among the rest
    untimely: ClassVar[tuple[str, str]] = (
        "4.2",
        "that is done in your own turn, and something else comes first",
    )

    def __init_subclass__(cls, key: str = "") -> None:
        """`key` names the order in the log and in stored games. Only a base of other orders has none."""
        cls.key = key

    def check(self, game: Game, asked: Question) -> None:
        """Raise Illegal if a rule forbids it."""

    def play(self, game: Game, side: Side) -> Procedure | None:
        """Carry it out, for an order of a player's own turn. Other procedures read their answers themselves."""
        return None

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterable[Self]:
        return (cls.shared(),)

    @classmethod
    @lru_cache(maxsize=4096, typed=True)
    def shared(cls, *fields: Any, **named: Any) -> Any:
        """As the constructor, for the commonest candidates: an order never changes, so one copy serves every game."""
        return cls(*fields, **named)


@dataclass(frozen=True)
class Decline(Order, key="Decline"):
    """Play no card."""

    untimely = ("4.2", "no card is being asked for now")


@dataclass(frozen=True)
class Choose(Order, key="Choose"):
    answer: Annotated[str, key("answer")]
    untimely = ("4.2", "that choice is not open now")

    def check(self, game: Game, asked: Question) -> None:
        if self.answer not in asked.choices:
            raise Illegal(asked.rule, f"the choice now is {' or '.join(asked.choices)}")

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterable[Self]:
        return map(cls, asked.choices)


def plain(facts: dict[str, Any]) -> Facts:
    """A question's facts as JSON: a group by seat and letter, a man by name, a drawn card by number and colour."""
    for name, value in facts.items():
        if isinstance(value, Group):
            facts[name] = [value.seat, value.letter]
        elif isinstance(value, Man):
            facts[name] = value.name
        elif isinstance(value, Tally):
            facts[name] = [list(term) for term in value]
        elif isinstance(value, Weapon):
            facts[name] = value.spec.name
        elif type(value) is Card:
            facts[name] = {"card": value.number, "rnc": value.rnc, "red": value.red}
    return facts


def choose(kind: str, rule: str, side: Side, choices: dict[str, T], **facts: Any) -> Asking[T]:
    """Let a player pick among things, each named by the words that he would write.

    Those words are stored and signed as his answer, so they are keys: never reword them, and put no label in them.
    """
    if len(choices) == 1:
        return next(iter(choices.values()))
    order: Choose = yield Question(kind, rule, side, (Choose,), plain(facts), choices=tuple(choices))
    return choices[order.answer]


def check(game: Game, asked: Question, order: Order) -> None:
    if type(order) not in asked.accepts:
        if asked.kind == "terrain":
            raise Illegal("7.3", f"first accept or reject the terrain on {listed(asked.facts['groups'])}")
        raise Illegal(*order.untimely)
    for handler in game.specials.order_handlers[_CHECK_ORDER, type(order)]:
        handler(game, asked.side, order)
    order.check(game, asked)


def check_by_specials(game: Game, side: Side, order: Order) -> None:
    """Only the part of `check` that rule objects add, for an order that is not an answer."""
    for handler in game.specials.order_handlers[_CHECK_ORDER, type(order)]:
        handler(game, side, order)


def allows(game: Game, asked: Question, order: Order) -> bool:
    try:
        check(game, asked, order)
    except Illegal:
        return False
    return True


def options(game: Game, asked: Question, kinds: Iterable[type[Order]]) -> Iterator[Order]:
    for kind in kinds:
        for order in kind.candidates(game, asked):
            if allows(game, asked, order):
                yield order


def called(game: Game, group: Group) -> str:
    """An enemy group, as a choice names it."""
    return named(game, group.spot)


def named(game: Game, spot: Spot) -> str:
    """Another seat's group in the notation: with its nation, if there are more than two sides."""
    seated = game.sides[2:] and 0 <= spot.seat < len(game.sides)
    return f"{game.sides[spot.seat].nation} {spot.letter}" if seated else spot.letter


def own_group(side: Side, letter: str) -> Group:
    group = side.group(letter)
    if group is None:
        raise Illegal("3.2", f"you have no group {letter}; yours are {listed(g.letter for g in side.groups)}")
    return group


def any_group(game: Game, spot: Spot) -> Group:
    for group in game.groups():
        if group.spot == spot:
            return group
    raise Illegal("3.2", f"there is no such group {spot.letter}")


def enemy_group(game: Game, side: Side, spot: Spot) -> Group:
    enemies = game.enemies(side.seat)
    for group in enemies:
        if group.letter == spot.letter and group.seat == spot.seat:
            return group
    if spot.seat in side.allies:
        raise Illegal("3.2", f"the {game.sides[spot.seat].nation.title()} side is your ally")
    there = listed(called(game, group) for group in enemies)
    raise Illegal("3.2", f"there is no enemy group {named(game, spot)}, only {there}")


def member(side: Side, group: Group, number: int) -> Man:
    for man in group.men:
        if man.number == number:
            return man
    for _, man in side.men():
        if man.number == number and man.bound_for:
            raise Illegal("17.8", f"{man.name} is between groups and can do nothing until he is received")
        if man.number == number:
            raise Illegal("3.2", f"{man.name} is not in group {group.letter}")
    raise Illegal("3.2", f"man {number} is not on the table")


def able(side: Side, group: Group, number: int, rule: str = "10.1") -> Man:
    man = member(side, group, number)
    if man.pinned:
        raise Illegal(rule, f"{man.name} is pinned")
    return man


def once_each(numbers: Sequence[int], rule: str) -> None:
    if not numbers or len(set(numbers)) != len(numbers):
        raise Illegal(rule, "name at least one man, and each only once")


def listed(names: Iterable[str]) -> str:
    *first, last = list(names) or ["none"]
    return f"{', '.join(first)} and {last}" if first else last
