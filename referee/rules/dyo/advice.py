"""A sound purchase for so many points: what the referee suggests, and what the automatic player buys."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from referee.rules.dyo.limits import check_items, check_purchase
from referee.rules.dyo.prices import Lot, Purchase, Shop
from referee.rules.dyo.tables import design_tables
from referee.rules.model.questions import Illegal
from referee.rules.model.terms import BadTerms, Force, Terms

MOST_CARDS = 20


def suggest(shop: Shop, points: int) -> Purchase | None:
    shop = replace(shop, budget=points)
    with suppress(Illegal):
        if shop.market.required:  # then its lists are whole purchases
            check_purchase(shop, listed := _as_purchase(shop.army.force))
            return listed
    for wishes in _wish_lists(shop):
        men: list[int] = []
        for number in wishes:
            if len(men) + len(shop.kept.men) < MOST_CARDS and _holds(check_items, shop, [*men, number]):
                men.append(number)
        for count in range(len(men), -1, -1):
            if _holds(check_purchase, shop, men[:count]):
                return _of(men[:count])
    return None


def check_budgets(terms: Terms) -> None:
    """A scenario is rebought only if each side could field a force, even in the first year of the table."""
    scenario = terms.scenario
    for seat in scenario.buyers() if terms.design and terms.design.form == "rebuy" else ():
        shop = Shop("43.2", terms, seat, year=design_tables(terms.data).years[-1])
        if not suggest(shop, shop.part.budget or scenario.budget):
            raise BadTerms(f"scenario {scenario.id} has no budget that buys a {terms.armies[seat].nation} force")


def _as_purchase(force: Force) -> Purchase:
    lots = (Lot(0, force.men, force.gear), *(Lot(each.after, each.men, each.gear) for each in force.later))
    snipers = [each.model_dump()["count"] for each in force.specials if each.name == "snipers"]
    return Purchase(lots, force.troops, sum(snipers))


def _of(men: list[int]) -> Purchase:
    return Purchase((Lot(0, tuple(sorted(men))),) if men else ())


def _holds(check: Callable[[Shop, Purchase], None], shop: Shop, men: list[int]) -> bool:
    try:
        check(shop, _of(men))
    except Illegal:
        return False
    return True


def _wish_lists(shop: Shop) -> Iterator[list[int]]:
    """The printed force if there is one; else a machine gun and steady riflemen; else the cheapest men."""
    roster, weapons = shop.roster, shop.terms.data.weapons
    cheapest = sorted((n for n in roster if _holds(check_items, shop, [n])), key=lambda n: roster[n].points)
    roles = () if shop.kept.men else ("SL",) if shop.army.troops == "partisan" else ("SL", "ASL")
    leaders = [number for role in roles for number in [n for n in cheapest if roster[n].leads == role][:1]]
    kinds = {n: weapons[roster[n].weapon].kind for n in cheapest if not roster[n].machine and not roster[n].leads}
    rifles = [number for number, kind in kinds.items() if kind.endswith(("rifle", "pistol"))]
    steady = sorted(rifles, key=lambda n: (kinds[n].endswith("pistol"), abs(roster[n].morale - 3)))
    guns = [number for number, kind in kinds.items() if kind in ("lmg", "bar")]
    printed = sorted((n for n in shop.army.force.men if not roster[n].leads), key=lambda n: -roster[n].points)
    yield [*leaders, *printed, *steady] if printed else [*leaders, *guns[:1], *steady[:9], *guns[1:2], *steady[9:]]
    yield [*leaders, *rifles]
