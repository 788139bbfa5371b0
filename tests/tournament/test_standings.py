"""Points and tie-breaks, against examples worked by hand."""

import pytest

from referee.tournament import standings
from referee.tournament.format_file import shipped_formats
from referee.tournament.scoring import points_for
from referee.tournament.state import GameResult, Pairing, SeatResult, TournamentGame, TournamentRound
from tests.tournament.simulated import Simulated, rules_of

NAMES = "ABCDEF"


def table(rounds, system="swiss", **rules):
    """`A>B` is a win, `A=B` a draw and `A` a bye. A win is by 10 victory points to 4, and by 10 to 9 with `>>`."""
    state = Simulated(rules_of(system, **rules), len(set("".join(rounds)) & set(NAMES))).state
    state.rounds = [
        TournamentRound(number=at, pairings=list(map(pairing, each.split()))) for at, each in enumerate(rounds, 1)
    ]
    return [(NAMES[each.player], each.points, *each.tie_breaks) for each in standings.table(state, 0)]


def pairing(text):
    players = tuple(NAMES.index(each) for each in text if each in NAMES)
    seats = [SeatResult(nation="", victory_points=each) for each in (10, 9 if ">>" in text else 4)]
    result = GameResult(outcome="won", winner=players[0], seats=seats) if ">" in text else GameResult(outcome="drawn")
    games = [TournamentGame(players=players, result=result)] if players[1:] else []
    return Pairing(players=players, part="table", games=games)


def test_buchholz_and_then_sonneborn_berger():
    """Buchholz adds up the points of all whom he met; the other, of those whom he beat, and half for a draw."""
    rounds = ["A>D B>E F>C", "B>A C>E D>F", "A>F B=C E>D"]
    assert table(rounds, tie_breaks=["buchholz", "sonneborn-berger"]) == [
        ("B", 2.5, 1 + 2 + 1.5, 1 + 2 + 1.5 / 2),
        ("A", 2, 1 + 2.5 + 1, 1 + 1),
        ("C", 1.5, 1 + 1 + 2.5, 1 + 2.5 / 2),
        ("E", 1, 2.5 + 1.5 + 1, 1),
        ("F", 1, 1.5 + 1 + 2, 1.5),
        ("D", 1, 2 + 1 + 1, 1),
    ]


def test_a_bye_is_a_win_in_a_swiss_and_adds_nothing_to_a_tie_break():
    assert table(["A>B C", "C>A B"], tie_breaks=["buchholz"]) == [("C", 2, 1), ("A", 1, 1 + 2), ("B", 1, 1)]
    assert table(["A>B C", "C>A B"], "round robin", tie_breaks=[]) == [("A", 1), ("C", 1), ("B", 0)]


def test_head_to_head_counts_only_among_those_who_are_level_and_have_all_met():
    rounds = ["B>A D>C", "A>C D>B", "A>D C>B"]  # A and D have 2, B and C have 1
    expected = [("A", 2, 1), ("D", 2, 0), ("C", 1, 1), ("B", 1, 0)]
    assert table(rounds, "round robin", tie_breaks=["head to head"]) == expected
    # A, B and C have 1. B has beaten A, but neither has met C, so the seeds decide.
    assert table(["B>A C>D", "A>D"], tie_breaks=["head to head"])[:3] == [("A", 1, 0), ("B", 1, 0), ("C", 1, 0)]


def test_wins_and_margin():
    assert table(["A=C B>D", "A=D C>B"], tie_breaks=["wins"])[1:3] == [("B", 1, 1), ("A", 1, 0)]
    assert table(["A>>C B>D"], tie_breaks=["margin"]) == [("B", 1, 6), ("A", 1, 1), ("C", 0, -1), ("D", 0, -6)]


def points(name, by, first, second, scenario="", kind="first"):
    """Of both seats, when the first has won."""
    result = GameResult(outcome="won", winner=0, by=by, scenario=scenario, seats=[first, second])
    game = TournamentGame(players=(0, 1), kind=kind, result=result)
    return [points_for(shipped_formats()[name][0], game, player) for player in (0, 1)]


@pytest.mark.parametrize(
    ("winner", "loser", "by", "expected"),
    [
        ("russian", "finnish", "break", 24 + 12 / 4),
        ("russian", "finnish", "conditions", 27 + 12 / 2),
        ("finnish", "russian", "break", 17 + 12),
        ("finnish", "russian", "conditions", 25 + 12 / 4),
    ],
)
def test_finnsickle_scores_by_its_table(winner, loser, by, expected):
    seats = SeatResult(nation=winner, casualty_points=12), SeatResult(nation=loser, casualty_points=5)
    assert points("finnsickle", by, *seats) == [expected, 5]


def test_michicon_gives_3_for_two_wins_and_1_for_a_loss_and_a_win():
    seat = SeatResult(nation="german")
    (won, lost), (won_again, lost_again) = (
        points("michicon", "break", seat, seat, kind=k) for k in ("first", "second")
    )
    assert (won + won_again, lost + won_again, won + lost_again, lost + lost_again) == (3, 1, 1, -1)


def test_points_for_scenario_and_nation_add_up():
    italian = SeatResult(nation="italian", troops="line", role="attacker")
    russian = SeatResult(nation="russian", troops="second line", role="defender")
    assert points("variety", "conditions", italian, russian, "H") == [250 + 35, 10]
    assert points("variety", "break", russian, italian, "C") == [150 + 10, 35]
    assert points("variety", "break", russian, italian, "B") == [50 + 10, 35]


def test_a_final_that_adds_to_the_totals_need_not_be_won():
    run = Simulated(rules_of("round robin", cut=2, cut_adds_points=True, win=2, loss=1, draw=1), 4)
    for _ in range(3):
        run.play_round(lambda pair: 0 if 0 in pair else "drawn")
    places = standings.places(run.play(max), 0)
    assert [(each.player, each.points) for _, each in places[:2]] == [(0, 3 * 2 + 1), (1, 3 * 1 + 2)]


def test_after_a_cut_the_round_of_defeat_ranks_first_and_then_the_record():
    run = Simulated(rules_of("round robin", cut=4), 6)
    for _ in range(5):
        run.play_round(min)
    assert [each.player for _, each in standings.places(run.play(max), 0)] == [3, 2, 0, 1, 4, 5]
