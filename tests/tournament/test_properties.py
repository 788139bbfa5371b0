"""Every format, with 2 to 64 entrants and seeded results."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from referee.tournament import brackets, flow, pairing, standings, tables
from referee.tournament.format_file import shipped_formats
from referee.tournament.state import Tournament
from tests.tournament.simulated import Simulated, rules_of

FORMATS = {
    "round robin": rules_of("round robin"),
    "swiss": rules_of("swiss"),
    "long swiss": rules_of("swiss", rounds=6),
    "knockout": rules_of("knockout"),
    "two games": rules_of("knockout", second_game="always"),
    "double elimination": rules_of("double elimination"),
    "swiss with a cut": rules_of("swiss", rounds=3, cut=6, games=["german american", "russian german"]),
} | {name: rules for name, (rules, _) in shipped_formats().items()}
QUICK = (2, 3, 4, 5, 6, 7, 9, 12)


def played(name, players, leavers):
    chance, rules = Random(f"{name} {players} {leavers}"), FORMATS[name]
    run = Simulated(rules, players, chance.getrandbits(64), len(rules.divisions) or 1)
    while run.state.phase == "playing":
        assert len(run.state.rounds) <= players + 10, "it does not end"
        for entrant in run.state.entrants:
            entrant.left = entrant.left or ("withdrew" if leavers and chance.random() < 0.1 else None)
        for each in run.state.rounds[-1].pairings:
            each.want_second = list(each.players) * (chance.random() < 0.5)
        flow.settle(run.state, run.dice)
        run.play_round(lambda pair: chance.choice([*pair * 4, "drawn", "void"]))
    return run.state


def can_all_meet(players, barred):
    """By trying every way, apart from the matching that the product uses."""
    first, *rest = players or [None]
    others = (other for other in rest if frozenset((first, other)) not in barred)
    return not players or any(can_all_meet([each for each in rest if each != other], barred) for other in others)


def check(name, players, leavers):
    state = played(name, players, leavers)
    rules, everything = state.rules, [each for round_ in state.rounds for each in round_.pairings]
    assert state.phase == "over" and all(game.result for _, _, game in state.games())
    for round_ in state.rounds:
        assert max(Counter(player for each in round_.pairings for player in each.players).values()) == 1
    byes = Counter(each.players[0] for each in everything if each.is_bye)
    for player in (player for player, count in byes.items() if count > 1):
        # Only where the bracket after a cut has more byes than players who have had none.
        rivals = state.players_in(state.entrants[player].division)
        assert byes[player] == 2 and state.entrants[player].qualified
        assert all(byes[each] for each in rivals if state.entrants[each].qualified)
    for division in state.divisions():
        entered, met = state.players_in(division), set()
        for pairings in state.rounds_of(division, "table"):
            pairs = {frozenset((*each.players, "bye")[:2]) for each in pairings}
            if pairs & met:
                assert leavers and not can_all_meet(list(set().union(*pairs)), met)
            met |= pairs
        if rules.has_table and not leavers:
            assert len(state.rounds_of(division, "table")) == pairing.table_rounds(state, division)
        if rules.system == "round robin" and not leavers:
            assert met >= set(map(frozenset, combinations(entered, 2)))
            firsts = Counter(each.players[0] for each in everything if not each.is_bye)
            assert all(abs(2 * firsts[player] - (players - 1)) <= 1 for player in entered)
        places = standings.places(state, division)
        assert sorted(each.player for _, each in places) == sorted(entered)
        if not rules.has_table and not leavers:
            lost = Counter(each.other(each.winner) for each in everything if not each.is_bye)
            assert [lost[each.player] for _, each in places[1:]] == [brackets.lives(state)] * (players - 1)
            assert lost[places[0][1].player] < brackets.lives(state) and [at for at, _ in places[:2]] == [1, 2]
    assert all(each.winner for each in tables.sheet(state, [f"P{at}" for at in range(players)]).divisions)
    assert Tournament.model_validate_json(state.model_dump_json(exclude_defaults=True)) == state


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_ends_with_no_needless_repeat_or_second_bye(name):
    for players in QUICK:
        check(name, players, leavers=False)
        check(name, players, leavers=True)


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize("players", range(2, 65))
def test_so_it_does_with_any_number_of_entrants(players):
    for name in FORMATS:
        check(name, players, leavers=False)
        check(name, players, leavers=True)


def test_a_swiss_pairs_the_upper_half_with_the_lower_and_then_by_points():
    run = Simulated(rules_of("swiss"), 9)
    assert list(map(sorted, run.pairs)) == [[0, 4], [1, 5], [2, 6], [3, 7], [8]]
    run = Simulated(rules_of("swiss"), 8)
    run.play_round(min)
    assert all((one < 4) == (other < 4) for one, other in run.pairs)


@pytest.mark.parametrize("games", [["german american"], ["german american", "russian german"]])
def test_a_swiss_balances_the_nations(games):
    chance = Random(1)
    state = Simulated(rules_of("swiss", games=games), 16).play(chance.choice)
    seats = (each for _, _, game in state.games() for each in zip(game.players, game.result.seats, strict=True))
    german = Counter(player for player, seat in seats if seat.nation == "german")
    assert {german[player] for player in range(16)} <= {1, 2, 3} and Counter(german.values())[2] >= 12


def test_the_top_seeds_get_the_byes_and_meet_last():
    run = Simulated(rules_of("knockout"), 6)
    assert list(map(sorted, run.pairs)) == [[0], [3, 4], [1], [2, 5]]
    run.play_round(min)
    assert list(map(sorted, run.pairs)) == [[0, 3], [1, 2]]
    places = standings.places(run.play(min), 0)
    assert [(at, each.player) for at, each in places] == [(1, 0), (2, 1), (3, 2), (3, 3), (5, 4), (5, 5)]


def test_a_drawn_knockout_game_is_played_off_with_sides_swapped_and_then_goes_to_a_lot():
    winners = set()
    for secret in range(8):
        state = Simulated(rules_of("knockout"), 2, secret).play(lambda _: "drawn")
        (final,) = state.rounds[0].pairings
        first, play_off = final.games
        assert play_off.players == first.players[::-1] and final.by_lot and state.lots[-1].purpose == "tie"
        winners.add(final.winner)
    assert winners == {0, 1}


def test_the_unbeaten_finalist_must_lose_twice():
    run = Simulated(rules_of("double elimination"), 4)
    for _ in range(3):
        run.play_round(min)
    assert sorted(run.pairs[0]) == [0, 1]
    state = run.play(max)
    assert len(state.rounds) == 5 and [each.player for _, each in standings.places(state, 0)] == [1, 0, 2, 3]
