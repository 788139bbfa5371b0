"""What all actions share: a group takes one a turn (4.2)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, ClassVar, Self

from referee.rules.model.hook_kinds import OrderHook
from referee.rules.model.hooks import run
from referee.rules.model.questions import Illegal, Order, Procedure, Question, own_group
from referee.rules.model.state import Game, Group, Side, Spot
from referee.stored import key

_CHECK_ACTION = OrderHook.CHECK_ACTION  # looked up once, since listing the legal orders is most of the work


@dataclass(frozen=True)
class Action(Order):
    group: Annotated[str, key("group")]
    by_men: ClassVar[bool] = True  # the group must have someone in it
    ends_move: ClassVar[bool] = False
    while_stunned: ClassVar[bool] = False
    takes: ClassVar[str] = ""  # a kind of card without which no group need be asked to propose it

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        """Raise Illegal if its own rules forbid it."""

    def act(self, game: Game, side: Side, group: Group) -> Procedure | None:
        raise NotImplementedError

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterable[Self]:
        return (cls(group.letter),)

    def partner(self) -> str:
        """A second group whose action it also takes."""
        return ""

    def movement_cards(self) -> tuple[int, ...]:
        return ()

    def only_movement(self) -> bool:
        """Whether it is nothing but the play of Movement cards (45.11)."""
        return bool(self.movement_cards())

    def targets(self) -> tuple[Spot, ...]:
        """The groups that it attacks or infiltrates."""
        return ()

    def actors(self, side: Side) -> list[Group]:
        return [own_group(side, letter) for letter in (self.group, self.partner()) if letter]

    def check(self, game: Game, asked: Question) -> None:
        side = asked.side
        may_act(side)
        actors = self.actors(side)
        for group in actors:
            self._ready(game, side, group)
        self.allowed(game, side, actors[0])

    def _ready(self, game: Game, side: Side, group: Group) -> None:
        if group.acted:  # 4.21, 4.22, 4.23, 4.24, 4.25
            raise Illegal("4.2", f"group {group.letter} has already taken its one action this turn")
        if self.by_men and not group.men:
            raise Illegal("17.8", f"the men of group {group.letter} are all between groups")
        if (tank := group.afv) and tank.hull and tank.hull.stunned and not (self.while_stunned or group.infantry):
            raise Illegal("28.45", f"the {tank.name} is stunned")
        if group.heading and not self.ends_move and owes_terrain(side, group):
            raise Illegal("17.7", f"group {group.letter} must take terrain to finish changing places")
        self.check_by_specials(game, side, group)

    def check_by_specials(self, game: Game, side: Side, group: Group) -> None:
        """Raise Illegal if a rule object forbids the group to take it."""
        for handler in game.specials.order_handlers[_CHECK_ACTION, type(self)]:
            handler(game, side, group, self)

    def play(self, game: Game, side: Side) -> Procedure:
        actors = self.actors(side)
        for group in actors:
            group.acted = True
        side.actions += len(actors)
        for handler in game.specials.order_handlers[OrderHook.BEFORE_ACTION, type(self)]:
            if not handler(game, actors[0], self):
                return
        if side.doctrine.moves_freely and self.only_movement():
            side.free_actions += len(actors)  # 45.11
        if not game.stopped:  # 16.3
            yield from run(self.act(game, side, actors[0]))
        for handler in game.specials.order_handlers[OrderHook.AFTER_ACTION, type(self)]:
            if not game.stopped:
                yield from run(handler(game, actors[0], self))

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        side = asked.side
        if side.discarding or (cls.takes and side.doctrine.cards_with[cls.takes].isdisjoint(side.hand)):
            return
        for group in side.groups:
            if not group.acted:
                yield from cls.propose(game, side, group)


def may_act(side: Side) -> None:
    if side.discarding:
        raise Illegal("4.3", "discards come after all actions")
    if side.spent:
        raise Illegal(side.spent, "you may do nothing else this turn")


def owes_terrain(side: Side, group: Group) -> bool:
    """Whether the group that it swaps with has accepted discarded terrain, and this one can follow (17.7)."""
    other = side.group(group.heading)
    return bool(other and other.arrived == "accepted" and not group.arrived and side.hand and group.men)
