"""The three forms of design-your-own, as the first step of a game (43.1 to 43.3).

The newsletter's ways of choosing a game (`ano`, `random_scenario` and `sealed_bids`) run in the same step.

Bids and purchases are orders like any other, so each is a private part of the log, and a verifier replays them. The
seats are asked in turn. An answer stays inside this procedure until all are in, and only then becomes an event. At the
end the game gets its real terms, and is mustered afresh.

Each seat but the first has written before the game begins, and the first is asked something before any card is
turned up. So every seed is in before the first shuffle.
"""

from collections.abc import Sequence

from referee.rules.cardplay import deck
from referee.rules.corrections import ANY_SUBSTITUTE
from referee.rules.dyo.ano import by_ano
from referee.rules.dyo.drawn_nations import by_cutting
from referee.rules.dyo.events import (
    AttackBidEvent,
    BidsOpenedEvent,
    DecksDrawnEvent,
    DefenceAgreedEvent,
    DefenceProposedEvent,
    FirstMoveEvent,
    ForceBoughtEvent,
    LoggedLot,
    LoggedPurchase,
    PurchaseEvent,
    RolesDrawnEvent,
    SituationDrawnEvent,
    TermsSettledEvent,
    TroopsDrawnEvent,
    YearDrawnEvent,
)
from referee.rules.dyo.orders import Agree, Bid, Buy, Pick, Ready
from referee.rules.dyo.prices import Purchase, Shop, bill, equip
from referee.rules.dyo.random_scenario import at_random
from referee.rules.dyo.sealed_bids import by_stakes
from referee.rules.dyo.spanish_sides import by_table
from referee.rules.dyo.steps import ask, filled, first_is_tossed, lowest, named_year, position, seated, tell_sides
from referee.rules.dyo.tables import decks_for, design_tables, situation, unit_type, year_column
from referee.rules.model.cards import ROUT_COLUMN
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hooks import install
from referee.rules.model.questions import Asking, Procedure
from referee.rules.model.state import Game
from referee.rules.model.terms import Army, Force, Terms
from referee.rules.sequence.setup import DrawnYear, FirstTurn, new_game
from referee.rules.variants.registry import specials_for


def design(game: Game) -> Procedure:
    assert game.terms.design
    forms = {
        "bid": _bid,
        "rebuy": _rebuy,
        "drawn": _drawn,
        "ano": by_ano,
        "random": _random,
        "give up": by_stakes,
        "sides": by_table,
        "nations": by_cutting,
    }
    game.notes.clear()  # what the rule objects prepared was for the stand-ins
    terms = yield from forms[game.terms.design.form](game)
    deck.gather(game)
    secret = terms.scenario.market and terms.scenario.market.secret
    game.record(
        TermsSettledEvent("3.1", armies=[[army.nation, "" if secret else army.troops] for army in terms.armies])
    )
    game.terms = terms.model_copy(update={"design": None})
    fresh = new_game(game.terms, game.version)
    game.order = list(game.notes.of(FirstTurn).order or fresh.order)
    game.sides, game.active, game.phase = fresh.sides, game.order[0], fresh.phase
    game.last_id, game.deck.to_remove = fresh.last_id, fresh.deck.to_remove
    install(game, specials_for(game))
    game.reach(Stage.BEFORE_SET_UP)


def _tell_purchase(game: Game, step: type[PurchaseEvent], seat: int, shop: Shop, purchase: Purchase) -> None:
    lots: list[LoggedLot] = [
        {
            "after": lot.after,
            "items": [
                *(shop.roster[number].name for number in lot.men),
                *lot.gear,
                *(() if lot.after else purchase.equipment),
            ],
        }
        for lot in purchase.lots
    ]
    bought = LoggedPurchase(lots=lots, troops=purchase.troops, snipers=purchase.snipers, random=list(purchase.random))
    cost = bill(shop, purchase)
    game.record(step(shop.rule, seat=seat, nation=shop.army.nation, bought=bought, bill=cost, points=cost.total))


def _year(game: Game, nations: Sequence[str], rule: str) -> str:
    if year := named_year(game.terms):
        return f"{year}b"
    tables = design_tables(game.data)
    column = year_column(tables, nations)
    card, number = position(game, column)
    game.record(YearDrawnEvent(rule, drawn=card, column=column, position=number, year=tables.years[number - 1]))
    if game.corrected(ANY_SUBSTITUTE):
        game.notes.of(DrawnYear).year = tables.years[number - 1]
    return tables.years[number - 1]


def _bid(game: Game) -> Asking[Terms]:
    bids: list[Bid] = []
    for seat in 0, 1:
        bids.append((yield from ask(game, seat, "bid", "43.1", Bid)))
    contested = bids[0].nation == bids[1].nation
    game.record(BidsOpenedEvent("43.1", bids=[[bid.nation, bid.points] for bid in bids], contested=contested))
    winner = lowest(game, [-bid.points for bid in bids], "43.1") if contested else 0
    terms = seated(game.terms, winner, bids[winner].nation)
    tell_sides(game, terms, "43.1")
    if not contested or not bids[winner].points:
        return terms
    shop = Shop("43.1", terms, 1 - winner, bids[winner].points)
    order: Buy = yield from ask(game, shop.seat, "add", "43.1", Buy, shop=shop)
    _tell_purchase(game, ForceBoughtEvent, shop.seat, shop, order.purchase)
    return equip(shop, order.purchase)


def _rebuy(game: Game) -> Asking[Terms]:
    terms = game.terms
    as_named = terms.scenario.market and terms.scenario.market.required
    if len(terms.armies) == 2 and not as_named:
        pick: Pick = yield from ask(game, 1, "pick", "43.2", Pick)
        terms = seated(terms, 1, pick.nation)
        tell_sides(game, terms, "43.2")
    if terms.scenario.dated:
        yield from ask(game, 0, "year", "43.2", Ready)
    terms = yield from _buy_forces(game, terms)
    if not first_is_tossed(game, terms.scenario) and not as_named:
        game.notes.of(FirstTurn).seat = first = lowest(game, [army.force.points for army in terms.armies], "4.1")
        game.record(FirstMoveEvent("4.1", seat=first))
    return terms


def _random(game: Game) -> Asking[Terms]:
    terms, bought = yield from at_random(game)
    return (yield from _buy_forces(game, terms)) if bought else terms


def _buy_forces(game: Game, terms: Terms) -> Asking[Terms]:
    year = _year(game, [army.nation for army in terms.armies], "43.2") if terms.scenario.dated else ""
    sealed = []
    for seat in terms.scenario.buyers():
        shop = Shop("43.2", terms, seat, terms.scenario.sides[seat].budget or terms.scenario.budget, year)
        sealed.append((shop, (yield from ask(game, seat, "force", "43.2", Buy, shop=shop)).purchase))
    for shop, purchase in sealed:
        if not shop.market.secret:
            _tell_purchase(game, ForceBoughtEvent, shop.seat, shop, purchase)
        terms = equip(Shop(shop.rule, terms, shop.seat, shop.budget, year), purchase)
    return terms


def _drawn(game: Game) -> Asking[Terms]:
    yield from ask(game, 0, "situation", "43.3", Ready)
    terms, year = _situation(game)
    terms = yield from _defence(game, Shop("43.35", terms, 1, None, year))
    shop, attacks = Shop("43.36", terms, 0, None, year), []
    for seat in 0, 1:
        attacks.append((yield from ask(game, seat, "attack", "43.36", Buy, shop=shop)).purchase)
    for seat, purchase in enumerate(attacks):
        _tell_purchase(game, AttackBidEvent, seat, shop, purchase)
    winner = lowest(game, [bill(shop, purchase).total for purchase in attacks], "43.36")
    terms = seated(equip(shop, attacks[winner]), winner, shop.army.nation)
    tell_sides(game, terms, "43.36")
    return terms


def _situation(game: Game) -> tuple[Terms, str]:
    tables = design_tables(game.data)
    card, number = position(game, len(tables.positions))
    nations = tables.positions[number - 1]
    game.record(RolesDrawnEvent("43.31", drawn=card, position=number, attacker=nations[0], defender=nations[1]))
    year, armies = _year(game, nations, "43.32"), []
    for nation in nations:
        card, number = position(game, ROUT_COLUMN)
        armies.append(Army(nation=nation, troops=unit_type(tables, nation, year, number), force=Force(men=()), men={}))
        game.record(TroopsDrawnEvent("43.5", drawn=card, position=number, nation=nation, troops=armies[-1].troops))
    card, number = position(game, len(tables.situations))
    time = deck.turn_up(game)
    scenario = situation(tables, number, decks_for(time))  # 43.33
    game.record(SituationDrawnEvent("43.33", drawn=card, position=number, name=scenario.name))
    game.record(DecksDrawnEvent("43.34", drawn=time, decks=scenario.decks))
    return filled(game.terms, Terms(scenario=scenario, armies=tuple(armies), conditions=game.terms.conditions)), year


def _defence(game: Game, shop: Shop) -> Asking[Terms]:
    """One proposes, in the open; the other agrees, or proposes in his turn."""
    seat, offer = 0, None
    while True:
        kinds = (Agree, Buy) if offer else (Buy,)
        order = yield from ask(game, seat, "defence", "43.35", *kinds, shop=shop, offer=offer)
        if offer and isinstance(order, Agree):
            game.record(DefenceAgreedEvent("43.35", seat=seat))
            return equip(shop, offer)
        offer = order.purchase
        _tell_purchase(game, DefenceProposedEvent, seat, shop, order.purchase)
        seat = 1 - seat
