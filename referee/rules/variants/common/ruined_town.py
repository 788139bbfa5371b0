"""Fighting in a ruined town (Stalingrad 3, 4, 7; Getting the Flock Out 3)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.combat.explosives import carried
from referee.rules.combat.malfunction import threshold
from referee.rules.model.hooks import Special, check_order
from referee.rules.model.questions import Illegal, Order, able, member
from referee.rules.model.state import Game, Group, Side, Spot
from referee.rules.movement.man_transfer import check_pillbox
from referee.rules.movement.terrain_cards import Respond, TakeTerrain
from referee.rules.sequence.action import Action
from referee.rules.sequence.setup import Place
from referee.rules.variants.common.events import WireBlownEvent
from referee.rules.variants.common.pillbox import CARD as PILLBOX
from referee.stored import key


@dataclass(frozen=True)
class Ruins(Special):
    name = "ruins"
    holds = "all"
    terrain = {"buildings": "ruins"}
    about = "Every Buildings card is Ruins, with -2 cover."


@dataclass(frozen=True)
class TrappedStreets(Special):
    name = "trapped streets"
    holds = "all"
    terrain = {"minefield": "booby trap"}
    about = "Minefield cards are Booby Traps (37.6)."


@dataclass(frozen=True)
class PillboxInTheDeck(Special):
    name = "pillbox in the deck"
    holds = "all"
    about = "The Pillbox is played like any terrain, on any group of up to three men that may be in one (23.3)."

    @check_order(Order)
    def check_garrison(self, game: Game, side: Side, order: Order) -> None:
        if isinstance(order, Place):
            spot, card = order.target, order.card
        elif isinstance(order, TakeTerrain) and not order.face_down:
            spot, card = Spot(side.seat, order.group), order.card
        elif isinstance(order, Respond) and order.accepts:
            spot, card = Spot(side.seat, order.group), None  # the one that lies on it
        else:
            return
        for group in (*game.groups(), *side.forming):
            if group.spot == spot and (card or (group.offered and group.offered.card)) == PILLBOX:
                men = game.exposed(group)
                check_pillbox(men, [man for man in men if man.secondary])


@dataclass(frozen=True)
class BlowWire(Action, key="BlowWire"):
    man: Annotated[int, key("man")]
    untimely = ("2.4", "Wire is blown up only where a scenario says so, in your own turn")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        rule = _sappers_rule(game)
        if not group.wire:
            raise Illegal(rule, f"group {group.letter} is not on Wire")
        if not carried(man := able(side, group, self.man), "demo charge"):
            raise Illegal(rule, f"{man.name} has no demo charge")

    def act(self, game: Game, side: Side, group: Group) -> None:
        man = member(side, group, self.man)
        charge, man.secondary = man.secondary, None  # 21.2
        assert charge
        card = deck.draw(game)
        dud = card.red and card.rnc >= threshold(game, side.seat, charge.spec.fails)  # 21.4
        game.tell(WireBlownEvent(_sappers_rule(game), group=group, man=man, drawn=card, dud=dud))
        if not dud:
            deck.discard_from_table(game, *group.wire)
            group.wire = []

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        return (cls(group.letter, man.number) for man in group.men if group.wire and carried(man, "demo charge"))


@dataclass(frozen=True)
class Sappers(Special):
    name = "sappers"
    holds = "either"
    orders = (BlowWire,)
    about = 'may spend a demo charge to clear all the Wire on its group: "A: blow wire". Only a dud fails.'
    news = {
        WireBlownEvent: "@item {{ e.man }} of {{ g(e.group) }} set his demo charge on the Wire: {{ drawn(e.drawn) }},"
        " {{ 'a dud' if e.dud else 'the Wire is gone' }} [{{ rule }}]."
    }
    rule: str = "Stalingrad 7"


def _sappers_rule(game: Game) -> str:
    return next(each.rule for each in game.specials.of(Sappers))
