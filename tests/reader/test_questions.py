"""What the referee asks when he is unsure, the answers to it, and refusals that list every error."""

import pytest

from referee.orders.reading import read
from tests.games import match_at

GERMAN = 0
TABLE = """
german vs american
german A: Diettinger, Wolff | chit 1
german B: Schüssel + Schumacher, Hessel | chit 2
german C: Beck (pinned), Schultz
american A: Myers, Smith
american B: Fox, Burnett
german hand: #12, fire 3, wire, smoke
"""


def asked(*lines):
    match = match_at(TABLE)
    before = match.save()
    outcome = match.submit(GERMAN, lines)
    assert outcome.refusal.kind == "unsure" and match.save() == before
    return match, outcome.query


def played(match, query, *lines):
    outcome = match.submit(GERMAN, lines, query=query)
    assert not outcome.refusal
    return match.take_receipt(GERMAN).played


@pytest.mark.parametrize(
    ("answer", "move"),
    [
        ("yes", ["A: advance"]),
        ("Yes, please!", ["A: advance"]),
        ("Yes please. I was only feeling sorry for him.", ["A: advance"]),
        ("3", ["A: retreat"]),
        ("the second one", ["A: sideways"]),
        ("skip", []),
        ("No, leave out that line", []),
    ],
)
def test_an_answer_plays_the_whole_turn(answer, move):
    match, query = asked("A moves", "toss the smoke")
    assert [choice.words for _, choice in query.numbered] == ["A: advance", "A: sideways", "A: retreat"]
    assert played(match, query, "Hi,", answer, "Bob") == [*move, "discard smoke", "end turn"]


def test_yes_never_plays_talk_but_its_number_does():
    lines = "A: advance", "Should I put the wire on B?"
    assert played(*asked(*lines), "yes") == ["A: advance", "end turn"]
    assert played(*asked(*lines), "1") == ["A: advance", "discard wire on B", "end turn"]


def test_a_yes_that_repeats_the_order_is_not_listed_as_ignored():
    match, query = asked("A moves")
    assert not match.submit(GERMAN, ["Yes, A advances."], query=query).ignored


def test_the_card_that_he_just_drew_is_the_one_that_is_new_in_his_hand():
    match = match_at(TABLE.replace("#12, fire 3, wire, smoke", "#12, #70, #116, #86, #42"))
    match.submit(GERMAN, ["discard #70"])
    match.submit(1, ["pass"])
    kept = {12, 116, 86, 42}
    (drawn,) = {*match.table.game.sides[GERMAN].hand} - kept
    assert not match.submit(GERMAN, ["Ugh. Throw away the card I just drew."]).refusal
    hand = {*match.table.game.sides[GERMAN].hand}
    assert drawn not in hand and kept <= hand


def test_a_pick_may_give_its_reason():
    match, query = asked("A moves")
    assert played(match, query, "The first one - their A isn't far.") == ["A: advance", "end turn"]


@pytest.mark.parametrize("answer", [["Yes, and also B digs in"], ["yes", "B digs in"]])
def test_a_yes_may_add_an_order_for_another_group(answer):
    assert played(*asked("A moves"), *answer) == ["A: advance", "B: entrench", "end turn"]


@pytest.mark.parametrize("answer", [["Yes, and A digs in"], ["yes", "B digs in instead"]])
def test_a_yes_with_an_order_that_may_replace_another_is_asked_about(answer):
    match, query = asked("A moves")
    assert match.submit(GERMAN, answer, query=query).refusal and not match.take_receipt(GERMAN).played


@pytest.mark.parametrize("answer", ["Yes, but not the last bit", "Yes. B too", "Yes, or should I?", "OK, dig in"])
def test_a_yes_that_is_hedged_or_adds_something_does_not_play_the_turn(answer):
    match, query = asked("A moves", "toss the smoke")
    match.submit(GERMAN, [answer], query=query)
    assert "A: advance" not in match.take_receipt(GERMAN).played


@pytest.mark.parametrize(
    ("line", "clause"),
    [
        ("Here we go. B digs in, and A moves. Toss the smoke.", "and A moves."),
        ("A advances. B fired F3 at A last turn. Toss the smoke.", "B fired F3 at A last turn."),
    ],
)
def test_a_question_quotes_only_its_clause(line, clause):
    assert [slot.typed for slot in asked(line)[1].doubts] == [clause]


def test_a_line_with_no_reading_is_given_orders_to_copy_and_no_numbers():
    (slot,) = asked("B: entrench", "Schultz, do something")[1].doubts
    assert slot.instead and not slot.is_numbered


def test_no_plays_nothing():
    match, query = asked("A moves")
    assert played(match, query, "no") == []


@pytest.mark.parametrize("answer", ["7", "1 2"])
def test_a_number_that_picks_nothing_is_asked_again(answer):
    match, query = asked("A moves")
    assert match.submit(GERMAN, [answer], query=query).query == query


def test_yes_holds_only_in_the_same_position():
    match, query = asked("A moves")
    match.submit(GERMAN, ["B: entrench", "more"])
    assert match.submit(GERMAN, ["yes"], query=query).refusal.kind == "too late"


def test_yes_with_a_new_order_shows_the_whole_turn_again():
    match, query = asked("A moves")
    again = match.submit(GERMAN, ["yes", "discard smoke"], query=query).query
    assert played(match, again, "yes") == ["A: advance", "discard smoke", "end turn"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Yes, and discard the Smoke as well."],
        ["yes and toss the smoke"],
        ["OK. Toss the smoke."],
        ["Also toss the smoke"],
        ["The rest is right.", "discard smoke"],
    ],
)
def test_a_reply_that_adds_an_order_does_not_lose_the_earlier_ones(lines):
    match, query = asked("A moves", "B digs in")
    again = match.submit(GERMAN, lines, query=query).query
    assert played(match, again, "yes") == ["A: advance", "B: entrench", "discard smoke", "end turn"]


def test_a_whole_turn_sent_again_is_played_at_once():
    match, query = asked("A moves", "B digs in")
    turn = played(match, query, "OK, A advances and B digs in too")
    assert turn == ["A: advance", "B: entrench", "end turn"]


def test_a_turn_that_was_kept_open_stays_open():
    match, query = asked("A moves", "more")
    assert played(match, query, "yes") == ["A: advance"]


@pytest.mark.parametrize("line", ["chekc", "check please", "just checking"])
def test_a_loose_check_plays_nothing(line):
    match = match_at(TABLE)
    assert match.submit(GERMAN, ["A: advance", line]).checked and match.turn == 1


def test_done_ends_a_turn_that_was_kept_open():
    match = match_at(TABLE)
    match.submit(GERMAN, ["A: advance", "more"])
    assert played(match, None, "done") == ["A: advance", "end turn"]


def test_a_refusal_lists_every_error_with_orders_that_are_legal():
    match = match_at(TABLE)
    lines = ["C moves up", "A: woods", "B fires the Fire 8 at A", "standing conceal at 4", "dump the hill"]
    outcome = match.submit(GERMAN, lines)
    errors = [outcome.refusal, *outcome.further]
    assert [(each.line, each.rule) for each in errors] == [
        (lines[0], "10.12"),
        (lines[1], "3.5"),
        (lines[2], "3.5"),
        (lines[4], "3.5"),
    ]
    assert errors[2].instead[0] == "B: fire 3 at A"
    assert all(match.table.allows(read(line, match.table)) for each in errors for line in each.instead)


def test_an_error_and_a_doubt_come_in_one_answer():
    outcome = match_at(TABLE).submit(GERMAN, ["C: advance", "A moves"])
    assert (outcome.refusal.rule, [slot.typed for slot in outcome.query.doubts]) == ("10.12", ["A moves"])


def test_an_order_that_is_not_allowed_is_never_given_to_another_group():
    assert match_at(TABLE).submit(GERMAN, ["Beck's group advances"]).refusal.rule == "10.12"


def test_a_broken_weapon_is_found_for_the_reason_that_it_cannot_be_repaired():
    match = match_at(TABLE.replace("Wolff |", "Wolff (broken) | marsh,"))
    assert "Marsh" in match.submit(GERMAN, ["A: repair"]).refusal.why


@pytest.mark.parametrize("lines", [["hello"] * 201, ["x" * 20_001], ["A moves, " * 81], ["B " * 41]])
def test_a_mail_past_the_limits_is_refused(lines):
    assert match_at(TABLE).submit(GERMAN, lines).refusal.kind == "too long"
