"""What may not be bought, rule by rule."""

from collections import Counter

from referee.rules.dyo.equipment import on_sale, users
from referee.rules.dyo.prices import Purchase, Shop, bill, equip, late_groups
from referee.rules.dyo.tables import RADIOS, available
from referee.rules.loading.playable import check_force
from referee.rules.model.doctrine import doctrine
from referee.rules.model.forces import EARLY_LEADERS, Soldier, troop_types
from referee.rules.model.questions import Illegal


def check_purchase(shop: Shop, purchase: Purchase) -> None:
    check_items(shop, purchase)
    _check_leaders(shop, purchase)
    check_force(equip(shop, purchase), shop.seat)


def check_items(shop: Shop, purchase: Purchase) -> None:
    """All but what a part of a force can fail: its leaders, and its groups."""
    _check_troops(shop, purchase.troops)
    held = [number for draft in (shop.kept, *shop.kept.later) for number in draft.men]
    for number in purchase.men:
        check_card(shop, number, shop.troops(purchase))
        if number in held:
            raise Illegal(shop.rule, f"{shop.roster[number].name} is in the force already")
        held.append(number)
    for item in purchase.gear:
        check_gear(shop, item)
    for item in purchase.equipment:
        check_equipment(shop, item, [shop.card(number, purchase) for number in purchase.men])
    _check_capacity(shop, purchase, held)
    _check_late(shop, purchase)
    _check_extras(shop, purchase)
    if shop.budget is not None and (cost := bill(shop, purchase).total) > shop.budget:
        raise Illegal(shop.rule, f"that costs {cost} points, {cost - shop.budget} more than your {shop.budget}")


def troop_choices(shop: Shop) -> list[str]:
    """The type is his to choose only if neither the scenario nor a draw has named it."""
    if shop.rule != "43.2" or shop.army.troops != "line":
        return [shop.army.troops]
    early = shop.terms.scenario.dated and shop.year < shop.tables.nations[shop.army.nation].partisans_since  # 50.9
    return [troops for troops in troop_types(shop.army.nation) if troops != "partisan" or not early]


def _check_troops(shop: Shop, troops: str) -> None:
    if troops and troops not in troop_choices(shop):
        raise Illegal("43.5", f"your troops in this game are {' or '.join(troop_choices(shop))}")


def check_card(shop: Shop, number: int, troops: str) -> None:
    card = shop.roster.get(number)
    if not card:
        raise Illegal(shop.rule, f"there is no {shop.army.nation} card {number}")
    if machine := card.machine:
        kind = "guns" if machine.towed else "vehicles"
        if troops == "partisan":
            raise Illegal("37.1", "partisans have no guns or vehicles")
        if shop.market.men_only or (shop.terms.design and kind in shop.terms.design.without):
            raise Illegal("43.2", f"this game is played without {kind}")
        if not available(machine.available, shop.year, shop.enemies):
            raise Illegal("43.2", f"the {card.name} is not available in {shop.year}: its card says {machine.available}")
        return
    if shop.army.nation == "american" and number in EARLY_LEADERS and (not shop.marines or shop.year >= "1943"):
        raise Illegal("46.5", f"{card.name} leads only Marines, before 1943")
    if troops in ("elite", "second line"):
        _check_morale(shop, card, troops)


def _check_morale(shop: Shop, card: Soldier, troops: str) -> None:
    elite = troops == "elite"
    if (card.leads == "ASL" and shop.tables.nations[shop.army.nation].any_corporal) or (
        card.leads and shop.market.any_mix
    ):
        return
    if card.leads in ("SL", "ASL"):
        wanted = (max if elite else min)(other.morale for other in shop.roster.values() if other.leads == card.leads)
        if card.morale != wanted:
            raise Illegal("39.8", f"{troops} troops take an {card.leads} of Morale {wanted}, which {card.name} is not")
    elif card.morale < 2 if elite else card.morale > 4:
        limit = "at least 2" if elite else "at most 4"
        raise Illegal("39.8", f"{card.name} has Morale {card.morale}, and {troops} troops have {limit}")


def check_gear(shop: Shop, item: str) -> None:
    usual = doctrine(shop.terms.figures, shop.army.nation, "line", ())
    if (item in RADIOS and usual.radio) or item in shop.tables.nations[shop.army.nation].arms:
        return
    if item not in ("demo charge", *usual.issued):
        raise Illegal("43.7", f"the {item} is not issued to {shop.army.nation.title()} troops")
    if "" < shop.year < (since := shop.tables.gear[item].since):
        raise Illegal("43.7", f"the {item} is available from {since}, and the year is {shop.year}")


def check_equipment(shop: Shop, item: str, cards: list[Soldier]) -> None:
    if item not in on_sale(shop.terms):
        raise Illegal("43.7", f'"{item}" is for sale only if the challenge names it among the house rules')
    if shop.kept.men:
        raise Illegal("43.1", f'a force that is not bought whole has "{item}" already, by the house rule')
    if not users(item, cards):
        raise Illegal("43.7", f'none of the cards that you buy could use "{item}"')
    if item == "gas":
        usual = doctrine(shop.terms.figures, shop.army.nation, shop.army.troops, ())
        if all("smoke" not in faces for faces in usual.faces.values()):
            raise Illegal("Grist 3", "gas needs Smoke cards, which your troops cannot use")


def _check_capacity(shop: Shop, purchase: Purchase, held: list[int]) -> None:
    nation = shop.tables.nations[shop.army.nation]
    cards = shop.roster | shop.kept.all_cards(shop.army.nation, shop.terms.data)
    squads = -(-sum(not cards[number].machine for number in held) // nation.squad)
    gear = Counter([*purchase.gear, *(item for draft in (shop.kept, *shop.kept.later) for item in draft.gear)])
    for item in nation.arms:
        if gear.pop(item, 0) > 1 or any(item in lot.gear for lot in purchase.lots if lot.after):
            raise Illegal("Nisei 9", f"you may buy one {item}, for the men who start")
    radios = sum(gear[item] for item in RADIOS)
    if radios > 1 and set(purchase.gear) & set(RADIOS):
        raise Illegal("43.7", "a force has one radio at most")
    if "demo charge" in purchase.gear and gear["demo charge"] > squads:
        raise Illegal("21.11", f"a squad of up to {nation.squad} men has one demo charge at most")
    if set(purchase.gear) - {*RADIOS, *nation.arms} and gear.total() - radios > squads * nation.anti_tank:
        limit = f"a squad of up to {nation.squad} men has at most {nation.anti_tank}"
        raise Illegal("21.11", f"{limit} in demo charges and anti-tank weapons")


def _check_late(shop: Shop, purchase: Purchase) -> None:
    decks = shop.terms.scenario.decks
    if purchase.snipers_after and not (shop.market.late_snipers and purchase.snipers and not shop.snipers):
        raise Illegal("43.6", "in this game snipers are bought for the start")
    if (most := shop.market.late_groups) and (purchase.random or len(late_groups(shop, purchase)) > most):
        why = f"reinforcements come in {most} groups at most, each vehicle as one, and none at random"
        raise Illegal("43.4", why)
    if any(not 0 <= after < decks for after in (purchase.snipers_after, *(lot.after for lot in purchase.lots))):
        raise Illegal("43.4", f"the game ends with deck {decks}, so reinforcements come after an earlier one")
    together = [lot.after for lot in purchase.lots if not (lot.after and shop.market.late_groups)]
    if len(set(together)) < len(together):
        raise Illegal("43.4", "all that arrives at one time is bought together")
    late = sum(len(lot.men) for lot in purchase.lots if lot.after)
    start = len(shop.kept.men) + len(purchase.men) - late
    if late and not shop.market.any_mix and 2 * (late + sum(len(party.men) for party in shop.kept.later)) > start:
        raise Illegal("43.41", f"{start} cards at the start allow {start // 2} as reinforcements")


def _check_extras(shop: Shop, purchase: Purchase) -> None:
    has = shop.snipers and 1 + (shop.troops(purchase) == "partisan")  # 37.4
    if purchase.snipers and not has < purchase.snipers <= 2:
        raise Illegal("43.6", f"you have {'a double' if has == 2 else 'a'} sniper without buying one")
    if purchase.random and any(clause.name == "random reinforcements" for clause in shop.part.specials):
        raise Illegal("48.1", "the scenario gives you random reinforcements already")
    decks = shop.terms.scenario.decks
    if len({deck for deck in purchase.random if 1 <= deck <= decks}) < len(purchase.random):
        raise Illegal("48.1", f"random reinforcements are bought for decks 1 to {decks}, each once")


def _check_leaders(shop: Shop, purchase: Purchase) -> None:
    bought = [role for number in purchase.men if (role := shop.roster[number].leads)]
    roles = [*bought, *filter(None, (shop.roster[number].leads for number in shop.kept.men))]
    if shop.troops(purchase) == "partisan":
        if bought and len(roles) > 1:
            raise Illegal("37.1", "partisans have only one leader")
        if shop.rule == "43.2" and not roles:
            raise Illegal("43.2", "buy one leader")
    elif shop.rule == "43.2" and not shop.market.any_mix and not len(roles) == len(set(roles)) == 2:
        raise Illegal("43.2", "buy exactly one SL and one ASL; a commissar may stand in for either")
