import json

import pytest

from referee.orders.terms import read_terms
from referee.play import Match
from referee.players.simulation import shuffler
from tests.games import match_at

GERMAN, AMERICAN = 0, 1
TABLE = """
german vs american
german A: Diettinger, Wolff
german B: Schüssel + Schumacher, Hessel | chit 2
american A: Myers, Smith
american B: Fox (pinned), Burnett | advancing
german hand: fire 3, movement, wire, marsh
"""
FIRE = "B: fire 3 at A"


def at(*more):
    return match_at("\n".join([TABLE, *more]))


def send(match, seat, *lines):
    """As the desk does it: the match is stored between mails."""
    outcome = match.submit(seat, lines)
    events = match.take_events()
    vars(match).update(vars(Match.resume(json.loads(json.dumps(match.save())), match.table.game.shuffler)))
    return outcome, {event.kind: event.facts for event in events}


def test_a_turn_is_one_mail():
    match = at("draws: red 1, red 1")
    outcome, told = send(match, GERMAN, "Hi Bob,", "discard wire on B", FIRE, "A: advance", "Cheers")
    assert (outcome.refusal, outcome.ignored) == (None, ["Hi Bob,", "Cheers"])
    assert match.take_receipt(GERMAN).played == [FIRE, "A: advance", "discard wire on B", "end turn"]
    assert (told["refill"]["count"], match.waiting_for) == (4, AMERICAN)


@pytest.mark.parametrize(
    ("line", "kind", "instead"),
    [
        ("A: woods", "illegal", "A: advance"),
        ("A heads into the woods", "illegal", "A: advance"),
    ],
)
def test_one_bad_line_refuses_all_and_draws_nothing(line, kind, instead):
    match = at()
    before = match.save()
    outcome, told = send(match, GERMAN, "standing hero nobody", FIRE, line)
    assert (outcome.refusal.kind, outcome.refusal.line) == (kind, line)
    assert instead in outcome.refusal.instead
    assert match.save() == before
    assert "draw" not in told


@pytest.mark.parametrize(
    "lines", [["Thanks!"], ["standing conceal at 5"], ["draw"], [FIRE, "check"], ["pass", FIRE, FIRE]]
)
def test_nothing_ends_a_turn_by_accident(lines):
    match = at()
    _, told = send(match, GERMAN, *lines)
    assert (match.waiting_for, match.turn, "draw" in told) == (GERMAN, 1, False)


def test_passing_needs_the_word():
    match = at()
    assert "passes" in send(match, GERMAN, "pass")[1]
    assert send(match, AMERICAN, "pass")[0].refusal.rule == "4.6"


def test_a_move_out_of_turn_is_refused_but_a_setting_is_taken():
    match = at("american hand: rally 1")
    assert send(match, AMERICAN, "B: rally 1")[0].refusal.rule == "4.1"
    assert "standing conceal at 5" in send(match, AMERICAN, "standing conceal at 5")[0].settings


def test_auto_may_follow_an_answer_that_is_not_needed():
    match = at()
    outcome, events = send(match, GERMAN, "A: advance", "no conceal", "auto")
    assert not outcome.refusal and "moves" in events and match.waiting_for == AMERICAN


def test_more_keeps_the_turn_open():
    match = at()
    send(match, GERMAN, "A: advance", "more")
    assert match.waiting_for == GERMAN
    send(match, GERMAN, "draw")
    assert match.waiting_for == AMERICAN


def test_terrain_is_answered_with_the_next_turn_and_never_by_default():
    match = at("american hand: rally 1")
    send(match, GERMAN, "discard marsh on B")
    assert "B: rally 1" in [option.text for option in match.briefing(AMERICAN).options]
    assert send(match, AMERICAN, "B: rally 1")[0].refusal.rule == "7.3"
    assert "rejected" in send(match, AMERICAN, "reject marsh")[1]
    assert (match.waiting_for, match.turn) == (AMERICAN, 2)


@pytest.mark.parametrize(("draws", "event"), [("black 2, black 0", "moves"), ("red 3, red 3", "entrench")])
def test_a_conditional_follows_the_draw(draws, event):
    match = at(f"draws: {draws}")
    _, told = send(match, GERMAN, FIRE, "if their A has 2 pinned: A: advance, else A: entrench")
    assert {"moves", "entrench"} & set(told) == {event}


def test_a_branch_not_taken_must_still_make_sense():
    outcome, _ = send(at(), GERMAN, "if their A is gone: A: fire 8 at B, else A: advance")
    assert outcome.refusal.line == "A: fire 8 at B"


def test_a_result_that_makes_a_line_impossible_leaves_the_turn_open():
    match = at("draws: black 6, black 6")
    _, told = send(match, GERMAN, FIRE, "discard wire on A")
    receipt = match.take_receipt(GERMAN)
    assert (told["group_gone"]["group"], receipt.played) == ([AMERICAN, "A"], [FIRE])
    assert (receipt.stopped.line, match.waiting_for) == ("discard wire on A", GERMAN)


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("standing", 1),
        ("standing conceal at 2", 2),
        ("standing conceal at 4", None),
        ("standing conceal never for A", None),
    ],
)
def test_concealed_is_played_by_standing_order(setting, value):
    match = at("american hand: concealed -1, concealed -2, concealed -3")
    send(match, AMERICAN, setting)
    _, told = send(match, GERMAN, FIRE)  # strength 3
    assert told.get("concealed", {}).get("value") == value


@pytest.mark.parametrize(("setting", "saved"), [("standing", "Fox"), ("standing hero Burnett", None)])
def test_a_hero_saves_whom_he_was_told_to(setting, saved):
    match = at("american hand: hero", "draws: red 4, red 4")
    send(match, AMERICAN, setting)
    assert send(match, GERMAN, "B: fire 3 at B", "more")[1].get("hero", {}).get("man") == saved


@pytest.mark.parametrize("hand", ["concealed -2", "brush"])
@pytest.mark.parametrize(("threshold", "waits_for"), [(3, AMERICAN), (4, GERMAN)])
def test_he_is_asked_whatever_he_holds(hand, threshold, waits_for):
    match = at(f"american hand: {hand}")
    send(match, AMERICAN, f"ask conceal at {threshold}")
    send(match, GERMAN, FIRE, "more")
    assert match.waiting_for == waits_for


def test_a_no_answers_a_question_that_comes_before_his_first_action():
    match = match_at(TABLE.replace("Diettinger, Wolff", "Diettinger, Wolff (wounded)"))
    send(match, GERMAN, "ask hero", "pass")
    match.table.game.sides[GERMAN].wounds_checked = 0  # so he must draw for his life as his next turn opens (33.7)
    send(match, AMERICAN, "A: entrench")
    assert (match.waiting_for, match.table.asked.kind) == (GERMAN, "hero")
    assert send(match, GERMAN, "no hero")[0].refusal is None and match.table.asked.kind == "turn"


def test_one_question_covers_a_whole_attack_and_the_turn_then_goes_on():
    match = at("american hand: concealed -1, hero", "draws: red 4, black 0")
    send(match, AMERICAN, "ask all")
    send(match, GERMAN, FIRE, "A: advance")
    assert send(match, AMERICAN, "hero Smith")[0].refusal.why == "first answer the question"
    assert send(match, AMERICAN, "no conceal", "pass")[0].refusal.rule == "4.1"
    _, told = send(match, AMERICAN, "hero Smith", "conceal -1")
    assert (told["concealed"]["value"], told["hero"]["man"], told["moves"]["group"]) == (1, "Smith", [GERMAN, "A"])
    assert (match.waiting_for, match.turn) == (AMERICAN, 2)


def test_an_answer_that_was_not_needed_is_reported():
    match = at("draws: red 1, red 1")
    send(match, GERMAN, FIRE, "capture")
    assert [each.line for each in match.take_receipt(GERMAN).lapsed] == ["capture"]


@pytest.mark.parametrize("lines", [[FIRE, "call off"], ["standing press at 4", FIRE]])
def test_an_attack_is_called_off_in_the_same_mail(lines):
    assert "called_off" in send(at(), GERMAN, *lines)[1]


def test_check_gives_odds_from_the_unseen_cards():
    odds = send(at(), GERMAN, FIRE, "check")[0].odds[0]
    # Strength 3 kills on a black 5 or 6: 8 cards of the 158 that are not in his hand.
    assert (odds.strength, [each.man for each in odds.men]) == (3, ["Myers", "Smith"])
    assert odds.men[0].removed == 5
    # Smith, Morale 1, is pinned by red 2 to black 4: 54 + 73 cards of 162.
    assert odds.men[1].pinned in (78, 79)


def test_set_up_takes_a_line_up_and_one_list_each():
    match = Match.start(
        read_terms("scenario A american vs german"),
        lambda number: [4, 22, *range(127, 163), 25, *range(1, 4)] + [n for n in range(5, 127) if n not in (22, 25)],
    )
    american, german = 0, 1
    early = ["A: Burnett, Fox, McElroy, Frattali, Smith, Anderson", "B: 2 8 9 10 11 12"]
    assert send(match, american, *early)[0].ordered
    assert match.waiting_for == german
    send(match, german, "deploy")
    assert [len(group.men) for group in match.table.game.sides[american].groups] == [6, 6]
    assert send(match, german, "A: advance")[0].refusal.rule == "3.6"
    send(match, german, "place woods on my A", "place woods on my B", "place brush on their B")
    assert match.waiting_for == american
    send(match, american, "place brush on their B")
    grounds = [[group.ground.name for group in side.groups] for side in match.table.game.sides]
    assert grounds == [["Open Ground", "Brush"], ["Woods", "Brush"]]
    assert [each.line for each in match.take_receipt(german).lapsed] == ["place woods on my B"]
    assert (match.turn, match.waiting_for) == (1, german)


def test_auto_takes_a_turn_and_no_more():
    match = Match.start(read_terms("scenario A german vs american"), shuffler(1), automatic=[AMERICAN])
    turns = []
    while match.waiting_for is not None:
        turns.append(match.turn)
        assert send(match, GERMAN, "auto")[0].ordered
    assert turns == [0, 0, *range(1, 2 * len(turns) - 4, 2)]


def test_a_seat_that_resigned_cannot_win_on_points_before_its_next_turn():
    match = match_at("""
        scenario J german vs american vs russian
        german A: Wolff | chit 1
        american A: Myers
        russian A: Rostov, Kristov | chit 3
        deck 4 with 1 card left
    """)
    match.retire(2)
    send(match, GERMAN, "standing")
    send(match, GERMAN, "pass")
    assert (match.result.winners, match.result.why) == ([GERMAN], "time")


def test_auto_in_answer_to_a_question_keeps_his_other_lines():
    match = at("draws: red 1, red 1")
    send(match, GERMAN, "ask press", FIRE, "A: advance")
    send(match, GERMAN, "auto")
    receipt = match.take_receipt(GERMAN)
    assert (receipt.played, receipt.lapsed) == ([FIRE, "A: advance", "end turn"], [])


def test_auto_in_answer_to_a_question_ends_no_turn_that_he_kept_open():
    match = at("draws: red 1, red 1")
    send(match, GERMAN, "ask press", FIRE, "more")
    send(match, GERMAN, "auto")
    assert (match.waiting_for, match.table.asked.kind) == (GERMAN, "turn")


def test_auto_below_an_answer_comes_after_his_other_lines():
    match = at("draws: red 1, red 1")
    send(match, GERMAN, "ask press", FIRE, "A: advance")
    send(match, GERMAN, "press", "auto")
    assert match.take_receipt(GERMAN).played[:3] == [FIRE, "press", "A: advance"]
    assert match.waiting_for == AMERICAN


@pytest.mark.parametrize(("lines", "value"), [(["pick Streich"], 12), ([], 10)])
def test_a_defender_who_is_asked_says_in_the_same_mail_whom_concealed_weakens(lines, value):
    match = match_at(
        """
        german vs american
        german A: Wolff (infiltrating A), Streich (infiltrating A) | chit 5
        american A: Myers
        american B: Smith
        american hand: concealed -2
        draws: black 0, black 0, black 3, black 0
        """
    )
    send(match, AMERICAN, "ask conceal")
    send(match, GERMAN, "A: close combat Wolff, Streich")
    assert match.submit(AMERICAN, ["conceal -2", *lines]).refusal is None
    blow = next(event for event in match.take_events() if event.kind == "blow")
    # Wolff has 9, and 3 for Streich.
    assert (blow.facts["man"], sum(term[1] for term in blow.facts["value"])) == ("Wolff", value)
