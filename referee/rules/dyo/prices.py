"""A purchase, what it costs, and the terms that it leads to (43.4 to 43.7)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from referee.rules.data.derived import parent_of
from referee.rules.dyo.equipment import price_of
from referee.rules.dyo.tables import RADIOS, Tables, design_tables
from referee.rules.model.forces import EARLY_LEADERS, Soldier
from referee.rules.model.tally import Tally
from referee.rules.model.terms import Added, Army, Clause, Force, Market, Part, Reinforcement, Scenario, Terms
from referee.stored import StoredData, key


@dataclass(frozen=True)
class Lot(StoredData):
    """Cards and secondary weapons that arrive together."""

    after: Annotated[int, key("after")] = 0  # decks
    men: Annotated[tuple[int, ...], key("men")] = ()
    gear: Annotated[tuple[str, ...], key("gear")] = ()


@dataclass(frozen=True)
class Purchase(StoredData):
    lots: Annotated[tuple[Lot, ...], key("lots")] = ()
    troops: Annotated[str, key("troops")] = ""  # empty for the side's own
    snipers: Annotated[int, key("snipers")] = 0  # that he is to have in all; 0 for what the scenario gives
    random: Annotated[tuple[int, ...], key("random")] = ()  # decks with random reinforcements
    equipment: Annotated[Added[str], key("equipment")] = ()  # by the names of its rules
    snipers_after: Annotated[int, key("snipers_after")] = 0  # decks

    @property
    def men(self) -> list[int]:
        return [number for lot in self.lots for number in lot.men]

    @property
    def gear(self) -> list[str]:
        return [item for lot in self.lots for item in lot.gear]


@dataclass(frozen=True)
class Shop:
    """What one side may buy, and under which rule."""

    rule: str
    terms: Terms
    seat: int  # in those terms
    budget: int | None = None
    year: str = ""  # empty if there is none

    @property
    def army(self) -> Army:
        return self.terms.armies[self.seat]

    @property
    def part(self) -> Part:
        return self.terms.scenario.sides[self.seat]

    @property
    def tables(self) -> Tables:
        return design_tables(self.terms.data)

    @property
    def roster(self) -> dict[int, Soldier]:
        """With the scenario's blank cards, if it has any."""
        army, data = self.army, self.terms.data
        return data.roster[army.nation] | {blank.number: blank.card(army.nation, data) for blank in army.force.blanks}

    @property
    def enemies(self) -> list[str]:
        return [army.nation for army in self.terms.armies if army is not self.army]

    @property
    def kept(self) -> Force:
        """What the side has without buying it."""
        return self.army.force if self.rule == "43.1" else Force(men=())

    @property
    def market(self) -> Market:
        return self.terms.scenario.market or Market()

    @property
    def snipers(self) -> int:
        return int("sniper" not in (*self.terms.scenario.cower, *self.part.cower))

    @property
    def marines(self) -> bool:
        barred = any(each.name == "no marines" for each in (*self.terms.specials, *self.terms.scenario.specials))
        return self.army.nation == "american" and "japanese" in self.enemies and not barred

    def troops(self, purchase: Purchase) -> str:
        return purchase.troops or self.army.troops

    def share(self, troops: str) -> int:
        """The per cent of the printed price that such troops pay (43.5)."""
        return self.tables.troops.get(troops, 100)

    def card(self, number: int, purchase: Purchase) -> Soldier:
        """As printed; but before 1943 a Marine has a bolt-action rifle, for a point less (46.5)."""
        card = self.roster[number]
        early = "" < self.year < "1943" or set(EARLY_LEADERS) & {*self.kept.men, *purchase.men}
        if self.marines and early and card.weapon == "american/semi-automatic rifle":
            return card.model_copy(update={"weapon": "american/bolt-action rifle", "points": card.points - 1})
        return card


def gear_price(tables: Tables, item: str, nation: str, troops: str) -> int:
    if item not in RADIOS:
        return tables.nations[nation].arms.get(item) or tables.gear[item].points
    figures = tables.nations[nation]
    return figures.radio * (RADIOS.index(item) + 1) // (2 if troops in figures.half_price_radio else 1)


def _late_share(tables: Tables, after: int, share: int | None = None) -> int:
    return (after and share) or tables.late[min(after, len(tables.late) - 1)]  # 43.4


def _charges(shop: Shop, purchase: Purchase) -> Iterator[tuple[str, int, str]]:
    """Each thing that is paid for, its price in hundredths of a point, and the rule."""
    troops, tables = shop.troops(purchase), shop.tables
    for lot in purchase.lots:
        cards = sum(shop.card(number, purchase).points for number in lot.men)
        gear = sum(gear_price(tables, item, shop.army.nation, troops) for item in lot.gear)
        if lot.after:
            price = (cards + gear) * _late_share(tables, lot.after, shop.market.late)
            yield f"after deck {lot.after}, {cards + gear} in full", price, "43.4"
        else:
            yield f"{len(lot.men)} card{'s' * (len(lot.men) != 1)}", cards * 100, shop.rule
            yield ", ".join(lot.gear), gear * 100, "43.7"
    for item in purchase.equipment:
        yield item, price_of(item, [shop.card(number, purchase) for number in purchase.men]) * 100, "43.7"
    share = _late_share(tables, purchase.snipers_after, shop.market.late)
    yield "sniper", tables.sniper * (purchase.snipers > 0 and not shop.snipers) * share, "43.6"
    yield "second sniper", tables.second_sniper * (purchase.snipers == 2) * share, "43.6"
    for deck in purchase.random:
        yield f"random, deck {deck}", tables.random_reinforcements * _late_share(tables, deck - 1), "48.1"


def bill(shop: Shop, purchase: Purchase) -> Tally:
    total, troops, charges = Tally(), shop.troops(purchase), list(_charges(shop, purchase))
    for what, hundredths, rule in charges:
        total.add(what, -(-hundredths // 100), rule)
    pool = shop.tables.nations[shop.army.nation].pool.get(troops)
    price = -(-total.total * 100 // pool) if pool else total.total * shop.share(troops) // 100
    total.add(f"{troops} troops", price - total.total, "43.5")
    if shop.market.fractions and not pool:
        exact = sum(hundredths for _, hundredths, _ in charges) * shop.share(troops)
        total.add("fractions, rounded only once", -(-exact // 10_000) - total.total, "43.4")
    return total


def equip(shop: Shop, purchase: Purchase) -> Terms:
    """The shop's terms, with this side's purchase in them."""
    kept, start = shop.kept, next((lot for lot in purchase.lots if not lot.after), Lot())
    later = [*kept.later, *late_groups(shop, purchase)]
    arms = shop.tables.nations[shop.army.nation].arms
    force = Force(
        men=(*kept.men, *start.men),
        gear=(*kept.gear, *(item for item in start.gear if item not in arms)),
        specials=(
            *kept.specials,
            *(_issued(shop, item) for item in start.gear if item in arms),
            *(Clause(name=item) for item in purchase.equipment),
            *_rules(shop, purchase),
        ),
        bought=not kept.men,
        blanks=shop.army.force.blanks,
        # The cheaper force would set up first (4.1), which must not betray a price.
        points=0 if shop.market.required else kept.points + bill(shop, purchase).total,
        later=tuple(sorted(later, key=lambda party: party.after)),
    )
    men = {n: card for n, card in shop.army.men.items() if any(n in draft.men for draft in (kept, *kept.later))}
    men |= {number: shop.card(number, purchase) for number in purchase.men}
    armies = list(shop.terms.armies)
    armies[shop.seat] = shop.army.model_copy(update={"troops": shop.troops(purchase), "force": force, "men": men})
    scenario, by_rule = shop.terms.scenario, _snipers_by_rule(shop)
    ruled = scenario.buyers() if by_rule else []
    if all(armies[seat].force.bought for seat in ruled):  # until then, the next buyer must still pay for a sniper
        scenario = _snipers_by_side(scenario, ruled)
    sides = list(scenario.sides)
    sides[shop.seat] = _with_extras(sides[shop.seat], replace(purchase, snipers=0) if by_rule else purchase)
    scenario = scenario.model_copy(update={"sides": tuple(sides)})
    return shop.terms.model_copy(update={"armies": tuple(armies), "scenario": scenario})


def _snipers_by_side(scenario: Scenario, ruled: list[int]) -> Scenario:
    """A ban on snipers for all becomes one for each side, but for the seats whose own rule decides."""
    if "sniper" not in scenario.cower:
        return scenario
    sides = tuple(
        part if seat in ruled else part.model_copy(update={"cower": (*part.cower, "sniper")})
        for seat, part in enumerate(scenario.sides)
    )
    cower = tuple(kind for kind in scenario.cower if kind != "sniper")
    return scenario.model_copy(update={"sides": sides, "cower": cower})


def _snipers_by_rule(shop: Shop) -> bool:
    """Whether the force's own rule says what snipers it has, and not the scenario, which all can see."""
    return shop.market.secret or shop.market.late_snipers


def _rules(shop: Shop, purchase: Purchase) -> Iterator[Clause]:
    if _snipers_by_rule(shop):
        count = purchase.snipers or shop.snipers
        yield Clause.model_validate({"name": "snipers", "count": count, "after": purchase.snipers_after})
    if shop.market.secret:
        start = tuple(lot for lot in purchase.lots if not lot.after)
        at_once = Purchase(start, purchase.troops, 0 if purchase.snipers_after else purchase.snipers)
        yield Clause.model_validate({"name": "secret force", "held": (shop.budget or 0) - bill(shop, at_once).total})


def late_groups(shop: Shop, purchase: Purchase) -> list[Reinforcement]:
    return [party for lot in purchase.lots if lot.after for party in _parties(shop, lot)]


def _issued(shop: Shop, weapon: str) -> Clause:
    return Clause.model_validate({"name": "extra weapon", "weapon": f"{parent_of(shop.army.nation)}/{weapon}"})


def _parties(shop: Shop, lot: Lot) -> list[Reinforcement]:
    """The men come as one group, and each vehicle as its own (28.11)."""
    vehicles = [n for n in lot.men if (machine := shop.roster[n].machine) and not machine.towed]
    men = tuple(number for number in lot.men if number not in vehicles)
    parties = [Reinforcement(after=lot.after, men=men, gear=lot.gear)] if men or lot.gear else []
    return [*parties, *(Reinforcement(after=lot.after, men=(number,)) for number in vehicles)]


def _with_extras(part: Part, purchase: Purchase) -> Part:
    specials = [*part.specials, *[Clause(name="double sniper")] * (purchase.snipers == 2)]
    if purchase.random:
        specials.append(Clause.model_validate({"name": "random reinforcements", "decks": list(purchase.random)}))
    cower = tuple(kind for kind in part.cower if kind != "sniper" or not purchase.snipers)
    return part.model_copy(update={"cower": cower, "specials": tuple(specials)})
