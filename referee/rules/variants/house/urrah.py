"""Michael Anchors' "Urrah!": a whole squad may be one group."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.rules.cardplay import deck
from referee.rules.model.cards import Card
from referee.rules.model.hooks import Special
from referee.rules.model.questions import Illegal, Order
from referee.rules.model.state import Game, Group, Man, Side
from referee.rules.movement.man_transfer import MOST
from referee.rules.sequence.setup import Deploy
from referee.rules.variants.campaign.strongpoints import HoldTheStrongpoint
from referee.rules.variants.common.pillbox import Pillbox

COLUMN = 4  # "4c"


@dataclass(frozen=True)
class Urrah(Special):
    name = "urrah"
    holds = "either"
    about = "may form a single group, and groups of any size."
    news = {
        "which_ten": '@detail More than ten men: column 4c of #{{ e.drawn["card"] }} is red, '
        "so the draw falls on those after the tenth [{{ rule }}]"
    }

    def figure(self, game: Game, name: str, value: int) -> int:
        if name == "fewest groups" and value == 2:  # a scenario's own limit stands
            return 1
        return max(value, *(len(army.men) for army in game.terms.armies)) if name == "most men" else value

    def veto(self, game: Game, side: Side, order: Order) -> None:
        holders = (special.seat for special in game.specials if isinstance(special, Pillbox | HoldTheStrongpoint))
        if isinstance(order, Deploy) and len(order.groups) == 1 and side.seat in holders:
            raise Illegal("23.2", "your group B starts in the Pillbox, so form two groups at least")

    def picks(self, game: Game, group: Group, men: Sequence[Man], card: Card, why: str) -> Man | None:
        if len(men) <= MOST or COLUMN not in card.red_columns or not self.binds(group.seat):
            return None
        game.tell("which_ten", "Urrah", drawn=card)
        return deck.pick(game, group, men[MOST:], why)
