"""Jim Matt's sealed bids, "Coin Tosses Win No Friends": the higher bidder has the side, and gives up men for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated, Self

from referee.rules.dyo.events import BidsEqualEvent, BidsOpenedEvent, GivenUpEvent
from referee.rules.dyo.orders import Bid, shop_of
from referee.rules.dyo.prices import Shop
from referee.rules.dyo.steps import ask, lowest, seated, tell_sides
from referee.rules.loading.playable import check_force
from referee.rules.model.questions import Asking, Illegal, Order, Question
from referee.rules.model.state import Game
from referee.rules.model.terms import Army, Terms
from referee.stored import key

RULE = "Coin Tosses 1"
ROUNDS = 3  # of equal bids, before the cards decide
FEW = 3  # cards, among which the best fit for a bid is looked for


@dataclass(frozen=True)
class Forgo(Order, key="Forgo"):
    men: Annotated[tuple[int, ...], key("men")]
    untimely = (RULE, "no cards are to be given up now")

    def check(self, game: Game, asked: Question) -> None:
        shop = shop_of(asked)
        for at, number in enumerate(self.men):
            name = shop.roster[number].name if number in shop.roster else f"card {number}"
            if number not in shop.army.force.men:
                raise Illegal(RULE, f"{name} is not in your starting force")
            if number in self.men[:at]:
                raise Illegal(RULE, f"{name} is named twice")
        if (points := _worth(shop.army, self.men)) < (shop.budget or 0):
            raise Illegal(RULE, f"that is {points} points, and you bid {shop.budget}")
        check_force(_without(shop.terms, shop.seat, self.men), shop.seat)

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        """One: the closest fit, sparing the leaders if that can be done."""
        shop = shop_of(asked)
        army, most = shop.army, _most(shop.terms, shop.seat)
        sets = [men for count in range(1, FEW + 1) for men in combinations(army.force.men, count)]
        sets += [most[:count] for count in range(FEW + 1, len(most) + 1)]
        enough = [men for men in sets if _worth(army, men) >= (shop.budget or 0)]
        enough.sort(key=lambda men: (any(army.men[n].leads for n in men), len(men) > FEW, _worth(army, men), len(men)))
        yield cls(tuple(sorted(next(men for men in enough if _can_spare(shop.terms, shop.seat, men)))))


def _worth(army: Army, men: Sequence[int]) -> int:
    return sum(army.men[number].points for number in men)


def _without(terms: Terms, seat: int, men: Sequence[int]) -> Terms:
    armies, army = list(terms.armies), terms.armies[seat]
    left = tuple(number for number in army.force.men if number not in men)
    force = army.force.model_copy(update={"men": left, "points": max(army.force.points - _worth(army, men), 0)})
    cards = {number: card for number, card in army.men.items() if number not in men}
    armies[seat] = army.model_copy(update={"force": force, "men": cards})
    return terms.model_copy(update={"armies": tuple(armies)})


def _can_spare(terms: Terms, seat: int, men: Sequence[int]) -> bool:
    try:
        check_force(_without(terms, seat, men), seat)
    except Illegal:
        return False
    return True


def _most(terms: Terms, seat: int) -> tuple[int, ...]:
    """The dearest cards that the force can do without and still form its groups. No bid may be more than these."""
    army, men = terms.armies[seat], tuple[int, ...]()
    for number in sorted(army.force.men, key=lambda number: -army.men[number].points):
        if _can_spare(terms, seat, (*men, number)):
            men = (*men, number)
    return men


def by_stakes(game: Game) -> Asking[Terms]:
    most = {army.nation: _worth(army, _most(game.terms, seat)) for seat, army in enumerate(game.terms.armies)}
    for round_ in range(1, ROUNDS + 1):
        bids: list[Bid] = []
        for seat in 0, 1:
            bids.append(
                (yield from ask(game, seat, "stake", RULE, Bid, facts={"most": most, "last": round_ == ROUNDS}))
            )
        contested = bids[0].nation == bids[1].nation
        game.record(BidsOpenedEvent(RULE, bids=[[bid.nation, bid.points] for bid in bids], contested=contested))
        if bids[0] != bids[1]:
            break
        game.record(BidsEqualEvent(RULE, again=round_ < ROUNDS))
    winner = lowest(game, [-bid.points for bid in bids], RULE) if contested else 0
    terms = seated(game.terms, winner, bids[winner].nation)
    tell_sides(game, terms, RULE)
    if not contested or not bids[winner].points:
        return terms
    shop = Shop(RULE, terms, winner, bids[winner].points)
    order: Forgo = yield from ask(game, winner, "give up", RULE, Forgo, shop=shop)
    names = [shop.army.men[number].name for number in order.men]
    game.record(
        GivenUpEvent(RULE, seat=winner, men=names, points=_worth(shop.army, order.men), bid=bids[winner].points)
    )
    return _without(terms, winner, order.men)
