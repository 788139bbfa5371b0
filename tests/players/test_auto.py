"""Positions in which the right play is plain, written as in docs/cases.md."""

import pytest

from referee.orders.reading import read
from referee.players.auto.scorer_list import SCORERS
from referee.players.auto.scoring import Scorers
from referee.rules.sequence.turn import EndTurn
from tests.players.positions import ENEMY, OPEN, SQUAD, choice, table_for

A, C = "scenario A german vs american", "scenario C american vs german"
GUN = "german A: 3 + 7, 4, 6, 8"

# What it should do; the sides and position; any orders that come first; the order.
PLAYS = {
    "lands to win": (
        [A, f"{SQUAD} | chit 4, advancing", ENEMY, "german hand: woods, fire 1, movement"], [], "A: woods",
    ),
    "advances with somewhere to land": (
        [A, f"{SQUAD} | chit 1, brush", ENEMY, "german hand: movement, woods"], [], "A: advance",
    ),
    "stays in cover under a machine gun with nowhere to land": (
        [OPEN, f"{SQUAD} | chit 2, wall", "american A: 3, 4, 5, 6, 7, 8 | chit 1, woods", "german hand: movement"],
        [], "discard movement",
    ),
    "fires at the group in the open": (
        [OPEN, f"{GUN} | chit 2", f"{ENEMY} | buildings -3", "american B: 7, 8, 9 | advancing", "german hand: fire 3"],
        [], "A: fire 3 at B",
    ),
    "rallies": (
        [OPEN, "german A: 1 (pinned), 4 (pinned), 6 | woods", ENEMY, "german hand: rally 3"], [], "A: rally 3",
    ),
    "throws a Stream on a group about to win": (
        [A, f"{SQUAD} | wall", "american B: 4, 5, 6, 7 | chit 4, advancing", "german hand: stream"],
        [], "discard stream on B",
    ),
    "rejects a Marsh": (
        [OPEN, f"{SQUAD} | chit 1, advancing", ENEMY, "german hand: woods", "american hand: marsh", "american to play"],
        ["discard marsh on A", "end turn"], "reject marsh",
    ),
    "conceals against a heavy attack": (
        [OPEN, f"{SQUAD} | chit 2", "american A: 3, 4, 5, 6, 7, 8 | chit 2", "german hand: concealed -3",
         "american hand: fire 4", "american to play"],
        ["A: fire 4 at A"], "conceal -3",
    ),
    "clears Wire": ([OPEN, f"{SQUAD} | woods, wire", ENEMY, "german hand: movement"], [], "A: remove wire"),
    "repairs its machine gun": ([OPEN, "german A: 3 (broken) + 7, 4 | wall", ENEMY], [], "A: repair"),
    "calls artillery": (
        [OPEN, "german A: 1, 4 (with radio) | wall", ENEMY, "german hand: #39"], [], "A: radio at A",
    ),
    "brings on reinforcements": (
        [OPEN, f"{SQUAD} | wall", ENEMY, "german reinforcements after deck 1: 5, 7", "deck 2 with 90 cards left",
         "german hand: movement"],
        [], "enter",
    ),
    "fights a pinned man": (
        [OPEN, "german A: 6 (infiltrating A), 4 | chit 5, wall", "american A: 4 (pinned), 5 (pinned)"],
        [], "A: close combat 6",
    ),
    "refills the Pillbox": (
        [C, ENEMY, "german A: 1, 4, 6 | woods", "german B: 8 | pillbox", "german hand: movement", "german to play"],
        [], "A: transfer 6 to B",
    ),
    "flanks": (
        [OPEN, f"{GUN} | chit 2, wall", "german B: 1, 2 (pinned) | wall", "american B: 4, 5, 6, 7, 8 | chit 1, brush",
         "german hand: flank, wall"],
        [], "A: flank B",
    ),
    "encircles": (
        [OPEN, f"{GUN} | chit 3, wall", "german B: 1, 2, 9 | chit 1, wall", "american B: 4, 5, 6, 7, 8 | chit 3, brush",
         "german hand: movement, wall"],
        [], "A: encircle B",
    ),
    "forms a second group": (
        [OPEN, "german A: 1, 2, 4, 6, 8, 9 | wall", "american A: 3, 4, 5, 6, 7, 8 | chit 5, gully",
         "german hand: movement, movement, woods"],
        [], "A: transfer 9 8 to B",
    ),
    "takes a charge to the Pillbox": (
        [C, "american A: 4 (with demo charge), 5 | chit 5, gully", "german A: 1, 4", "german B: 8, 9 | pillbox",
         "american hand: movement"],
        [], "A: infiltrate B 4 with movement",
    ),
    "springs an ambush": (
        ["partisan russian vs german", "russian A: 4, 5, 6, 7 | chit 4, woods", "german A: 4, 5, 6, 7, 8",
         "russian hand: fire 3, concealed -3"],
        [], "A: fire 3 at A with ambush",
    ),
    "throws out terrain that it cannot use, to find a Rally card": (
        ["british vs german", "british A: 1 (pinned), 4 (pinned), 5 (pinned), 6 (pinned), 7 | woods",
         "german A: 3 + 7, 4, 6, 8 | chit 2, woods", "british hand: brush, rally 1, concealed -3"],
        ["A: rally 1 1", "end turn without drawing", "pass"], "discard brush",
    ),
    "clears its hand rather than dig in": (
        ["american vs german", f"{ENEMY} | woods", f"{SQUAD} | woods", "american hand: fire 8"], [], "discard fire 8",
    ),
    "throws Wire on a group about to win": (
        [A, f"{SQUAD} | wall", "american A: 3, 8, 9, 10, 11, 12 | chit 2", "american B: 4, 5, 6, 7 | chit 4, advancing",
         "german hand: wire"],
        [], "discard wire on B",
    ),
    "fires at a group about to win, though another is easier": (
        [A, f"{GUN} | wall", "american A: 3, 6, 8, 10 | chit 3", "american B: 4, 5, 7, 9 | chit 4, woods, advancing",
         "german hand: fire 3"],
        [], "A: fire 3 at B",
    ),
    "does not hand the enemy a Marsh to win in": (
        [A, f"{SQUAD} | wall", "american B: 4, 5, 6, 7 | chit 4, advancing", "german hand: marsh, fire 8"],
        [], "discard fire 8",
    ),
    "rallies the man who wins the game": (
        [A, "german A: 1, 4, 6, 8 (pinned) | chit 4, woods", "german B: 3 (pinned), 2 (pinned), 9", ENEMY,
         "german hand: rally 2"],
        [], "A: rally 2",
    ),
}  # fmt: skip


@pytest.mark.parametrize("play", PLAYS)
def test_the_plain_play(play):
    lines, first, right = PLAYS[play]
    table = table_for(lines)
    for text in first:
        table.answer(read(text, table))
    assert choice(table) == read(right, table)


def test_a_kind_with_no_score_is_played_only_when_nothing_else_is_legal(monkeypatch):
    table = table_for(PLAYS["rallies"][0])
    monkeypatch.delitem(SCORERS.by_kind, type(choice(table)))
    assert choice(table) == EndTurn()
    table = table_for(PLAYS["rejects a Marsh"][0])
    for text in PLAYS["rejects a Marsh"][1]:
        table.answer(read(text, table))
    monkeypatch.delitem(SCORERS.by_kind, type(choice(table)))
    assert table.allows(choice(table))


def test_two_scorers_of_one_order_are_refused():
    with pytest.raises(ValueError, match="both have a function for"):
        Scorers(SCORERS, SCORERS)
