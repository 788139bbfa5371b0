"""Where and how the groups of a side, or of all, begin. Terrain that is dealt to them is in billets.py."""

from dataclasses import dataclass

from referee.rules.cardplay import deck
from referee.rules.model.hooks import Special
from referee.rules.model.questions import Illegal, Order
from referee.rules.model.state import Game, Side
from referee.rules.sequence.setup import Place

RULE = "2.4"


@dataclass(frozen=True)
class StartAt(Special):
    name = "start at"
    holds = "either"
    about = "starts at range chit {{ it.chit }}."
    chit: int

    def deployed(self, game: Game) -> None:
        for group in game.groups():
            if self.binds(group.seat):
                group.chit = self.chit


@dataclass(frozen=True)
class OwnTerrainOnly(Special):
    name = "own terrain only"
    holds = "either"
    about = "places no terrain on the enemy before play."

    def veto(self, game: Game, side: Side, order: Order) -> None:
        if self.binds(side.seat) and isinstance(order, Place) and order.target.seat != side.seat:
            raise Illegal(RULE, "in this scenario you place no terrain on the enemy")


@dataclass(frozen=True)
class WalkingWounded(Special):
    name = "walking wounded"
    about = "draws a Random Number for each man before play. On a red 1 he starts wounded."
    news = {
        "wound_draw": "@item{{ '.grave' if e.hit else '' }} {{ e.man }} of {{ g(e.group) }} drew"
        " {{ drawn(e.drawn) }}: {{ 'he began WOUNDED' if e.hit else 'unhurt' }} [{{ rule }}]."
    }

    def shuffled(self, game: Game) -> None:
        for group, man in self.side(game).men():
            if not man.machine:
                card = deck.turn_up(game)
                man.wounded |= card.signed == -1
                game.tell("wound_draw", RULE, group=group, man=man, drawn=card, hit=card.signed == -1)
        deck.shuffle(game)
