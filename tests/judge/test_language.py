"""Denials, refusals without a rule number, and the states that a position can start from."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.judge import denials, read_cases, try_case

GAME = """case: any
german vs american
german A: Schüssel + Beck, Wolff (pinned) | chit 2, woods
german B: PzIVH (buttoned)
american A: Myers | brush
german hand: fire 3, movement, rally 2
draws: black 0
german> A: fire 3 at A
"""
CAMPAIGN = "case: any\ncampaign standard german vs american\nusual\n"


def fault(text):
    return try_case(read_cases(text)[0]).fault


# A denial that holds, one that is false, and one that is misspelt.
GAME_DENIALS = [
    ("german A: not marsh", "german A: not woods", "german A: not mrash"),
    ("german A: not chit 1", "german A: not chit 2", "german A: not chit two"),
    ("german A: not range 3 to A", "german A: not range 2 to A", "german A: not range 3 to AA"),
    ("german A: not men Wolff Beck", "german A: not men Schüssel Beck Wolff", "german A: not men Wolf Beck"),
    ("german A: not firepower 7 at A", "german A: not firepower 6 at A", "german A: not firepowr 7 at A"),
    ("german A: not loose lmg", "german A: not halted", "german A: not loose lgm"),
    ("Wolff: not morale 3", "Wolff: not morale 4", "Wolff: not woods"),
    ("Wolff: not with radio", "Wolff: not with rifle", "Wolff: not with raido"),
    ("PzIVH: not stunned twice", "PzIVH: not buttoned", "PzIVH: not stunned twise"),
    ("german: not holds sniper", "german: not holds rally", "german: not holds snipr"),
    ("german: not 3 cards", "german: not 2 cards", "german: not 3 crads"),
    ("game: not won by german", "game: not german to play", "game: not won by germna"),
    ("game: not by goal", "game: not deck 1", "game: not by gaol"),
    ("shot: man Myers, effect not pin", "shot: not effect none", "shot: effect not pinn"),
    ("fire: not strength has woods", "fire: not strength has brush", "fire: not strength has wodos"),
    ("no fire: strength has moving 1", "no fire: strength has brush -1", "no fire: strength has movng 1"),
    ("no shot: man Smith", "no shot: man Myers", "no shot: man Myres"),
    ("no malfunction: ruined yes", "not shot", "no malfunction: riuned yes"),
    ("no blow: drawn red 3", "no shot: drawn black 0", "no blow: drawn rde 3"),
    ("not rule 8.31", "no rule 8.8", "no rule 8.39"),
    ("no rule Fischer 3", "not rule 8.8", "no rule Fishcer 3"),
    ("american not asked: capture", "american not asked: conceal", "american not asked: concael"),
]
CAMPAIGN_DENIALS = [
    ("german Beck: not morale 2", "german Beck: not morale 1", "german Beck: not moral 2"),
    ("german: not fields Puma", "german: not fields Beck", "german: not fields Bekc"),
    ("german: not elite troops", "german: not line troops", "german: not elit troops"),
    ("campaign: not has fog level 2", "campaign: not battle 1", "campaign: not has fog levl 2"),
    ("campaign: not scenario B", "campaign: not scenario A", "campaign: not has fgo"),
]


@pytest.mark.parametrize(
    ("start", "true", "false", "misspelt"),
    [*((GAME, *row) for row in GAME_DENIALS), *((CAMPAIGN, *row) for row in CAMPAIGN_DENIALS)],
    ids=[row[0] for row in GAME_DENIALS + CAMPAIGN_DENIALS],
)
def test_a_denial_holds_or_fails_and_a_misspelt_one_is_an_error(start, true, false, misspelt):
    assert fault(f"{start}expect {true}") == ""
    assert (why := fault(f"{start}expect {false}"))
    assert not why.startswith("cannot follow")
    assert fault(f"{start}expect {misspelt}").startswith("cannot follow")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sampled_from([row[0] for row in GAME_DENIALS]), st.data())
def test_no_denial_survives_a_stray_letter(denial, data):
    at = data.draw(st.sampled_from([match.start() for match in re.finditer("[a-z]", denial)]))
    assert fault(f"{GAME}expect {denial[:at]}q{denial[at:]}")


def test_every_question_can_be_denied():
    source = "".join(file.read_text() for file in Path(denials.__file__).parents[1].rglob("*.py"))
    asked = set(re.findall(r'(?:yield Question|yield from choose)\(\s*"([a-z ]+)"', source))
    assert len(asked) > 25
    assert asked <= denials.QUESTIONS


def test_a_note_can_be_denied():
    start = "case: any\nscenario K german vs american\ngerman A: Wolff\namerican A: Fox\nsecond round\n"
    assert fault(f"{start}expect note round: not 1") == ""
    assert fault(f"{start}expect note round: not 2").startswith("the notes were")
    assert fault(f"{start}expect note rnoud: not 1").startswith("cannot follow")


@pytest.mark.parametrize(
    ("order", "expected", "holds"),
    [
        ("A: advance", "refused", True),
        ("A: advance", "refused 4.2", True),
        ("A: advance", "refused 5.7", False),
        ("A: advance", "not refused", False),
        ("A: advance", "not refused 4.2", False),
        ("A: advance", "not refused 5.7", True),
        ("A: advance", "not refused 5.77", False),
        ("B: advance", "refused", False),
        ("B: advance", "not refused", True),
        ("B: xqzzy", "refused", False),
        ("B: xqzzy", "not refused", False),
    ],
)
def test_a_refusal_needs_no_rule_number_but_must_be_a_rules(order, expected, holds):
    assert (fault(f"{GAME}german> {order}\nexpect {expected}") == "") == holds


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("german A: Wolff | shifting to B", "needs a Movement card"),
        ("german A: Wolff | advancing, offered fire 3", "not a terrain card"),
        ("german A: Wolff (assistant)", "needs a gunner"),
        ("german A: Wolff | sniped with 9", "cannot be said"),
    ],
)
def test_a_state_that_cannot_be_is_an_error(line, said):
    assert said in fault(f"case: any\ngerman vs american\n{line}\namerican A: Fox\nexpect game: not over")
