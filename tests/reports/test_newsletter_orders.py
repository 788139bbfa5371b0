"""The orders that come up only late in a game: each is listed, can be sent as it is listed, and is reported."""

import pytest

from tests.games import match_at
from tests.reports.parts import flat
from tests.reports.playing import REPORTS, report_of

BODY = """scenario ponte french vs german
french A: Baudet, Bernet, Rochard | chit 2
german A: Kübler
french killed: Petrou
note bodies = [{ number = 21, name = "Petrou", letter = "A", chit = 2, bearers = %s }]"""
WALL = """scenario ortona british vs german
british B: Davis, Whitesell | chit 5
german B: Streich, Wolff
british hand: fire 1
draws: red 3"""
ALLEY = """scenario ortona british vs german
british B: Davis, Whitesell
german B: Streich
british reinforcements after deck 1: 4, 5, 8, 17
british hand: movement
deck 2"""
LATE = """scenario biergarten british vs german
british A: Vasey, Hodge
german A: Wolff
turn 11
british hand: movement
draws: 0r shows 8"""


@pytest.mark.parametrize(
    ("position", "order", "told"),
    [
        (
            BODY % [],
            "A: carry Petrou with Bernet, Rochard, Baudet",
            "Baudet, Bernet, Rochard carry the body of Petrou.",
        ),
        (BODY % [16, 17, 20], "A: put down Petrou", "The body of Petrou was put down at letter A, chit 2"),
        (WALL, "B: mouse-hole B by Davis with fire 1", "Davis of your B used his PIAT on the wall of their B: red 3"),
        (ALLEY, "enter as D", "Your D, chit 0"),
        (LATE, "enter", "which shows 8 of 10: letter Z"),
    ],
    ids=["carry", "put down", "mouse-hole", "enter as", "enter by lot"],
)
def test_it_is_listed_played_and_reported(position, order, told):
    match = match_at(position)
    assert f" {order} " in flat(REPORTS.report(report_of(match.briefing(0))).text)
    outcome = match.submit(0, [order])
    assert not outcome.refusal
    assert told in flat(REPORTS.report(report_of(match.briefing(0), match.take_events())).text)


@pytest.mark.parametrize("bouakkaz", [1, 21])
def test_a_check_does_not_tell_the_germans_which_sl_is_bouakkaz(bouakkaz):
    """Were Petrou the man, his death at chit 5 would end the game before the second line could be refused."""
    match = match_at(f"""scenario ponte german vs french
german A: Volke, Kübler | chit 1
french A: Petrou | chit 5, advancing
french B: Villeneuve, Baudet
note vow = {bouakkaz}
german hand: fire 1 fp 1, movement""")
    refusal = match.submit(0, ["check", "A: fire 1 at A", "A: sideways"]).refusal
    assert refusal and "already taken its one action" in refusal.why


def test_the_hand_says_that_an_oasis_may_be_tried():
    match = match_at("scenario hacheim italian vs french\nitalian A: Nardo\nfrench A: Baudet\nitalian hand: #4")
    told = flat(REPORTS.report(report_of(match.briefing(0))).text)
    assert "Oasis #4: a Cower card, but your own moving group may try it: black is real, red a mirage [52.16]" in told
