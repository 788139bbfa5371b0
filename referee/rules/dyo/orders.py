"""The questions of design-your-own, and the orders that answer them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from referee.rules.dyo.advice import suggest
from referee.rules.dyo.limits import check_purchase
from referee.rules.dyo.prices import Purchase, Shop
from referee.rules.model.questions import Illegal, Order, Question
from referee.rules.model.state import Game
from referee.stored import key

HIGHEST_BID = 999
USUAL_DEFENCE = 240  # points: a squad as in scenario A
ODDS = (130, 115, 145)  # per cent of the defence, at which an attack is proposed


@dataclass(slots=True)
class Bargain(Question):
    step: str = ""
    shop: Shop | None = None
    offer: Purchase | None = None  # a defence that another has proposed


def shop_of(asked: Question) -> Shop:
    assert isinstance(asked, Bargain)
    assert asked.shop
    return asked.shop


@dataclass(frozen=True)
class Pick(Order, key="Pick"):
    nation: Annotated[str, key("nation")]
    untimely = ("43.2", "sides are not being chosen now")

    def check(self, game: Game, asked: Question) -> None:
        if self.nation not in (nations := [army.nation for army in game.terms.armies]):
            raise Illegal(asked.rule, f"the sides are {' and '.join(nations)}")

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        nations = [army.nation for army in game.terms.armies]
        return map(cls, sorted(nations, key=lambda nation: nation != asked.side.nation))


@dataclass(frozen=True)
class Bid(Pick, key="Bid"):
    points: Annotated[int, key("points")] = 0
    untimely = ("43.1", "no bid for a side is asked for now")

    def check(self, game: Game, asked: Question) -> None:
        super().check(game, asked)
        most = asked.facts.get("most", {}).get(self.nation, HIGHEST_BID)
        if not 0 <= self.points <= most:
            raise Illegal(asked.rule, f"a bid for that side is 0 to {most} points")

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        return (cls(army.nation, points) for points in (10, 0, 20) for army in game.terms.armies)


@dataclass(frozen=True)
class Ready(Order, key="Ready"):
    untimely = ("43.3", "no draw is waiting for you")


@dataclass(frozen=True)
class Agree(Order, key="Agree"):
    untimely = ("43.35", "no defence has been proposed to you")


@dataclass(frozen=True)
class Buy(Order, key="Buy"):
    purchase: Annotated[Purchase, key("purchase")]
    untimely = ("43.2", "nothing is to be bought now")

    def check(self, game: Game, asked: Question) -> None:
        check_purchase(shop_of(asked), self.purchase)

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        shop = shop_of(asked)
        if Agree in asked.accepts:
            return
        if shop.budget is not None:
            sums = [shop.budget]
        elif defence := shop.terms.armies[1 - shop.seat].force.points:
            sums = [max(defence, USUAL_DEFENCE // 2) * odds // 100 for odds in ODDS]
        else:
            sums = [USUAL_DEFENCE]
        yield from (cls(purchase) for points in sums if (purchase := suggest(shop, points)))
