"""Where and how the groups of a side, or of all, begin. Terrain that is dealt to them is in starting_terrain.py."""

from dataclasses import dataclass

from referee.rules.cardplay import deck
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hooks import Special, at, check_order
from referee.rules.model.questions import Illegal
from referee.rules.model.state import Game, Side
from referee.rules.sequence.setup import Place
from referee.rules.variants.common.events import WoundDrawEvent

RULE = "2.4"


@dataclass(frozen=True)
class StartAt(Special):
    name = "start at"
    holds = "either"
    about = "starts at range chit {{ it.chit }}."
    chit: int

    @at(Stage.AFTER_LINE_UPS)
    def set_chits(self, game: Game) -> None:
        for group in game.groups():
            if self.binds(group.seat):
                group.chit = self.chit


@dataclass(frozen=True)
class OwnTerrainOnly(Special):
    name = "own terrain only"
    holds = "either"
    about = "places no terrain on the enemy before play."

    @check_order(Place)
    def refuse_terrain_on_enemy(self, game: Game, side: Side, order: Place) -> None:
        if self.binds(side.seat) and order.target.seat != side.seat:
            raise Illegal(RULE, "in this scenario you place no terrain on the enemy")


@dataclass(frozen=True)
class WalkingWounded(Special):
    name = "walking wounded"
    about = "draws a Random Number for each man before play. On a red 1 he starts wounded."
    news = {
        WoundDrawEvent: "@item{{ '.grave' if e.hit else '' }} {{ e.man }} of {{ g(e.group) }} drew"
        " {{ drawn(e.drawn) }}: {{ 'he began WOUNDED' if e.hit else 'unhurt' }} [{{ rule }}]."
    }

    @at(Stage.BEFORE_DEAL)
    def draw_for_wounds(self, game: Game) -> None:
        for group, man in self.side(game).men():
            if not man.machine:
                card = deck.turn_up(game)
                man.wounded |= card.signed == -1
                game.tell(WoundDrawEvent(RULE, group=group, man=man, drawn=card, hit=card.signed == -1))
        deck.shuffle(game)


@dataclass(frozen=True)
class NoFirstTerrain(Special):
    name = "no first terrain"
    about = "has no terrain placed on its groups before play, by either player."

    @check_order(Place)
    def refuse_terrain(self, game: Game, side: Side, order: Place) -> None:
        if order.target.seat == self.seat:
            raise Illegal(RULE, f"in this scenario no terrain is placed on the {self.side(game).nation.title()} side")
