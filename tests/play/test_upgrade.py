"""Lines that release 0.1.0 held as typed are put into the exact notation when the game is opened."""

import pytest

from referee.play import Match
from referee.play.held import AutoSpan
from tests.games import match_at


def resumed(**seat):
    match = match_at("german vs american\ngerman A: 1, 2\namerican A: 1, 2")
    saved = match.save() | {"format": 1, "sitting": {"chairs": [seat, {}]}}
    return Match.resume(saved, match.table.game.shuffler).held.seats[0]


@pytest.mark.parametrize(
    ("typed", "exact"),
    [
        ("A: Fire 3 at B (I hope).", "a: fire 3 at b"),
        ("Then I'll advance group A, please", "a: advance"),
        ("discards wire vs B", "discard wire at b"),
        ("Discard: R 2", "discard rally 2"),
        ("put hill on my B", "place hill on my b"),
        ("play sniper on their A", "discard sniper on their a"),
        ("play woods on B", "b: woods"),
        ("shoot 3 at A with B", "b: fire 3 at a"),
        ("B: F 3 at A", "b: fire 3 at a"),
        ("our B will try to go forward", "b: advance"),
        ("B: fall back", "b: retreat"),
        ("B moves laterally", "b: sideways"),
        ("B: move ford", "b: ford"),
        ("B: wall face down", "b: open with wall"),
        ("B fires on A using fire two", "b: fire 2 at a"),
    ],
)
def test_each_idiom_of_the_release(typed, exact):
    (line,) = resumed(lines=[typed]).lines
    assert (line.role, line.exact, line.words) == ("order", exact, typed)


def test_answers_conditions_and_auto():
    hero, condition, auto = resumed(lines=["hero Beck", "if their A is dead: B advances; more", "auto"]).lines
    assert (hero.role, auto.role, condition.exact) == ("answer", "auto", "their a is gone")
    assert [(line.role, line.exact) for line in condition.then] == [("order", "b: advance"), ("more", "more")]


@pytest.mark.parametrize(
    ("words", "span"),
    [("action 3 of turn 5", AutoSpan(5, action=3)), ("turn 5", AutoSpan(5)), ("place 0", AutoSpan(0, "place"))],
)
def test_what_was_left_to_the_automatic_player(words, span):
    assert resumed(auto=words).auto == span
