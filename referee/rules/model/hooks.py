"""Rule objects, by which a nation, a condition, a house rule or a scenario changes the rules.

A rule object is a frozen dataclass that derives from Special. Its fields are the figures that a data file gives it,
and what it must remember is in a RuleState. It attaches its methods to the rules with the decorators below, and
overrides the few methods of Special that it needs. A hook is called whichever side is concerned, unless it says
otherwise: ask `binds`. docs/extending.md walks through writing one.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from inspect import isgeneratorfunction
from itertools import chain
from typing import Any, ClassVar, TypeVar, overload

from referee.rules.model.dispatch import Handlers, Hooked, Specials
from referee.rules.model.doctrine import Doctrine
from referee.rules.model.event_types import TypedEvent
from referee.rules.model.hook_kinds import ASKING_STAGES, Happening, OrderHook, Pending, Proposal, Stage, Value
from referee.rules.model.hook_objects import Harm, TurnMoment, Win
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Asking, Order, Procedure, Question
from referee.rules.model.state import Game, Group, Number, Side

Aim = dict[str, int | str]


@dataclass(frozen=True)
class Special(Hooked):
    holds: ClassVar[str] = "side"  # where a file may name it: "side", "all", "either", or nowhere if empty
    states: ClassVar[tuple[type[RuleState], ...]] = ()  # the classes of state that it introduces
    orders: ClassVar[tuple[type[Order], ...]] = ()  # orders that it adds to a turn
    enemy_orders: ClassVar[tuple[type[Order], ...]] = ()  # and to the turns of its seat's enemies
    placings: ClassVar[tuple[type[Order], ...]] = ()  # and to every side's placing of terrain before play
    answer_orders: ClassVar[tuple[type[Order], ...]] = ()  # orders that only answer its own questions
    entrances: ClassVar[str] = ""  # the letters among which reinforcements pick, if it adds the order EnterAs
    decides: ClassVar[bool] = False  # it says who wins however the game ends, so the usual ways are not printed
    picks_first: ClassVar[bool] = False  # it says who is first, where nobody is the attacker
    terrain: ClassVar[Mapping[str, str]] = {}  # what printed terrain cards stand for
    sets: ClassVar[Mapping[Value, int]] = {}  # values that it always changes to these

    # Its wording, as Jinja; reports/templates.py serves it.
    about: ClassVar[str] = ""  # to follow "Each side", or a sentence if it starts with a capital; `it` is the object
    # In the set-up reports, where `side` is its own and `whom` is "your" or "their". By default they
    # repeat `about`, unless `aim_words` tell of it.
    set_up_words: ClassVar[str | None] = None
    aim_words: ClassVar[str | Mapping[str, str]] = ""  # for its `aim`; by kind, if that is not its name
    endings: ClassVar[Mapping[str, str]] = {}  # by the reason in a Win
    news: ClassVar[Mapping[type[TypedEvent], str]] = {}  # its types of event; `e` holds the facts, by their keys
    asks: ClassVar[Mapping[str, str]] = {}  # by kind of question; `q` holds the facts
    answers: ClassVar[tuple[str, ...]] = ()  # patterns for the words that answer those
    personal: ClassVar[tuple[str, ...]] = ()  # those kinds of question that no standing order answers

    def __init_subclass__(cls) -> None:
        members = [member for base in reversed(cls.__mro__) for member in vars(base).items()]
        points = {name: member.attached_to for name, member in members if hasattr(member, "attached_to")}
        cls.attached = {point: [name for name in points if point in points[name]] for point in chain(*points.values())}
        methods = {name for name, member in members if callable(member)}
        if hidden := [name for name in cls.__annotations__ if name in methods]:
            raise ValueError(f'the figure "{hidden[0]}" would hide the method of that name: choose another')

    def side(self, game: Game) -> Side:
        assert self.seat is not None, f'the rule "{self.name}" belongs to one side'
        return game.sides[self.seat]

    def handlers(self, point: object) -> Handlers:
        if isinstance(point, Value) and point in self.sets:
            return [lambda game, number: setattr(number, "value", self.sets[point]), *super().handlers(point)]
        return super().handlers(point)

    def check_figures(self) -> None:
        """Raise ValueError, with the choices, to refuse the figures that a file gives."""

    def modify_doctrine(self, doctrine: Doctrine) -> Doctrine:
        """How the troops of a side that it binds fight in this game."""
        return doctrine

    def wrap_step(self, game: Game, step: Procedure) -> Procedure:
        """Wrap a step of the game, to answer some of its questions in place of a player."""
        return step

    def replace_harm(self, game: Game, harm: Harm) -> Asking[bool] | bool:
        """Do something else in place of this harm, and return True; or return False. It may ask."""
        return False

    def winner(self, game: Game) -> Win | None:
        """Who has met this rule's victory condition, if two sides still stand."""
        return None

    def aim(self, game: Game, seat: int) -> Aim | None:
        """A victory condition and how near a seat is to it. The automatic player reads it too."""
        return None

    def remarks(self, game: Game, seat: int) -> Sequence[str]:
        """Sentences on how things stand, for this seat's reports. Empty ones are left out."""
        return ()

    def hide_secrets(self, game: Game, seat: int) -> None:
        """Remove what this seat may not know from the copy of the game on which its mail is tried out."""


S = TypeVar("S", bound=Special)
K = TypeVar("K", bound=Order)
H = TypeVar("H", bound=Happening | TypedEvent)
C = TypeVar("C", bound=Proposal)
M = TypeVar("M", bound=Pending)
R = TypeVar("R", bound=Procedure | None)


def _attach(*points: object, may_ask: bool = False) -> Callable[[Any], Any]:
    def mark(method: Any) -> Any:
        if isgeneratorfunction(method) and not may_ask:  # it would never be run
            raise TypeError(f"{method.__qualname__} cannot ask a question at {points[0]}")
        method.attached_to = (*getattr(method, "attached_to", ()), *points)
        return method

    return mark


def at(stage: Stage) -> Callable[[Callable[[S, Game], R]], Callable[[S, Game], R]]:
    """Call the method at a stage of the game."""
    return _attach(stage, may_ask=stage in ASKING_STAGES)


def on(*kinds: type[H]) -> Callable[[Callable[[S, Game, H], R]], Callable[[S, Game, H], R]]:
    """Call the method when such a thing has happened, or when such an event is told."""
    return _attach(*kinds, may_ask=all(issubclass(kind, TurnMoment) for kind in kinds))


@overload
def modify(*what: Value) -> Callable[[Callable[[S, Game, Number], None]], Callable[[S, Game, Number], None]]: ...
@overload
def modify(what: type[M], /) -> Callable[[Callable[[S, Game, M], None]], Callable[[S, Game, M], None]]: ...
def modify(*what: object) -> Any:
    """Let the method change these values, or such an object, in place."""
    return _attach(*what)


def check(kind: type[C]) -> Callable[[Callable[[S, Game, C], None]], Callable[[S, Game, C], None]]:
    """Let the method refuse such a proposal, by raising Illegal."""
    return _attach(kind)


def check_order(kind: type[K]) -> Callable[[Callable[[S, Game, Side, K], None]], Callable[[S, Game, Side, K], None]]:
    """Let the method refuse such an order, by raising Illegal. It runs first, so the order may name anything."""
    return _attach((OrderHook.CHECK_ORDER, kind))


def check_action(
    kind: type[K],
) -> Callable[[Callable[[S, Game, Side, Group, K], None]], Callable[[S, Game, Side, Group, K], None]]:
    """The same for an action, once for each group that takes it, when that group is known to be free to act."""
    return _attach((OrderHook.CHECK_ACTION, kind))


def before_action(
    kind: type[K],
) -> Callable[[Callable[[S, Game, Group, K], bool]], Callable[[S, Game, Group, K], bool]]:
    """Call the method just before such an action. If it returns False, the action is spent without being taken."""
    return _attach((OrderHook.BEFORE_ACTION, kind))


def after_action(kind: type[K]) -> Callable[[Callable[[S, Game, Group, K], R]], Callable[[S, Game, Group, K], R]]:
    """Call the method just after such an action. It may ask."""
    return _attach((OrderHook.AFTER_ACTION, kind), may_ask=True)


def install(game: Game, specials: Sequence[Special]) -> None:
    """Give rule objects to a game whose sides are newly made or loaded. Neither they nor a doctrine is stored."""
    game.specials = Specials(specials)
    for side in game.sides:
        for special in specials:
            if special.binds(side.seat):
                side.doctrine = special.modify_doctrine(side.doctrine)


def run(procedure: Procedure | None) -> Iterable[Question]:
    """For `yield from`: a procedure that may have had no question to ask."""
    return () if procedure is None else procedure


def run_stage(game: Game, stage: Stage) -> Procedure:
    """As Game.reach, for a stage at which questions may be asked."""
    for handler in game.specials.handlers[stage]:
        yield from run(handler(game))


def run_moment(game: Game, moment: TurnMoment) -> Procedure:
    for handler in game.specials.seat_handlers[type(moment), moment.side.seat]:
        yield from run(handler(game, moment))
