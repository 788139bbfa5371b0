"""Whole games."""

from collections import Counter
from random import Random

import pytest

from referee.players import simulation
from referee.players.memory import Memory
from referee.players.player import Decision
from referee.players.player_list import PLAYERS
from referee.players.simulation import Broken, play
from referee.rules.cardplay.card_count import all_there
from referee.rules.model.forces import NATIONS, troop_types
from referee.rules.model.terms import SCENARIOS, agree
from tests.games import seeds, settings, swept, varied_terms

AUTO, RANDOM = PLAYERS["auto"], PLAYERS["random"]
A = SCENARIOS["A"]


def count_cards(table, order, events):
    assert all_there(table.game), order


@pytest.mark.parametrize("number", seeds(6, 8))
def test_all_cards_are_there_after_every_step(number):
    """The redealing tests hold this in every scenario."""
    players = {5: (AUTO, RANDOM), 7: (RANDOM, AUTO)}.get(number, [RANDOM])
    assert play(varied_terms(number), players, number, count_cards).game.result


@pytest.mark.parametrize("nation", swept(NATIONS, 2))
def test_every_troop_type_finishes_with_all_cards(nation):
    enemy = NATIONS[NATIONS.index(nation) - 1]
    for seed, troops in enumerate(troop_types(nation)):
        assert play(agree(A, (nation, enemy), (troops,)), [RANDOM, RANDOM], seed, count_cards).game.result


@pytest.mark.parametrize("number", swept([0, 7]))
def test_auto_chooses_the_same_when_unseen_cards_are_redealt(number):
    dealer, memory, redealt = Random(number), Memory(0), Counter()

    def redeal(table, order, events):
        memory.watch(events)
        if not table.asked or table.asked.side.seat or (redealt[True] > 20 and dealer.random() < 0.5):
            return
        game, gone = table.game, memory.gone
        first = AUTO(Decision(table, gone), Random(1))
        places = [game.deck.pile, game.sides[1].hand, game.deck.discard]
        before = [list(place) for place in places]
        hidden = [card for place in places for card in place if card not in gone]
        dealer.shuffle(hidden)
        for place in places:
            place[:] = [card if card in gone else hidden.pop() for card in place]
        redealt[places[1] != before[1]] += 1
        assert AUTO(Decision(table, gone), Random(1)) == first
        for place, cards in zip(places, before, strict=True):
            place[:] = cards

    play(varied_terms(number), [AUTO, RANDOM], number, redeal)
    assert redealt[True] > 20


def test_what_a_seat_counts_as_gone_is_never_in_the_pile_or_a_hand():
    memory = Memory(1)

    def compare(table, order, events):
        memory.watch(events)
        live = {*table.game.deck.pile, *(card for side in table.game.sides for card in side.hand)}
        assert live.isdisjoint(memory.gone)
        assert set(table.game.deck.removed) <= set(memory.gone)

    play(varied_terms(1), [RANDOM, RANDOM], 1, compare)
    assert memory.gone


def test_varied_terms_cover_each_pairing_in_each_permitted_environment():
    assert len(set(settings("A"))) == len(settings("A")) == 7 * 6 * 6
    assert {conditions for _, conditions in settings("N")} == {("jungle",), ("night", "jungle")}
    assert {varied_terms(seed).scenario.id for seed in range(len(SCENARIOS))} == set(SCENARIOS)


def test_an_endless_game_is_caught(monkeypatch):
    monkeypatch.setattr(simulation, "MOST_DECISIONS", 5)
    with pytest.raises(Broken, match="no end"):
        play(varied_terms(0), [RANDOM, RANDOM], 0)


def test_a_lost_card_is_caught():
    with pytest.raises(Broken, match="card was lost"):
        play(varied_terms(0), [RANDOM, RANDOM], 0, lambda table, order, events: order or table.game.deck.discard.pop())
