"""A Hero card that a side holds beyond its hand."""

from dataclasses import dataclass
from typing import Annotated

from referee.rules.cardplay import deck
from referee.rules.cardplay.discards import Discard
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import HandSize
from referee.rules.model.hooks import Special, at, check_order, modify
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Illegal, Order
from referee.rules.model.state import Game, Side
from referee.rules.movement.terrain_cards import TakeTerrain
from referee.rules.variants.battlefield.events import SpareHeroEvent
from referee.stored import key

RULE = "2.4"


@dataclass(slots=True)
class SpareCard(RuleState):
    per_nation = True
    number: Annotated[int | None, key("spare hero")] = None  # until it is played


@dataclass(frozen=True)
class SpareHero(Special):
    """The card lies in the hand, which is one larger for it. It can leave only face up, so all know where it is."""

    name = "spare hero"
    states = (SpareCard,)
    about = """holds one of the deck's Hero cards beyond its hand, until it plays it as a Hero. The card cannot be
        discarded."""
    news = {SpareHeroEvent: "@item {{ who(e.seat) }} took {{ eyes.card(e.card, e.seat) }} as a spare [{{ rule }}]."}

    def spare(self, game: Game) -> SpareCard:
        return game.notes.of(SpareCard, self.side(game).nation)

    @at(Stage.AFTER_LINE_UPS)
    def set_aside(self, game: Game) -> None:
        if heroes := [card for card in game.deck.discard if game.cards[card].faces[0].kind == "hero"]:
            self.spare(game).number = min(heroes)
            deck.take_out(game, min(heroes))

    @at(Stage.BEFORE_FIRST_TURN)
    def hand_over(self, game: Game) -> None:
        if card := self.spare(game).number:
            deck.bring_back(game, card, self.side(game))
            game.tell(SpareHeroEvent(RULE, seat=self.side(game).seat, card=card))

    def _held(self, game: Game) -> bool:
        return self.spare(game).number in self.side(game).hand

    @modify(HandSize)
    def enlarge_hand(self, game: Game, size: HandSize) -> None:
        size.tally.add("spare Hero", int(size.side.seat == self.seat and self._held(game)), RULE)

    @check_order(Order)
    def refuse_other_uses(self, game: Game, side: Side, order: Order) -> None:
        spent = order.card if isinstance(order, Discard | TakeTerrain) and side.seat == self.seat else None
        if spent and spent == self.spare(game).number:
            raise Illegal(RULE, f"the spare Hero #{spent} is played only as a Hero, and costs you no place in the hand")

    @at(Stage.CLEANUP)
    def forget_once_played(self, game: Game) -> None:
        if not game.setting_up and not self._held(game):
            self.spare(game).number = None

    def remarks(self, game: Game, seat: int) -> list[str]:
        whose = "You hold" if seat == self.seat else f"The {self.side(game).nation.title()} side holds"
        return [f"{whose} the spare Hero #{self.spare(game).number}."] if self._held(game) else []
