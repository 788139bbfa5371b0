"""Buying a battle's force from the roster (42.1, 42.41, 42.5 and 43.2, as the historical rules have them)."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from referee.campaign.choices import Wishes
from referee.campaign.leaders import LEADERS_ARMS, could_lead
from referee.campaign.roster import NAMESAKE, RosterLine
from referee.orders.buying import read_design, write_design
from referee.rules.dyo.limits import check_card, check_items
from referee.rules.dyo.orders import Bargain, Buy
from referee.rules.dyo.prices import Lot, Purchase, Shop, equip
from referee.rules.loading.playable import check_force
from referee.rules.model.forces import Soldier
from referee.rules.model.questions import Illegal
from referee.rules.model.terms import Terms
from referee.rules.sequence.setup import new_game
from referee.rules.variants.campaign.battle_result import at_stake

MOST_CARDS = 20


@dataclass(frozen=True)
class Depot(Shop):
    """A shop whose men are a roster's. Prices stay as printed."""

    men: dict[int, RosterLine] = field(default_factory=dict)
    machines: dict[int, Soldier] = field(default_factory=dict)
    replaces: bool = True
    partisans: bool = False
    means: int | None = None  # campaign points, where they limit a force
    usual: int | None = None  # what the usual purchase spends at most, if not the whole budget
    bars: tuple[str, ...] = ()  # what the campaign does not let it buy
    no_premium: bool = False

    def share(self, troops: str) -> int:
        return 100 if self.no_premium else super().share(troops)

    @property
    def roster(self) -> dict[int, Soldier]:
        men = {n: man.card if man.gone else man.soldier(man.leads) for n, man in self.men.items() if n != NAMESAKE}
        return men | self.machines


def _holds(check: Callable[..., None], *what: object) -> bool:
    try:
        check(*what)
    except Illegal:
        return False
    return True


def _check_men(depot: Depot, purchase: Purchase) -> None:
    if purchase.troops and (depot.partisans or purchase.troops == "partisan"):
        raise Illegal("43.5", "the campaign says where partisans fight, and they are of one kind")
    if depot.partisans and set(purchase.men) & set(depot.machines):
        raise Illegal("37.1", "partisans have no guns or vehicles")
    machines = [machine for n in purchase.men if n in depot.machines and (machine := depot.machines[n].machine)]
    wanted = {"guns" if machine.towed else "vehicles" for machine in machines}
    wanted |= {item.split()[0] for item in purchase.gear} | ({purchase.troops} - {depot.army.troops})
    wanted |= {"reinforcements"} if purchase.random or any(lot.after for lot in purchase.lots) else set()
    wanted |= {depot.men[number].arm for number in purchase.men if number in depot.men}
    for barred in (each for each in depot.bars if each in wanted):
        raise Illegal("42.1", f'in this battle the campaign does not let you buy "{barred}"')
    check_items(depot, purchase)
    bought = [depot.men[number] for number in purchase.men if number in depot.men]
    for man in bought:
        if man.out_for:
            raise Illegal("42.4", f"{man.name} is wounded")
        if man.gone and (man.card.leads or man.remnant or not depot.replaces):
            raise Illegal(
                "42.41" if depot.replaces else "Historical R", f"{man.name} is {man.gone}, and is not replaced"
            )
        if man.gone and (idle := _idle(depot, purchase, man.arm)):
            raise Illegal("Historical 42.41", f"{man.name} is replaced only if you also buy {', '.join(idle)}")
    start = [depot.roster[number] for lot in purchase.lots if not lot.after for number in lot.men]
    staked = sum(bool(man.gone) for man in bought) + sum(
        at_stake(depot.terms.data, card.machine, card.weapon) for card in start
    )
    if depot.means is not None and staked > depot.means:
        why = f"that force and its replacements could cost {staked} campaign points, and you have {depot.means}"
        raise Illegal("Historical points", why)
    for post in "SL", "ASL":
        if sum(man.leads == post for man in bought) > 1:
            raise Illegal("42.1", f"a force has only one {post}")


def _idle(depot: Depot, purchase: Purchase, arm: str) -> list[str]:
    """Like-armed men who could be bought, and are not."""
    men = [man for n, man in depot.men.items() if man.fit and man.arm == arm and n not in purchase.men]
    troops = depot.troops(purchase)
    return [
        man.name for man in men if not man.leads and not man.remnant and _holds(check_card, depot, man.number, troops)
    ]


def _leaders(depot: Depot) -> list[RosterLine]:
    able = could_lead(depot.men.values(), historical=True)
    return [man for man in able if _holds(check_card, depot, man.number, depot.army.troops)]


def _check(depot: Depot, purchase: Purchase) -> None:
    _check_men(depot, purchase)
    able = _leaders(depot)
    if able and not any(man.number in purchase.men for man in could_lead(depot.men.values(), historical=True)):
        raise Illegal("42.2", f"buy a man who can be your SL: {', '.join(man.name for man in able)}")
    check_force(equip(depot, purchase), depot.seat)


def _of(men: list[int]) -> Purchase:
    return Purchase((Lot(0, tuple(sorted(men))),) if men else ())


def _usual(depot: Depot) -> Purchase:
    """Two leaders, a machine gun, and then riflemen: the living before the dead, and the steadiest first."""
    depot = replace(depot, budget=depot.budget if depot.usual is None else depot.usual)
    men = sorted(depot.men.values(), key=lambda man: (bool(man.gone), man.arm != "rifle", -man.morale))
    assistants = [man for man in men if man.leads == "ASL" and man.fit and not depot.partisans]
    guns = [man for man in men if man.arm in ("lmg", "bar") and not man.leads and not man.out_for]
    ranks = [man for man in men if man.arm in LEADERS_ARMS and not man.leads]
    for wanted in [*assistants[:1], *guns[:1], *ranks], ranks:
        bought: list[int] = []
        for man in *_leaders(depot)[:1], *wanted:
            if len(bought) < MOST_CARDS and _holds(_check_men, depot, _of([*bought, man.number])):
                bought.append(man.number)
        if _holds(_check, depot, _of(bought)):
            return _of(bought)
    return Purchase()


def buy(depot: Depot, wishes: Wishes) -> Terms:
    """The depot's terms with the purchase in them. Raises Illegal or Unreadable."""
    about = f"Buy your force, for up to {depot.budget} points. Prices are as printed."
    about += f" Its loss may cost you at most {depot.means} campaign points." * (depot.means is not None)
    about += f" You may not buy: {', '.join(depot.bars)}." * bool(depot.bars)
    given = any(line.lower().startswith("buy") for line in wishes.whole)
    lines = wishes.take("buy", about, "43.2", lambda: write_design(Buy(_usual(depot))))
    order = read_design(lines, Bargain("design", "43.2", new_game(depot.terms).sides[depot.seat], (Buy,), shop=depot))
    assert isinstance(order, Buy)
    # Buying nothing is in order only for a side that can field no force.
    if given and (order.purchase != Purchase() or (wishes.given and _usual(depot) != Purchase())):
        _check(depot, order.purchase)
    wishes.settled += write_design(order)
    return equip(depot, order.purchase)
