"""The notation of design-your-own: bids, and purchases such as `buy 1-8, Wolff, demo charge`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from itertools import groupby

from referee.orders.errors import Unreadable
from referee.orders.terms import ROLES, read_side
from referee.orders.words import fold
from referee.rules.dyo.ano import Select
from referee.rules.dyo.equipment import PRICES
from referee.rules.dyo.orders import Agree, Bid, Buy, Pick, Ready, shop_of
from referee.rules.dyo.prices import Lot, Purchase, Shop
from referee.rules.dyo.sealed_bids import Forgo
from referee.rules.dyo.tables import RADIOS, design_tables
from referee.rules.model.forces import Soldier, troop_types
from referee.rules.model.game_data import SHIPPED
from referee.rules.model.questions import Order, Question
from referee.rules.model.terms import SCENARIOS, BadTerms

OPENING = r"(?:buy|bid|i bid(?= \d)|(?:i )?choose|give up)\b.*|(?:i )?agreed?\.?|draw\.?"
GEAR = {item: item for item in (*design_tables(SHIPPED).gear, *RADIOS)} | {
    "radio 5": "radio", "demolition charge": "demo charge", "at mine": "atmm",
}  # fmt: skip
EQUIPMENT = {item: item for item in PRICES} | {
    "grenades": "rifle grenades", "rifle grenade": "rifle grenades", "medics": "medic", "medical kit": "medic",
    "minesweeper": "mine sweeper", "mine detector": "mine sweeper", "flail": "mine flail",
    "mine-clearing tank": "mine flail", "phosphorus": "white phosphorus",
}  # fmt: skip
_VERBS = {"attack": "attacker", "defend": "defender", "defence": "defender", "defense": "defender"}
_SPAN = r"#?(\d{1,3})(?: ?- ?(\d{1,3}))?"
_Party = tuple[int, bool]  # the deck after which cards arrive, and whether as a second group
SNIPERS = {"sniper": 1, "double sniper": 2, "second sniper": 2}


def is_design(line: str) -> bool:
    return bool(re.fullmatch(OPENING, line.strip(), re.IGNORECASE))


def read_design(lines: Sequence[str], asked: Question) -> Order:
    """All the lines of a purchase make one order. Raises Unreadable; whether it is legal is for the table to say."""
    texts = [fold(re.sub(r"\([^()]*\)", "", part)).strip(" .,") for line in lines for part in line.split(";")]
    texts = [text for text in texts if text]
    if texts and all(text.startswith("buy") for text in texts):
        return Buy(read_purchase(texts, shop_of(asked)) if Buy in asked.accepts else Purchase())
    if texts and all(text.startswith("give up") for text in texts):
        return Forgo(_forgone(texts, shop_of(asked)) if Forgo in asked.accepts else ())
    if len(texts) != 1:
        raise Unreadable('send one answer; only a purchase takes several lines, each beginning with "buy"')
    if found := re.fullmatch(r"(?:i )?bid (-?\d{1,6})(?: points?)? (?:for|on) (?:the )?(.+)", texts[0]):
        return Bid(_nation(found[2]), int(found[1]))
    if found := re.fullmatch(r"(?:i )?choose:? (?:to (?:be |play )?)?(?:as )?(?:the )?(.+)", texts[0]):
        return _selection(found[1].rstrip("!")) if Select in asked.accepts else Pick(_nation(found[1]))
    if re.fullmatch(r"(?:i )?agreed?|draw", texts[0]):
        return Ready() if texts[0] == "draw" else Agree()
    hint = f': name whole points and a side, as in "bid 20 for {asked.side.nation}"' * (Bid in asked.accepts)
    raise Unreadable(f"this is not an answer that the referee knows{hint}")


def _nation(text: str) -> str:
    try:
        return read_side(text)[0]
    except BadTerms:
        raise Unreadable(f'"{text}" is not a nation') from None


def _selection(text: str) -> Select:
    if role := (ROLES | _VERBS).get(text.removeprefix("role ")):
        return Select("role", role)
    with suppress(BadTerms):
        nation, troops = read_side(re.sub(r"^nation(?:ality)? ", "", text))
        if troops:
            raise Unreadable(f'the scenario sets the kind of troops: write "choose {nation}"')
        return Select("nation", nation)
    name = text.removeprefix("scenario ")
    for each in SCENARIOS.values():
        if name.replace(",", "").replace(":", "") in map(_bare, (each.id, each.name, f"{each.id} {each.name}")):
            return Select("scenario", each.id)
    if text != name and re.fullmatch(r"[a-z0-9-]{1,12}", name):
        return Select("scenario", name.upper())
    raise Unreadable(
        f'"{text[:60]}" is not one scenario, nation or role: '
        'choose one thing, as in "choose scenario C", "choose german" or "choose attacker"'
    )


def _bare(name: str) -> str:
    return fold(name).replace(",", "")


def _forgone(texts: list[str], shop: Shop) -> tuple[int, ...]:
    army, men = shop.army, list[int]()
    for item in _items(",".join(text.removeprefix("give up").lstrip(":") for text in texts)):
        named = [n for n in army.force.men if item in _spellings(n, army.men[n])]
        if named[1:]:
            raise Unreadable(f'"{item}" is card {" and card ".join(map(str, named))}: give the number')
        if not named and not re.fullmatch(_SPAN, item):
            raise Unreadable(f'"{item[:60]}" is not in your starting force: name cards by number or name, with commas')
        men += named or _cards(item, shop)
    return tuple(men)


def _items(text: str) -> list[str]:
    return list(filter(None, map(str.strip, re.split(r",|\+| and ", text))))


def _spellings(number: int, card: Soldier) -> list[str]:
    return [fold(each) for each in (card.name, f"{number} {card.name}", f"{card.rank} {card.name}")]


def read_purchase(texts: list[str], shop: Shop) -> Purchase:
    """From folded lines that each begin with "buy". Raises Unreadable."""
    purchase, men, gear = Purchase(), defaultdict[_Party, list[int]](list), defaultdict[_Party, list[str]](list)
    types = troop_types(shop.army.nation)
    troops = {each: each for each in (*shop.tables.troops, *types)} | {fold(name): each for each, name in types.items()}
    for text in texts:
        found = re.fullmatch(r"buy:? ?(?:after deck (\d{1,3})\b(,? (?:as )?(?:a |the )?second group)?:?)?(.*)", text)
        assert found
        after = int(found[1] or 0)
        party = after, bool(after and found[2])
        for item in _items(found[3]):
            kind = re.sub(r" troops$|(?<=[^s])s$", "", item.replace("-", " "))
            if item in GEAR or item in shop.tables.nations[shop.army.nation].arms:
                gear[party].append(GEAR.get(item, item))
            elif item in EQUIPMENT:
                purchase = replace(purchase, equipment=tuple(dict.fromkeys((*purchase.equipment, EQUIPMENT[item]))))
            elif item in SNIPERS:
                late = after if shop.market.late_snipers else 0
                if purchase.snipers and late != purchase.snipers_after:
                    raise Unreadable("both snipers are bought for the same time")
                purchase = replace(purchase, snipers=max(purchase.snipers, SNIPERS[item]), snipers_after=late)
            elif deck := re.fullmatch(r"random(?: reinforcements)?(?: in| for)? deck (\d{1,3})", item):
                purchase = replace(purchase, random=(*purchase.random, int(deck[1])))
            elif named := troops.get(item) or troops.get(kind):
                if purchase.troops not in ("", named):
                    raise Unreadable("a force has one troop type")
                purchase = replace(purchase, troops=named)
            elif item != "nothing":
                men[party] += _cards(item, shop)
    return replace(purchase, lots=tuple(Lot(at[0], tuple(men[at]), tuple(gear[at])) for at in sorted({*men, *gear})))


def _cards(item: str, shop: Shop) -> list[int]:
    roster = shop.roster
    if span := re.fullmatch(_SPAN, item):
        numbers = list(range(int(span[1]), int(span[2] or span[1]) + 1))
        if not numbers or not set(numbers) <= set(roster):
            raise Unreadable(f'"{item}" is not a number, or a run of numbers, in your price list')
        return numbers
    spellings = {number: _spellings(number, card) for number, card in roster.items()}
    numbers = [number for number, known in spellings.items() if item in known]
    if len(numbers) > 1:
        raise Unreadable(f'"{item}" is card {" and card ".join(map(str, numbers))}: give the number')
    if not numbers:
        near = get_close_matches(
            item, [*(known[0] for known in spellings.values()), *GEAR, *EQUIPMENT, *SNIPERS], 1, 0.7
        )
        hint = f'did you mean "{near[0]}"?' if near else "put commas between the things that you buy"
        raise Unreadable(f'"{item[:60]}" is not in your price list: {hint}')
    return numbers


def spans(numbers: Iterable[int]) -> list[str]:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0])]
    return [each for run in runs for each in ([f"{run[0]}-{run[-1]}"] if run[2:] else map(str, run))]


def write_design(order: Order) -> list[str]:
    match order:
        case Bid():
            return [f"bid {order.points} for {order.nation}"]
        case Pick():
            return [f"choose {order.nation}"]
        case Select():
            return [f"choose {'scenario ' * (order.what == 'scenario')}{order.value}"]
        case Forgo():
            return [f"give up {', '.join(spans(order.men))}"]
        case Buy():
            return _write_purchase(order.purchase)
    return ["agree" if isinstance(order, Agree) else "draw"]


def _write_purchase(purchase: Purchase) -> list[str]:
    lines = []
    for at, lot in enumerate(purchase.lots):
        second = ", second group" * any(each.after == lot.after for each in purchase.lots[:at])
        arrival = f"after deck {lot.after}{second}: " * bool(lot.after)
        lines.append(f"buy {arrival}{', '.join([*spans(lot.men), *lot.gear])}")
    when = f"after deck {purchase.snipers_after}: " * bool(purchase.snipers_after)
    extras = [purchase.troops, ("", f"{when}sniper", f"{when}double sniper")[purchase.snipers], *purchase.equipment]
    extras += [f"random deck {deck}" for deck in purchase.random]
    return [*lines, *(f"buy {extra}" for extra in extras if extra)] or ["buy nothing"]
