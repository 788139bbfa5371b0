"""A squad that is bought before its game is known: `german, 1, 4-10, sniper; after deck 2: 39`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from referee.orders.buying import read_purchase, write_design
from referee.orders.errors import Unreadable
from referee.orders.terms import read_side
from referee.orders.words import LONGEST, fold
from referee.rules.dyo.limits import check_purchase
from referee.rules.dyo.orders import Buy
from referee.rules.dyo.prices import Purchase, Shop, bill, equip
from referee.rules.model.terms import Terms, agree


class ReadSquad(NamedTuple):
    nation: str
    purchase: str  # in the referee's own spelling
    points: int


def _between(terms: Terms, nations: Sequence[str]) -> Terms:
    """The same game for these nations, with nothing left to settle and nothing secret."""
    scenario, market = terms.scenario, terms.scenario.market
    scenario = scenario.model_copy(update={"market": market and market.model_copy(update={"secret": False})})
    agreed = agree(scenario, tuple(nations), (), terms.conditions, terms.data)
    return terms.model_copy(update={"scenario": agreed.scenario, "armies": agreed.armies, "design": None})


def _shop(terms: Terms, seat: int) -> Shop:
    return Shop("43.2", terms, seat, terms.scenario.sides[seat].budget or terms.scenario.budget)


def _checked(shop: Shop, words: str) -> Purchase:
    parts = re.split(r";|\bbuy\b|(?=\bafter deck\b)", words)
    purchase = read_purchase([f"buy {part.strip(' ,.')}" for part in parts], shop)
    check_purchase(shop, purchase)
    return purchase


def read_one_squad(terms: Terms, words: str) -> ReadSquad:
    """Raises BadTerms, Illegal or Unreadable."""
    found = re.fullmatch(r"([a-z -]+?) ?(?:[,:;]|(?=\d|\bbuy\b))(.+)", fold(words)) if len(words) <= LONGEST else None
    if not found:
        raise Unreadable("a squad is its nation and then its cards")
    nation, troops = read_side(found[1])
    enemy = next(army.nation for army in terms.armies[::-1] if army.nation != nation)
    shop = _shop(_between(terms, (nation, enemy)), 0)
    purchase = _checked(shop, f"{troops}, {found[2]}")
    lines = [line.removeprefix("buy ") for line in write_design(Buy(purchase))]
    return ReadSquad(nation, "; ".join(lines), bill(shop, purchase).total)


def with_squads(terms: Terms, squads: Sequence[tuple[str, str]]) -> Terms:
    """Each seat has that nation and purchase. Raises BadTerms, Illegal or Unreadable."""
    terms = unbought = _between(terms, [nation for nation, _ in squads])
    for seat, (_, words) in enumerate(squads):
        terms = equip(_shop(terms, seat), _checked(_shop(unbought, seat), words))
    return terms
