"""Orders that the campaigns' special rules add: a chosen hand, barrages, aircraft and a vehicle's flank."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace

from referee.orders.grammar.forms import AT, WITH, Forms, Words
from referee.orders.grammar.setting_up import entries, spell_entry
from referee.orders.grammar.writer import Writer
from referee.orders.names import Names
from referee.orders.words import AND, CARD, CARDS_, ENEMY, TERRAIN
from referee.rules.model.questions import Choose, Illegal, Order
from referee.rules.variants.campaign.armoured_relief import EnterVehicle
from referee.rules.variants.campaign.chosen_hand import RULE, ChooseHand, PlaceAside, best_first
from referee.rules.variants.campaign.fire_support import STRENGTHS, AirStrike, BuyBarrage, CallBarrage

form = Forms()


@form("choose pillbox", "choose (?:the )?(no )?pillbox")
def _choose_pillbox(names: Names, no: Words) -> Iterator[Order]:
    yield Choose(f"choose {no or ''}pillbox")


@form("choose woods, woods, fire 4, wire, #12", rf"choose:? ({CARDS_})")
def _choose_hand(names: Names, cards: str) -> Iterator[Order]:
    if names.asked.kind != "hand":
        raise Illegal(*ChooseHand.untimely)
    chooser, chosen = copy(names.side), list[int]()
    for words in AND.split(cards):
        chooser.hand = [card for card in names.game.deck.discard if card not in chosen]  # so the usual names serve
        try:
            fitting = Names(names.game, replace(names.asked, side=chooser)).cards(words)
        except Illegal:
            raise Illegal(RULE, f'the deck has no {"other " * bool(chosen)}card "{words}"') from None
        chosen.append(best_first(names.game, names.side, fitting)[0])
    yield ChooseHand(tuple(chosen))


@form("place marsh aside", rf"(?:place|put|set) ({CARD}) aside")
def _place_aside(names: Names, card: str) -> Iterator[Order]:
    return map(PlaceAside, names.cards(card))


@form("buy barrage 6", r"buy (?:an? )?barrage (?:of )?(?:strength )?(\d)")
def _buy_barrage(names: Names, strength: str) -> Iterator[Order]:
    yield BuyBarrage(int(strength))


@form("B: barrage 6 at A", rf"barrage(?: (\d))? {AT}({ENEMY}){WITH}")
def _barrage(names: Names, group: str, strength: Words, target: str, card: Words) -> Iterator[Order]:
    for each in names.cards(card, "radio"):
        for heavy in [int(strength)] if strength else STRENGTHS:
            yield CallBarrage(group, each, names.enemy(target), heavy)


@form("B: air strike at A", rf"air ?(?:strike|support) {AT}({ENEMY}){WITH}")
def _air_strike(names: Names, group: str, target: str, card: Words) -> Iterator[Order]:
    return (AirStrike(group, each, names.enemy(target)) for each in names.cards(card, "radio"))


@form(
    "enter vehicle as Z",
    rf"enter(?: (?:the )?(?:vehicle|afv|tank))? (?:as|at|on) (?:group )?([ze])(?: flanking ({ENEMY}))?"
    rf"(?: in ({TERRAIN})(?: \+ ({CARD}))?)?{WITH}",
)
def _enter_vehicle(names: Names, to: str, flank: Words, terrain: Words, hide: Words, card: Words) -> Iterator[Order]:
    plain = entries(names, None, flank, terrain, hide, card, None)
    return (EnterVehicle(**vars(each), to=to.upper()) for each in plain)


@form.writer
def _spell(order: ChooseHand | PlaceAside | BuyBarrage | CallBarrage | AirStrike | EnterVehicle, writer: Writer) -> str:
    match order:
        case ChooseHand(cards):
            return f"choose {', '.join(map(writer.card, cards))}"
        case PlaceAside(card):
            return f"place {writer.card(card)} aside"
        case BuyBarrage(strength):
            return f"buy barrage {strength}"
        case CallBarrage(_, card, target, strength):
            return f"barrage {strength} at {writer.enemy(target)}{writer.using(card, kind='radio')}"
        case AirStrike(_, card, target):
            return f"air strike at {writer.enemy(target)}{writer.using(card, kind='radio')}"
        case EnterVehicle():
            return spell_entry(order, writer).replace("enter", f"enter vehicle as {order.to}", 1)
