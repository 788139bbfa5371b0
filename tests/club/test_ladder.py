"""The rules that are arithmetic. Players are numbered by their first rungs; tests/club/test_by_mail.py has the rest."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from referee.club.ladder import Barred, Ladder
from referee.club.ladder_settings import LadderSettings
from referee.club.ladder_state import Ballot, LadderState

START = datetime(2026, 1, 31, 12, tzinfo=UTC)


def ladder_of(size, **numbers):
    ladder = Ladder(
        LadderState(), LadderSettings(**{f"ladder_{name}": value for name, value in numbers.items()}), START
    )
    for number in range(size):
        ladder.join(f"p{number + 1}@players.test")
    return ladder


def play(ladder, challenger, defender, winner):
    ladder.finish(ladder.challenge(challenger, defender, "game"), winner, "points")


def rule_against(ladder, challenger, defender):
    with pytest.raises(Barred) as barred:
        ladder.challenge(challenger, defender, "game")
    return barred.value.rule


def on(year, month, day):
    return datetime(year, month, day, 12, tzinfo=UTC)


@pytest.mark.parametrize(("rung", "highest"), [(3, 1), (6, 1), (7, 2), (20, 15), (21, 15), (25, 18), (40, 30)])
def test_rule_2_reach_is_a_quarter_of_the_rung_rounded_up_or_five(rung, highest):
    ladder = ladder_of(41)
    assert ladder.targets(rung) == list(range(highest, rung))
    assert {rule_against(ladder, rung, each) for each in (highest - 1 or rung, rung, rung + 1)} == {2}


def test_rule_3_a_win_from_above_changes_nothing_and_one_from_below_takes_the_rung():
    ladder = ladder_of(8)
    play(ladder, 8, 7, winner=7)
    play(ladder, 2, 1, winner=0)
    assert ladder.book.rungs == [1, 2, 3, 4, 5, 6, 7, 8]
    play(ladder, 6, 3, winner=6)
    assert ladder.book.rungs == [1, 2, 6, 3, 4, 5, 7, 8]


@pytest.mark.parametrize(
    ("size", "winner", "top"),
    [
        (10, 2, [2, 3, 4, 1, 5, 6, 7]),
        (10, 6, [6, 2, 3, 1, 4, 5, 7]),
        (25, 2, [2, 3, 4, 5, 6, 1, 7]),
        (25, 6, [6, 2, 3, 4, 5, 1, 7]),
        (2, 2, [2, 1]),
    ],
)
def test_rule_3_the_top_player_falls_to_4th_of_10_and_6th_of_25(size, winner, top):
    ladder = ladder_of(size)
    play(ladder, winner, 1, winner)
    assert ladder.book.rungs == top + list(range(8, size + 1))


def test_rule_3_rungs_count_as_they_stand_at_the_end():
    ladder = ladder_of(8)
    slow = ladder.challenge(5, 3, "slow")
    play(ladder, 7, 2, winner=7)
    ladder.finish(slow, 5, "points")
    assert ladder.book.rungs == [1, 7, 2, 5, 3, 4, 6, 8]
    overtaken = ladder.challenge(8, 6, "overtaken")
    ladder.place(8, 2)
    ladder.finish(overtaken, 8, "points")
    assert ladder.rung(8) == 2


def test_rule_4_a_match_is_overdue_after_three_calendar_months():
    ladder = ladder_of(4)
    match = ladder.challenge(2, 1, "game")
    ladder.now = on(2026, 4, 29)
    assert ladder.due() == on(2026, 4, 30) and not ladder.pass_time().overdue
    ladder.now = on(2026, 4, 30)
    assert ladder.pass_time().overdue == [match] and not ladder.pass_time().overdue


def test_rule_5_first_come_first_served():
    ladder = ladder_of(5)
    match = ladder.challenge(4, 2, "first")
    assert [rule_against(ladder, *pair) for pair in [(3, 2), (5, 4), (4, 3), (2, 1)]] == [5] * 4
    ladder.dissolve(match)
    assert 2 in ladder.targets(3)


def test_rule_10_no_rematch_until_the_loser_has_played_another():
    ladder = ladder_of(4)
    play(ladder, 2, 1, winner=1)
    assert rule_against(ladder, 2, 1) == 10
    play(ladder, 3, 1, winner=1)
    assert rule_against(ladder, 2, 1) == 10  # the winner's other match does not free him
    play(ladder, 4, 2, winner=2)
    assert ladder.targets(2) == [1]


def test_rule_12_a_newcomer_starts_at_the_bottom_and_so_does_one_who_returns():
    ladder = ladder_of(3)
    ladder.leave(1)
    assert ladder.rung(ladder.join("new@players.test")) == 3
    assert ladder.rung(ladder.join("p1@players.test")) == 4
    assert ladder.rung(ladder.join("p2@players.test")) == 1


def test_rule_12_seeding_keeps_the_others_in_order():
    ladder = ladder_of(6)
    ladder.seed({1: 3, 5: 2, 2: 40})
    assert ladder.book.rungs == [3, 5, 1, 4, 6, 2]


def test_rule_13_honours_go_to_the_top_of_a_year_that_saw_play():
    ladder = ladder_of(6)
    play(ladder, 5, 2, winner=5)
    ladder.now = on(2026, 12, 31)
    ladder.rest(2, drop=False)
    assert not ladder.pass_time().honoured
    ladder.now = on(2027, 1, 1)
    assert ladder.pass_time().honoured == [1, 5, 3]
    ladder.now = on(2028, 1, 1)
    assert not ladder.pass_time().honoured
    assert [(each.year, each.place) for each in ladder.book.members[5].honours] == [(2026, 2)]


@pytest.mark.parametrize(("ayes", "carried"), [(3, False), (4, True)])
def test_rule_14_a_change_needs_a_majority_of_all(ayes, carried):
    ladder = ladder_of(7)
    ladder.book.ballot = Ballot(motion="Longer", votes={7: True, 6: False} | dict.fromkeys(range(1, ayes + 1), True))
    ladder.leave(7)
    assert ladder.count_votes() == (ayes, 1, carried)


def test_rule_15_a_vulnerable_player_in_reach_shields_the_others():
    ladder = ladder_of(5)
    play(ladder, 5, 2, winner=2)
    assert ladder.targets(3) == [1] and rule_against(ladder, 3, 2) == 15
    assert ladder.challenge(4, 1, "game").obliged
    assert ladder.targets(3) == [2] and not ladder.challenge(3, 2, "other").obliged


def test_rule_16_the_lower_the_idle_and_the_top_player_are_vulnerable():
    ladder = ladder_of(6)
    play(ladder, 2, 1, winner=1)
    play(ladder, 4, 3, winner=4)
    assert [ladder.vulnerable(each) for each in (1, 2, 4, 3)] == [True, True, True, False]
    ladder.now = on(2026, 3, 30)
    assert not ladder.vulnerable(3)
    ladder.now = on(2026, 3, 31)
    assert ladder.vulnerable(3)


@pytest.mark.parametrize("winner", [2, 3, 0])
def test_rule_17_the_higher_player_is_not_vulnerable_however_it_ended(winner):
    ladder = ladder_of(4)
    play(ladder, 3, 2, winner)
    assert not ladder.vulnerable(2)


@pytest.mark.parametrize(("size", "rungs"), [(10, [5, 8, 10]), (20, [7, 12, 17]), (50, [12, 22, 32])])
def test_rule_20_an_inactive_player_drops_at_once_and_every_six_months(size, rungs):
    ladder, found = ladder_of(size), []
    ladder.rest(2)
    ladder.rest(2)  # asking twice costs no more
    for ladder.now in on(2026, 7, 30), on(2026, 7, 31), on(2027, 1, 31):
        ladder.pass_time()
        found.append(ladder.rung(2))
    assert found == rungs
    ladder.come_back(2)
    assert ladder.due() is None


def test_rule_20_the_inactive_do_not_count_in_reach():
    ladder = ladder_of(9)
    ladder.rest(6, drop=False)
    assert ladder.targets(9) == [3, 4, 5, 7, 8]
    assert rule_against(ladder, 9, 6) == rule_against(ladder, 6, 5) == 20


def test_nobody_slips_out_of_a_match():
    ladder = ladder_of(3)
    ladder.challenge(2, 1, "game")
    for way_out in ladder.rest, ladder.leave:
        with pytest.raises(Barred):
            way_out(1)


def test_the_numbers_can_be_adjusted():
    ladder = ladder_of(12, reach_least=2, reach_divisor=3, fall_divisor=2, fall_most=4, drop_most=1, match_months=1)
    assert ladder.targets(4) == [2, 3] and ladder.targets(12) == [8, 9, 10, 11]
    play(ladder, 2, 1, winner=2)
    ladder.rest(7)
    assert (ladder.rung(1), ladder.rung(7)) == (5, 8)
    assert ladder.challenge(12, 11, "game").deadline == on(2026, 2, 28)


@pytest.mark.parametrize("seed", range(3))
def test_a_year_of_30_players_keeps_a_permutation_and_explains_every_move(seed):
    random, ladder = Random(seed), ladder_of(30)
    everyone, reasons, results = list(range(1, 31)), set(), 0
    rungs = dict(zip(everyone, everyone, strict=True))  # kept from the moves alone

    def account(*allowed):
        """Each move starts where the last ended, and is that of someone who acted, or one rung for one who did."""
        moves, ladder.moves = ladder.moves, []
        for move in moves:
            assert move.before == rungs[move.player] != move.after
            rungs[move.player] = move.after
            if move.why == "shifted":
                assert abs(move.after - move.before) == 1 and (move.other, move.cause) in allowed
            else:
                assert (move.player, move.why) in allowed
            reasons.add(move.why)
        assert sorted(ladder.book.rungs) == everyone == sorted(rungs.values())
        assert sorted(everyone, key=rungs.get) == ladder.book.rungs

    ladder.moves = []
    for day in range(366):
        ladder.now = START + timedelta(days=day)
        dropping = [each for each in everyone if ladder.book.members[each].next_drop == ladder.now]
        ladder.pass_time()
        account(*((each, "inactive") for each in dropping))
        for player in random.sample(everyone, 4):
            if (targets := ladder.targets(player)) and random.random() < 0.95:
                ladder.challenge(player, random.choice(targets), f"{day} {player}")
            elif ladder.inactive(player) and random.random() < 0.03:
                ladder.come_back(player)
            elif not ladder.match_of(player) and random.random() < 0.03:
                ladder.rest(player)
                account((player, "inactive"))
        for match in random.sample(ladder.book.matches, len(ladder.book.matches)):
            if match.overdue or random.random() < 0.05:
                lower, higher = match.players
                winner, place, results = random.choice([lower, higher] * 5 + [0]), rungs[higher], results + 1
                ladder.finish(match, winner, "points")
                account(*[(lower, "won"), (higher, "fell")] * (winner == lower))
                if winner == lower:
                    assert (rungs[lower], rungs[higher]) == (place, 6 if place == 1 else place + 1)
        if day % 30 == 0:
            ladder.book = LadderState.model_validate_json(ladder.book.model_dump_json())
    assert results > 100 and reasons == {"won", "fell", "inactive", "shifted"}


def test_a_book_of_format_1_still_opens():
    book = LadderState.model_validate_json(Path(__file__).with_name("book-1.json").read_bytes())
    ladder = Ladder(book, LadderSettings(), START)
    assert book.rungs == [2, 1, 3] and ladder.inactive(3) and ladder.due() == on(2026, 4, 30)
    ladder.finish(ladder.match_in("second"), 1, "points")
    assert book.rungs == [1, 2, 3]
