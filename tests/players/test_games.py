"""Whole games."""

from collections import Counter
from random import Random

import pytest

from referee.players import PLAYERS, simulation
from referee.players.memory import Memory
from referee.players.player import Decision
from referee.players.simulation import Broken, play, run
from referee.rules.census import all_there
from referee.rules.forces import NATIONS, troop_types
from referee.rules.scenario import SCENARIOS, agree
from tests.games import varied_terms

AUTO, RANDOM = PLAYERS["auto"], PLAYERS["random"]
A = SCENARIOS["A"]
EVERY_A = [agree(A, nations) for nations in A.pairings()]


def count_cards(table, order, events):
    assert all_there(table.game), order


@pytest.mark.parametrize("number", range(18))
def test_all_cards_are_there_after_every_step(number):
    players = [(RANDOM, RANDOM), (AUTO, RANDOM), (RANDOM, AUTO), (RANDOM, RANDOM)][number % 4]
    assert play(varied_terms(number), players, number, count_cards).game.result


@pytest.mark.parametrize("nation", NATIONS)
def test_every_troop_type_finishes_with_all_cards(nation):
    enemy = NATIONS[NATIONS.index(nation) - 1]
    for seed, troops in enumerate(troop_types(nation)):
        assert play(agree(A, (nation, enemy), (troops,)), [RANDOM, RANDOM], seed, count_cards).game.result


@pytest.mark.parametrize("number", [0, 4, 11])
def test_auto_chooses_the_same_when_unseen_cards_are_redealt(number):
    dealer, memory, redealt = Random(number), Memory(0), Counter()

    def redeal(table, order, events):
        memory.watch(events)
        if not table.asked or table.asked.side.seat or dealer.random() < 0.5:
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


def test_an_endless_game_is_caught(monkeypatch):
    monkeypatch.setattr(simulation, "MOST_DECISIONS", 5)
    with pytest.raises(Broken, match="no end"):
        play(varied_terms(0), [RANDOM, RANDOM], 0)


def test_a_lost_card_is_caught():
    with pytest.raises(Broken, match="card was lost"):
        play(varied_terms(0), [RANDOM, RANDOM], 0, lambda table, order, events: order or table.game.deck.discard.pop())


@pytest.mark.slow
@pytest.mark.parametrize("name", PLAYERS)
def test_five_hundred_games_of_scenario_a(name):
    results = run(EVERY_A, [PLAYERS[name]] * 2, 500, 0, pytest.fail)
    print(name, results.wins, results.decisions, results.seconds)
    assert (results.finished, results.errors) == (500, 0)


@pytest.mark.slow
def test_two_thousand_games_use_every_infantry_section():
    line_ups = [varied_terms(number) for number in range(2000)]
    assert len({(t.scenario.id, t.conditions, *(army.nation for army in t.armies)) for t in line_ups}) == 3 * 6 * 42
    sections, seed = Counter(), 0
    for players, games in ((RANDOM, RANDOM), 1600), ((AUTO, RANDOM), 150), ((RANDOM, AUTO), 150), ((AUTO, AUTO), 100):
        results = run(line_ups, players, games, seed, pytest.fail)
        assert (results.finished, results.errors) == (games, 0)
        seed += games
        for rule, count in results.rules.items():
            sections[int(rule.split(".")[0])] += count
    print(sorted(sections.items()))
    assert {*range(17, 25), 32, 33, 36, 45} <= set(sections)
