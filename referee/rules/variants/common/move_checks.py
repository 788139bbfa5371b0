"""Moves that a scenario allows only after a draw, which a Hero card spares."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, holding, need, unlike
from referee.rules.model.hooks import Special, before_action
from referee.rules.model.questions import Illegal, Order, Procedure
from referee.rules.model.state import Game, Group, Side
from referee.rules.movement.moves import ADVANCE, RETREAT, Move
from referee.rules.variants.common.events import BalkedEvent, HeroicMoveEvent
from referee.stored import key


@dataclass(frozen=True)
class HeroicMove(Move, key="HeroicMove"):
    hero: Annotated[int, key("hero")] = field(kw_only=True)
    untimely = ("2.4", "a Hero helps a move only where a scenario says so, in your own turn")

    def _check_spared(self, game: Game, group: Group) -> "MoveCheck":
        for special in game.specials.of(MoveCheck):
            if special.due(game, group, self):
                return special
        raise Illegal("2.4", "that move needs no draw, so a Hero does nothing for it")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        holding(side, self.card, self.hero)
        need(game, side, self.hero, "hero")
        super().allowed(game, side, group)
        self._check_spared(game, group)

    def only_movement(self) -> bool:
        return False

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        deck.spend(game, side, self.hero)
        game.tell(HeroicMoveEvent(self._check_spared(game, group).rule, group=group, card=self.hero))
        yield from super().act(game, side, group)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        for hero in held(game, side, "hero")[:1]:
            cards = held(game, side, "movement")
            yield from (cls(group.letter, card, ADVANCE, hero=hero) for card in unlike(game, cards))
            yield from (cls(group.letter, card, RETREAT, hero=hero) for card in cards)


@dataclass(frozen=True)
class MoveCheck(Special):
    """A move that fails its draw costs the action and the Movement card."""

    name = "ordeal"
    holds = ""
    orders: ClassVar[tuple[type[Order], ...]] = (HeroicMove,)
    rule: ClassVar[str]
    news = {
        HeroicMoveEvent: "@item A Hero #{{ e.card }} led {{ g(e.group) }} on, with no draw [{{ rule }}].",
        BalkedEvent: "@item {{ G(e.group) }} stayed where it was, and lost its Movement card #{{ e.card }}"
        " [{{ rule }}].",
    }

    def due(self, game: Game, group: Group, move: Move) -> bool:
        raise NotImplementedError

    def passes(self, game: Game, group: Group) -> bool:
        raise NotImplementedError

    @before_action(Move)
    def draw_for_move(self, game: Game, group: Group, action: Move) -> bool:
        if isinstance(action, HeroicMove) or not self.due(game, group, action):
            return True
        if self.passes(game, group):
            return True
        deck.spend(game, game.sides[group.seat], action.card)
        game.tell(BalkedEvent(self.rule, group=group, card=action.card))
        return False
