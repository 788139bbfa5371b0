"""Redeal what a seat cannot see, keep the public plays the same, and nothing that it is shown changes."""

from dataclasses import replace
from random import Random

import pytest

from referee.orders.cards import cards_of
from referee.players import PLAYERS
from referee.players.memory import Memory
from referee.players.player import Decision
from referee.players.simulation import shuffler
from referee.rules.cards import CARDS
from referee.rules.discards import Discard
from referee.rules.table import Table
from referee.rules.terrain import TakeTerrain
from referee.rules.view import view
from tests.games import varied_terms

STRETCH = 30  # decisions between redeals


def face_down(order):
    return (isinstance(order, Discard) and not order.target) or (isinstance(order, TakeTerrain) and order.face_down)


def shown(table, seat):
    """All that the seat learns from one answer."""
    asked = table.asked
    own = asked and asked.side.seat == seat
    events = [event.seen_by(seat) for event in table.take_events()]
    return events, asked and (asked.side.seat, asked.kind, asked.facts), own and list(table.options())


def revealed(events):
    return {card for e in events for card in (*(e.private or e.facts).get("cards", ()), e.facts.get("card"))}


def redeal(table, seat, fixed, discarded, chance):
    """Shuffle the unseen cards among their places. What is to be discarded unseen must stay as discardable."""
    game, other = table.game, table.game.sides[1 - seat]
    special = {"sniper", *other.cower, *(kind.split()[0] for kind in game.deck.to_remove)}
    ordinary = [n for n in CARDS if other.doctrine.faces[n] and CARDS[n].faces[0].kind not in special]
    fixed = fixed | (discarded - set(ordinary))
    free = [card for card in CARDS if card not in fixed]
    chance.shuffle(free)
    swap = dict(zip(sorted(discarded - fixed), (card for card in free if card in ordinary), strict=False))
    rest = [card for card in free if card not in swap.values()]
    swap |= dict(zip([card for card in sorted(free) if card not in swap], rest, strict=True))

    def new(card):
        return swap.get(card, card)

    for cards in game.deck.pile, game.deck.discard, other.hand:
        cards[:] = map(new, cards)
    for holder in (*other.discarding, *(group.terrain for group in game.groups() if group.terrain)):
        holder.card = new(holder.card)
    before = game.shuffler
    game.shuffler = lambda number: [new(card) for card in before(number)]
    return new


def check_game(seed, player):
    """Returns how many of the other side's cards were changed."""
    table, chance, seat = Table.start(varied_terms(seed), shuffler(seed)), Random(seed), seed // 7 % 2
    memory, changed = Memory(seat), 0
    while table.asked:
        twin = Table.resume(table.save(), table.game.shuffler)
        memory.watch(table.take_events())
        side, other = twin.game.sides[seat], twin.game.sides[1 - seat]
        fixed = {*memory.gone, *side.hand, *(each.card for each in side.discarding)}
        discarded, played = {each.card for each in other.discarding}, []
        fixed |= {each.card for each in other.discarding if each.target}
        while table.asked and (len(played) < STRETCH or table.asked.kind != "turn"):
            theirs, order = table.asked.side.seat != seat, player(Decision(table), chance)
            table.answer(order)
            played.append((order, shown(table, seat)))
            memory.watch(played[-1][1][0])
            fixed |= revealed(played[-1][1][0])
            (discarded if theirs and face_down(order) else fixed).update(cards_of(order))
        new = redeal(twin, seat, fixed, discarded, chance)
        changed += sum(new(card) != card for card in table.game.sides[1 - seat].hand)
        for order, seen in played:
            twin.answer(replace(order, card=new(order.card)) if face_down(order) else order)
            assert shown(twin, seat) == seen, (seed, order)
        assert view(twin.game, seat, twin.asked) == view(table.game, seat, table.asked), seed
    return changed


@pytest.mark.parametrize("seed", range(24))
def test_a_seat_is_shown_the_same(seed):
    assert check_game(seed, PLAYERS["auto" if seed % 5 == 0 else "random"]) > 0


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 2000, 100))
def test_over_all_pairings_and_conditions(first):
    assert sum(check_game(seed, PLAYERS["random"]) for seed in range(first, first + 100)) > 0
