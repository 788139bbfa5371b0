"""Plays that no sensible player would make, each beside the position in which it is right."""

from random import Random

import pytest

from referee.orders.reading import read
from referee.players.auto.evaluation.hand_value import Hand
from referee.players.auto.evaluation.placement import Placement
from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.evaluation.weapon_effects import lines
from referee.players.auto.weights import TUNED
from referee.players.player import Decision
from referee.players.player_list import PLAYERS
from referee.players.simulation import shuffler
from referee.rules.cardplay.discards import Discard
from referee.rules.combat.casualties import Panic
from referee.rules.combat.fire import Fire
from referee.rules.combat.infiltration import Infiltrate
from referee.rules.combat.ordnance import Shell
from referee.rules.engine import Table
from referee.rules.model.terms import SCENARIOS, agree
from referee.rules.movement.fieldworks import Entrench
from referee.rules.movement.moves import ADVANCE, Move, RemoveWire
from referee.rules.movement.terrain_cards import TakeTerrain
from tests.players.positions import OPEN, SQUAD, choice, table_for

A, B, L, Q = (f"scenario {name} german vs american" for name in "ABLQ")
FIRE_BASE = "american B: 3, 4, 5, 6, 7, 8"
LATE = "deck 3 with 30 cards left"


def turn(table):
    """All that it orders in the rest of its turn."""
    orders, seat = [], table.asked.side.seat
    while table.asked and table.game.active == seat:
        order = choice(table)
        if table.asked.side.seat == seat:
            orders.append(order)
        table.answer(order)
    return orders


def moves(*position):
    return [order.way for order in turn(table_for(position)) if isinstance(order, Move)]


@pytest.mark.parametrize("scenario", [A, L, Q])
@pytest.mark.parametrize("place", ["chit 0", "chit 1, woods", "chit 2, brush", "chit 1, advancing"])
def test_it_does_not_advance_with_no_cover_in_hand(scenario, place):
    assert ADVANCE not in moves(scenario, f"{SQUAD} | {place}", f"{FIRE_BASE} | woods", "german hand: movement")


@pytest.mark.parametrize("besides", [["german hand: movement, woods"], ["german hand: movement", LATE]])
def test_an_attacker_advances_with_cover_in_hand_or_when_time_is_short(besides):
    assert moves(L, f"{SQUAD} | chit 1, brush", f"{FIRE_BASE} | woods", *besides) == [ADVANCE]


def test_it_lands_before_it_advances_again():
    position = L, f"{SQUAD} | chit 2, advancing", f"{FIRE_BASE} | woods", "german hand: movement, woods"
    table = table_for(position)
    assert choice(table) == read("A: woods", table)


@pytest.mark.parametrize(
    ("scenario", "chit", "card"),
    [(A, 3, "buildings -3"), (A, 3, "buildings -2"), (A, 3, "brush"), (A, 1, "woods"), (A, 1, "hill"),
     (B, 2, "buildings -2"), (Q, 1, "wall")],
)  # fmt: skip
def test_it_gives_the_enemy_no_good_terrain_and_no_cover_near_his_goal(scenario, chit, card):
    stuck = "german A: 1 (pinned), 4 (pinned), 6 (pinned) | wall"
    position = scenario, stuck, f"{FIRE_BASE} | chit {chit}, advancing", f"german hand: {card}, {card}"
    assert not [order for order in turn(table_for(position)) if isinstance(order, Discard) and order.target]


@pytest.mark.parametrize("card", ["buildings -3", "buildings -2", "woods", "wall", "hill"])
@pytest.mark.parametrize("hand", ["fire 1", "brush"])
def test_it_accepts_good_cover(card, hand):
    position = [OPEN, f"{SQUAD} | chit 2, advancing", f"{FIRE_BASE} | chit 2, woods", f"german hand: {hand}"]
    table = table_for([*position, f"american hand: {card}", "american to play"])
    for text in f"discard {card} on A", "end turn":
        table.answer(read(text, table))
    assert choice(table).accepts


@pytest.mark.parametrize("hand", ["movement", "movement, woods", "movement, movement, woods"])
@pytest.mark.parametrize(
    "position",
    [
        ["scenario Q american vs german", f"{SQUAD} | woods, entrenched", f"{FIRE_BASE} | chit 1", "german to play"],
        ["scenario Q american vs german", f"{SQUAD} | entrenched", f"{FIRE_BASE} | chit 1", "german to play", LATE],
        [A, f"{SQUAD} | chit 2, brush, entrenched", f"{FIRE_BASE} | woods", LATE],
    ],
)
def test_it_stays_in_its_trench_when_winning_on_time(position, hand):
    assert moves(*position, f"german hand: {hand}") == []


def test_it_leaves_its_trench_when_losing_on_time():
    assert moves(L, f"{SQUAD} | entrenched", f"{FIRE_BASE} | woods", "german hand: movement, woods") == [ADVANCE]


def test_a_moving_group_clears_its_wire_though_nobody_can_see_it():
    position = L, f"{SQUAD} | chit 2, gully, advancing, wire", f"{FIRE_BASE} | woods", "german hand: movement, wall"
    assert isinstance(choice(table_for(position)), RemoveWire)


def test_it_keeps_the_terrain_that_scores():
    position = B, "german A: 1, 4, 6, 8, 9 | woods", f"{FIRE_BASE} | woods", "german hand: buildings -2, wall, fire 8"
    table = table_for(position)
    buildings = read("discard buildings -2", table)
    assert buildings not in turn(table)


def started(scenario, seed=1):
    """A game that it has set up for both sides."""
    table = Table.start(agree(scenario, scenario.pairings()[0]), shuffler(seed), False)
    while table.asked.kind != "turn":
        table.answer(PLAYERS["auto"](Decision(table), Random(0)))
    return table


def test_it_does_not_wake_a_surprised_garrison_by_firing():
    tables = [started(SCENARIOS["fortino"], seed) for seed in range(3)]
    assert any(next(Decision(table).options(Fire), None) for table in tables)
    assert not [order for table in tables for order in turn(table) if isinstance(order, Fire)]


def test_scouts_form_a_group_of_their_own():
    groups = started(SCENARIOS["bridgehead"]).game.sides[0].groups
    assert {17, 20} in [{man.number for man in group.men} for group in groups]


def test_a_hidden_group_is_taken_to_be_armed():
    position = A, f"{SQUAD} | chit 2", f"{FIRE_BASE} | woods, hidden", "german hand: movement"
    now = Situation(Decision(table_for(position)), TUNED, Hand)
    group = now.own("A")
    assert not now.enemies[0].men
    assert lines(now, group, Placement.of(now, group))[1][0] > 0.5


def played(kind, *position):
    return [order for order in turn(table_for(position)) if isinstance(order, kind)]


@pytest.mark.parametrize(("place", "thrown"), [("woods", False), ("woods, advancing", True)])
def test_it_keeps_wire_until_the_attacker_moves(place, thrown):
    position = "scenario Q american vs german", f"{SQUAD} | wall", f"{FIRE_BASE} | {place}", "german hand: wire"
    assert any(order.target for order in played(Discard, *position, "german to play")) == thrown


@pytest.mark.parametrize(("scenario", "digs"), [(L, False), ("scenario L american vs german", True)])
def test_only_the_side_that_wins_on_time_draws_cards_to_dig_in_two_men(scenario, digs):
    position = scenario, "german A: 7, 8 | brush", "german B: 1, 4, 6, 9 | wall"
    assert bool(played(Entrench, *position, f"{FIRE_BASE} | gully", "german to play")) == digs


def test_a_defender_lets_the_attacker_close_the_range():
    position = "scenario Q american vs german", f"{SQUAD} | brush", f"{FIRE_BASE} | chit 1", "german to play"
    assert ADVANCE not in moves(*position, "german hand: movement, woods, fire 3")


@pytest.mark.parametrize(("hand", "given_up"), [("movement", True), ("movement, rally 1", False), ("fire 8", False)])
def test_it_gives_up_one_rifleman_to_get_a_large_group_out_of_wire(hand, given_up):
    crowd = "german A: 1, 2, 4, 5, 6, 7 (pinned), 8, 9, 10 | woods, wire"
    assert bool(played(Panic, L, crowd, f"{FIRE_BASE} | woods", f"german hand: {hand}")) == given_up


@pytest.mark.parametrize(("chit", "fired"), [(3, False), (5, True)])
def test_it_keeps_a_panzerfaust_for_a_close_shot(chit, fired):
    men = f"german A: 4 (with panzerfaust), 6 | chit {chit}, wall"
    assert bool(played(Shell, OPEN, men, "american A: Sherman (buttoned)", "german hand: fire 8")) == fired


def test_it_tries_an_oasis():
    position = f"{OPEN} desert", f"{SQUAD} | chit 2, advancing", f"{FIRE_BASE} | wall", "german hand: woods"
    assert [order.face_down for order in played(TakeTerrain, *position)] == [False]


def test_it_infiltrates_a_surprised_garrison_one_group_at_a_time():
    table = started(SCENARIOS["fortino"])
    table.game.sides[0].group("B").chit = 5
    targets = [order.attempts[0].target for order in turn(table) if isinstance(order, Infiltrate)]
    assert targets == [min(table.game.sides[1].groups, key=lambda group: len(group.men)).spot]


def test_tank_hunters_spread_out_with_a_weapon_to_a_group():
    groups = started(SCENARIOS["fuel"]).game.sides[0].groups
    assert [len(group.men) for group in groups] == [4, 4, 3, 3]
    assert [sum(bool(man.secondary) for man in group.men) for group in groups] == [0, 0, 1, 1]
