"""Michael Anchors' "Urrah!": a whole squad may be one group."""

from dataclasses import dataclass

from referee.rules.cardplay import deck
from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import PositionDraw
from referee.rules.model.hooks import Special, check_order, modify
from referee.rules.model.questions import Illegal
from referee.rules.model.state import Game, Number, Side
from referee.rules.movement.man_transfer import MOST
from referee.rules.sequence.setup import Deploy
from referee.rules.variants.campaign.strongpoints import HoldTheStrongpoint
from referee.rules.variants.common.pillbox import Pillbox
from referee.rules.variants.house.events import WhichTenEvent

COLUMN = 4  # "4c"


@dataclass(frozen=True)
class Urrah(Special):
    name = "urrah"
    holds = "either"
    about = "may form a single group, and groups of any size."
    news = {
        WhichTenEvent: '@detail More than ten men: column 4c of #{{ e.drawn["card"] }} is red, '
        "so the draw falls on those after the tenth [{{ rule }}]"
    }

    @modify(Value.FEWEST_GROUPS)
    def allow_one_group(self, game: Game, number: Number) -> None:
        if number.value == 2:  # a scenario's own limit stands
            number.value = 1

    @modify(Value.MOST_MEN)
    def allow_any_size(self, game: Game, number: Number) -> None:
        drawn = (side.strength + len(side.muster.men) for side in game.sides)  # with any who are on no list
        number.value = max(number.value, *(len(army.men) for army in game.terms.armies), *drawn)

    @check_order(Deploy)
    def keep_pillbox_group(self, game: Game, side: Side, order: Deploy) -> None:
        holders = [special.seat for special in (*game.specials.of(Pillbox), *game.specials.of(HoldTheStrongpoint))]
        if len(order.groups) == 1 and side.seat in holders:
            raise Illegal("23.2", "your group B starts in the Pillbox, so form two groups at least")

    @modify(PositionDraw)
    def pick_beyond_tenth(self, game: Game, draw: PositionDraw) -> None:
        if len(draw.men) > MOST and COLUMN in draw.card.red_columns and self.binds(draw.group.seat):
            game.tell(WhichTenEvent("Urrah", drawn=draw.card))
            draw.man = deck.pick(game, draw.group, draw.men[MOST:], draw.why)
