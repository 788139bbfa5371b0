"""The redealing property: redeal what a seat cannot see, keep the public plays, and nothing that it is shown changes.

A game is played in stretches. Each stretch is then played again on a twin whose unseen cards have changed places.
"""

from copy import deepcopy
from dataclasses import replace
from random import Random

from referee.orders.cards import cards_of
from referee.players.memory import Memory
from referee.players.player import Decision
from referee.players.player_list import PLAYERS
from referee.players.simulation import MOST_DECISIONS, shuffler
from referee.rules.cardplay.card_count import all_there
from referee.rules.cardplay.discards import Discard
from referee.rules.engine import Table
from referee.rules.movement.terrain_cards import TakeTerrain
from referee.rules.shipped import CARDS
from referee.rules.variants.battlefield.spare_hero import SpareHero
from referee.rules.variants.common.starting_bonuses import SureOfTerrain
from referee.rules.view import view
from tests.games import varied_terms

STRETCH = 30  # decisions between redeals


def face_down(order):
    return (isinstance(order, Discard) and not order.target) or (isinstance(order, TakeTerrain) and order.face_down)


def shown(table, seat, events):
    """All that the seat learns from one answer."""
    asked = table.asked
    own = asked and asked.side.seat == seat
    seen = [event.seen_by(seat) for event in events]
    return seen, asked and (asked.side.seat, asked.kind, asked.facts), own and list(table.options())


def revealed(events):
    return {card for e in events for card in (*(e.private or e.facts).get("cards", ()), e.facts.get("card"))}


def searched(table, events):
    """The first cards dealt to a side that draws until it has terrain, as the defender does in scenario H.

    Whether he searches, and for how long, is a public play like a card played, so it is kept the same.
    """
    hands = {f"hand:{each.seat}" for each in table.game.specials.of(SureOfTerrain)}
    kinds = {event.kind for event in events}
    first_deal = "deployed" in kinds or ("shuffle" in kinds and table.game.setting_up)  # a question may come between
    return revealed(e for e in events if first_deal and e.kind == "deal" and e.facts["to"] in hands)


def others(game, seat):
    return [side for side in game.sides if side.seat != seat]


def copy_of(table):
    """A second table, at the start of a step."""
    game = table.game
    unchanging = (game.terms, game.specials, *(side.doctrine for side in game.sides))
    twin = Table(deepcopy(game, {id(each): each for each in unchanging}), game.shuffler, recorded=False)
    twin.go_on()
    return twin


def ordinary_cards(game, seat):
    """Those that every other seat discards unseen, and under the same limit."""
    sides = others(game, seat)
    special = {"sniper", *(kind for side in sides for kind in side.cower), *(k.split()[0] for k in game.deck.to_remove)}
    special |= {*game.deck.removed_as}
    ordinary = {n for n in CARDS if all(s.doctrine.faces[n] for s in sides) and CARDS[n].faces[0].kind not in special}
    return ordinary - {card for side in sides for card in side.cower_cards}


def redeal(game, seat, fixed, discarded, chance):
    """Shuffle the unseen cards among their places. What is to be discarded unseen must stay as discardable."""
    sides, ordinary = others(game, seat), ordinary_cards(game, seat)
    fixed = fixed | (discarded - ordinary)
    free = [card for card in CARDS if card not in fixed]
    chance.shuffle(free)
    swap = dict(zip(sorted(discarded - fixed), (card for card in free if card in ordinary), strict=False))
    rest = [card for card in free if card not in swap.values()]
    swap |= dict(zip([card for card in sorted(free) if card not in swap], rest, strict=True))

    def new(card):
        return swap.get(card, card)

    for cards in game.deck.pile, game.deck.discard, *(side.hand for side in sides):
        cards[:] = map(new, cards)
    game.deck.discard.sort()  # before the first shuffle it is the whole deck, in order
    for holder in (*(d for side in sides for d in side.discarding), *(g.terrain for g in game.groups() if g.terrain)):
        holder.card = new(holder.card)
    before = game.shuffler
    game.shuffler = lambda number: [new(card) for card in before(number)]
    return new


def check_game(terms, player, seed):
    """Play one game to its end, holding the property for one seat. Every card must be there after every step."""
    table, chance = Table.start(terms, shuffler(seed), recorded=False), Random(seed)
    seat, memories = chance.randrange(len(terms.armies)), [Memory(seat) for seat in range(len(terms.armies))]
    changed = 0
    for _ in range(MOST_DECISIONS // STRETCH):
        table.take_events()
        twin = copy_of(table)
        side, waiting = twin.game.sides[seat], [d for other in others(twin.game, seat) for d in other.discarding]
        fixed = {*memories[seat].gone, *side.hand, *(each.card for each in side.discarding)}
        fixed |= {each.card for each in waiting if each.target}
        fixed |= {each.spare(twin.game).number for each in twin.game.specials.of(SpareHero)}  # known to all
        discarded, played = {each.card for each in waiting}, []
        while table.asked and (len(played) < STRETCH or table.asked.kind != "turn"):
            asked = table.asked.side.seat
            order = player(Decision(table, memories[asked].gone), chance)
            table.answer(order)
            events = table.take_events()
            for memory in memories:
                memory.watch(events)
            assert all_there(table.game), (seed, order)
            played.append((order, shown(table, seat, events)))
            fixed |= revealed(played[-1][1][0]) | searched(table, events)
            (discarded if asked != seat and face_down(order) else fixed).update(cards_of(order))
        new = redeal(twin.game, seat, fixed, discarded, chance)
        changed += sum(new(card) != card for other in others(table.game, seat) for card in other.hand)
        for order, seen in played:
            twin.answer(replace(order, card=new(order.card)) if face_down(order) else order)
            assert shown(twin, seat, twin.take_events()) == seen, (seed, order)
        assert view(twin.game, seat, twin.asked) == view(table.game, seat, table.asked), seed
        if not table.asked:
            break
    assert table.game.result, seed
    assert changed, seed


def check_varied_game(among, player, seed):
    check_game(varied_terms(seed, among), PLAYERS[player], seed)
