"""Mail as a newcomer writes it: played if it is clear, and else refused with something to copy."""

import pytest

from referee.orders.terms import read_terms
from referee.play import Match
from referee.rules.shipped import CARDS
from tests.games import match_at
from tests.play.test_match import FIRE, GERMAN, TABLE, at

FIRST, SECOND = "Diettinger, Bernhoff, Wolff, Schumacher, Streich", "Schüssel + Beck, Hessel, Schultz, Wollak"


def new_game():
    hills = [number for number, card in CARDS.items() if card.faces[0].kind == "hill"]
    deck = [hills[0], *(number for number in CARDS if number != hills[0])]
    return Match.start(read_terms("scenario A german vs american"), lambda number: deck)


@pytest.mark.parametrize("label", ["Group {} - ", "{} - ", "group {} ", "{} = ", "{}: "])
def test_ways_to_label_a_group(label):
    match = new_game()
    match.submit(GERMAN, [label.format("A") + FIRST, label.format("B") + SECOND])
    assert match.take_receipt(GERMAN).played == [f"group A: {FIRST}; group B: {SECOND}"]


def test_a_misspelt_name_is_mended_in_his_own_line_up():
    lines = [f"group A: {FIRST}", f"group B: {SECOND}"]
    match = new_game()
    match.submit(GERMAN, [lines[0].replace("Wolff", "Wolf"), lines[1]])
    assert match.take_receipt(GERMAN).played == ["; ".join(lines)]


@pytest.mark.parametrize("line", ["hill on my B", "Put hill on my B", "play hill on my B"])
def test_ways_to_place_terrain(line):
    match = new_game()
    for seat in 0, 1:
        match.submit(seat, ["deploy"])
    match.submit(GERMAN, [line])
    assert match.take_receipt(GERMAN).played[-1] == "place hill on my B"


def test_a_group_may_be_told_to_do_nothing():
    match = at()
    assert match.submit(GERMAN, ["A: hold", "Group B: no action"]).ignored == ["A: hold", "Group B: no action"]
    assert match.waiting_for == GERMAN
    match.submit(GERMAN, ["A: advance, B: nothing"])
    assert match.take_receipt(GERMAN).played == ["A: advance", "end turn"]


def test_an_unknown_order_is_answered_with_that_groups_legal_ones():
    instead = at().submit(GERMAN, ["A: do a barrel roll"]).query.doubts[0].instead
    assert "A: advance" in instead and all(line.startswith("A: ") for line in instead)


def test_he_is_shown_nothing_of_the_movers_hand():
    assert at().submit(1 - GERMAN, ["A heads into the woods"]).refusal.instead == []


def test_a_card_used_twice():
    refusal = match_at(TABLE).submit(GERMAN, ["A: advance", "B: advance"]).refusal
    assert refusal.line == "B: advance" and "earlier line" in refusal.why


@pytest.mark.parametrize("test", ["their A has at least 2 pinned", "their A has 2 men pinned", "their A is pinned"])
def test_ways_to_write_a_condition(test):
    match = at("draws: black 2, black 0")
    match.submit(GERMAN, [FIRE, f"If {test}, A: advance, else A: hold"])
    assert match.take_receipt(GERMAN).played[1:3] == [f"if {test}: yes", "A: advance"]


def test_a_condition_on_a_group_that_he_has_not_attacked_must_say_whose():
    query = at().submit(GERMAN, [FIRE, "if B has 2 pinned: A: advance"]).query
    assert [line.words for line in query.lines()] == [FIRE, "if their B has 2 pinned: A: advance"]


def test_a_held_line_that_a_later_mail_replaces_is_listed():
    match = new_game()
    later = 1 - match.waiting_for
    match.submit(later, ["deploy"])
    match.submit(later, ["auto"])
    assert [(each.line, each.why) for each in match.take_receipt(later).lapsed] == [
        ("deploy", "your later mail took its place")
    ]
