"""auto counts the cards that it has seen, and only those."""

from random import Random

import pytest

from referee.orders.reading import read
from referee.players.auto.evaluation.unseen_cards import RESHUFFLED, Count
from referee.players.memory import Memory
from referee.players.odds import unseen
from referee.players.player import Decision
from referee.players.player_list import PLAYERS
from referee.players.simulation import play
from referee.rules.combat.fire import Fire
from referee.rules.shipped import CARDS
from tests.games import varied_terms
from tests.players.positions import ENEMY, OPEN, SQUAD, table_for

AUTO = PLAYERS["auto"]


def cards(*kinds):
    return [number for number, card in CARDS.items() if card.faces[0].kind in kinds]


def count(table, gone, seat):
    view = Decision(table).view
    return Count(view, view.sides[seat], unseen(view, gone), ())


def test_the_chance_of_a_kind_falls_as_its_cards_are_seen():
    table = table_for([OPEN, SQUAD, ENEMY, "american hand: fire 1, fire 2"])
    assert count(table, [], 1).share("wire") == pytest.approx(3 / 162)
    assert count(table, [], 1).holds("wire") == pytest.approx(1 - (159 / 162) ** 2)
    assert count(table, cards("wire"), 1).share("wire") == pytest.approx(RESHUFFLED * 3 / 162 / (159 + RESHUFFLED))


def test_a_cower_card_is_not_counted_as_terrain():
    table = table_for(["scenario A german vs american", SQUAD, ENEMY])
    assert count(table, [], 0).share("shelter") == pytest.approx(
        len(cards("brush", "gully", "hill", "wall", "woods")) / 162
    )


def test_it_holds_its_fire_when_the_high_black_numbers_have_gone():
    gunners, target = "german A: 3 + 7, 4, 6, 8 | chit 1, woods", "american A: 4, 5, 7, 9, 11 | woods"
    table = table_for([OPEN, gunners, target, "german hand: fire 3"])
    black = [number for number, card in CARDS.items() if card.signed > 1]
    red = [number for number, card in CARDS.items() if card.signed < 1]
    assert isinstance(AUTO(Decision(table, red), Random(0)), Fire)
    assert not isinstance(AUTO(Decision(table, black), Random(0)), Fire)


def test_what_the_enemy_discards_face_down_changes_neither_the_count_nor_the_choice():
    def after_he_discards(card, kept):
        hands = ["german hand: movement, fire 1, #159", f"american hand: {card}, {kept}", "american to play"]
        table, memory = table_for([OPEN, f"{SQUAD} | chit 2, wall", ENEMY, *hands]), Memory(0)
        for text in f"discard {card}", "end turn":
            table.answer(read(text, table))
        memory.watch(table.take_events())
        return memory.gone, count(table, memory.gone, 1).shares, AUTO(Decision(table, memory.gone), Random(0))

    assert after_he_discards("stream", "fire 8") == after_he_discards("fire 7", "wire")


def test_the_count_needs_nothing_but_the_seats_own_side_of_each_event():
    whole, shown, hidden = Memory(0), Memory(0), []

    def compare(table, order, events):
        whole.watch(events)
        shown.watch(event.seen_by(0) for event in events)
        hidden.extend(event for event in events if event.kind == "cards" and event.seen_by(0) != event)
        assert whole.gone == shown.gone

    play(varied_terms(0), [PLAYERS["random"]], 0, compare)
    assert hidden
