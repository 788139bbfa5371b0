"""What a seat is told in design-your-own: the draws and the opened bids, the question in hand, and prices."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from referee.desk.context import Context
from referee.desk.games.stored_game import Seat
from referee.orders.buying import write_design
from referee.play import Match
from referee.rules.dyo.ano import standard_scenarios
from referee.rules.dyo.equipment import BY_THE_CARD, PRICES
from referee.rules.dyo.events import DesignEvent
from referee.rules.dyo.limits import check_card, check_equipment, check_gear, troop_choices
from referee.rules.dyo.orders import Bargain, Buy
from referee.rules.dyo.prices import Purchase, Shop, gear_price
from referee.rules.dyo.tables import RADIOS
from referee.rules.model.events import Event
from referee.rules.model.questions import Illegal


def _names(seat: Seat) -> list[str]:
    return ["You" if each is seat else each.name for each in seat.game.seats]


def news(seat: Seat, events: Sequence[Event]) -> list[str]:
    words = partial(seat.game.context.words, "design.news", names=_names(seat))
    return [words(e=event.facts, rule=event.rule) for event in events if event.kind == DesignEvent.kind]


def page(seat: Seat, match: Match) -> list[str]:
    """The question in hand, which a report shows in place of the table until that is laid."""
    game, words = seat.game, seat.game.context.words
    table, asked = match.table, match.table.asked
    if result := match.result:
        return [words("endings.stopped", winners=[game.seats[n].name for n in result.winners], why=result.why)]
    assert isinstance(asked, Bargain)
    if asked.side.seat != seat.number:
        return [words("design.waiting", name=game.seats[asked.side.seat].name)]
    terms = asked.shop.terms if asked.shop else table.game.terms
    advice = [write_design(order) for order in table.options()]
    if asked.step == "ano":
        return [words("choosing.ano", asked=asked, names=_names(seat), scenarios=standard_scenarios(terms.data))]
    if asked.step in ("stake", "give up"):
        return [
            words(
                f"choosing.{asked.step.replace(' ', '_')}",
                asked=asked,
                terms=terms,
                advice=advice,
                weapons=terms.data.weapons,
            )
        ]
    text = words("design.question", asked=asked, terms=terms, advice=advice)
    if not asked.shop:
        return [text]
    offer = [words("design.offer", lines=write_design(Buy(asked.offer)))] if asked.offer else []
    setting = words("scenarios.conditions", scenario=terms.scenario)
    return [text, *offer, setting, price_list(game.context, asked.shop), words("design.how", shop=asked.shop)]


def _allowed(check: Callable[..., None], *what: Any) -> bool:
    try:
        check(*what)
    except Illegal:
        return False
    return True


def price_list(context: Context, shop: Shop) -> str:
    """All that this side may buy."""
    troops, held = shop.army.troops, [n for draft in (shop.kept, *shop.kept.later) for n in draft.men]
    numbers = [n for n in sorted(shop.roster) if n not in held and _allowed(check_card, shop, n, troops)]
    items = [
        item
        for item in (*shop.tables.gear, *RADIOS, *shop.tables.nations[shop.army.nation].arms)
        if _allowed(check_gear, shop, item)
    ]
    return context.words(
        "design.prices",
        shop=shop,
        cards={number: shop.card(number, Purchase()) for number in numbers},
        gear={item: gear_price(shop.tables, item, shop.army.nation, troops) for item in items},
        equipment={
            item: f"{PRICES[item]} {BY_THE_CARD.get(item, '')}".strip()
            for item in PRICES
            if _allowed(check_equipment, shop, item, [shop.card(number, Purchase()) for number in numbers])
        },
        troops=troop_choices(shop),
        tables=shop.tables,
        weapons=shop.terms.data.weapons,
    )
