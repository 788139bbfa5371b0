"""What vehicles, ordnance and each scenario's own rules add to a report."""

import re
from collections import Counter

import pytest

from referee.play.match import Match
from referee.play.outcome import Chance, Odds, Outcome
from referee.reports import html_layout
from referee.reports.order_menu import menu
from referee.rules.model.events import Event
from referee.rules.model.state import Spot
from referee.rules.model.terms import SCENARIOS
from referee.rules.shipped import CARDS
from referee.rules.variants.common.victory_goals import Objective
from referee.rules.variants.registry import SPECIALS
from referee.rules.view import Asked
from tests.reports.parts import flat, section
from tests.reports.playing import REPORTS, briefing_of, random_game, report_of, shuffler, terms_of
from tests.reports.test_report import both

FORCES = {"J": ("german", "american", "russian"), "X": ("german", "american"), "H": ("german", "american")}
# How a victory condition begins, and how each limit does that is listed among them.
CONDITION = "To win|Also wins|Wins only|Must|Round"
LIMITS = {
    "shore": "Terrain for",
    "swimming tanks": "Afloat until",
    "scouts": "Its scouts move",
    "only at": r"A \w+ goes on",
}


def terms(scenario):
    return terms_of(scenario, *FORCES.get(scenario) or SCENARIOS[scenario].pairings()[0])


def turn_of(scenario, seat=0):
    tables = (table for table, _ in random_game(terms(scenario), 1))
    return next(table for table in tables if table.asked.kind == "turn" and table.asked.side.seat == seat)


def cards(kind):
    return [number for number, card in CARDS.items() if [face.kind for face in card.faces] == [kind]]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_victory_condition_is_stated(scenario):
    report = report_of(briefing_of(turn_of(scenario), 0))
    score = section(REPORTS.report(report).text, "THE SCORE")
    aims = [aim for side in report.briefing.view.sides for aim in side.aims]
    due = Counter(LIMITS.get(aim["kind"], CONDITION) for aim in aims)
    stated = Counter({words: len(re.findall(f"(?m)^- (?:{words})", score)) for words in (CONDITION, *LIMITS.values())})
    assert stated == due


def test_every_way_of_winning_has_words():
    for why in {name for name, rule in SPECIALS.items() if issubclass(rule, Objective)} - {
        "objective",
        "plays on",
        "break them",
    }:
        result = Event("result", "16.42", {"why": why, "winners": [], "working": []})
        assert f"ended: {why} [" not in flat(REPORTS.story([result], ["german", "american"])[0].text)


@pytest.mark.parametrize(
    ("scenario", "seat", "said"),
    [
        ("X", 0, "Groups P to S start behind the defender, opposite A to D, at chit 10, and close by retreating"),
        ("R", 0, "Reply with four groups of 2 to 4 men"),
        ("P", 1, "Reply with three or four groups of 2 to 10 men"),
        ("K", 0, "There are two rounds"),
        ("H", 0, "A vehicle is a group by itself"),
        ("G", 0, "the attacker wins if he has at least twice the defender's points"),
        ("N", 0, "Only men in Jungle score"),
    ],
)
def test_a_player_forming_groups_is_told_the_scenarios_rules(scenario, seat, said):
    table = next(table for table, _ in random_game(terms(scenario), 1) if table.asked.side.seat == seat)
    assert all(said in part for part in both(report_of(briefing_of(table, seat))))


def test_every_state_of_a_vehicle_is_shown():
    table = turn_of("H")
    car = next(man for _, man in table.game.sides[0].men() if man.afv)
    hull = car.hull
    hull.buttoned = hull.bogged = hull.immobile = car.secondary.broken = True
    hull.stunned, hull.credit, hull.crew_lost, car.weapon.acquired = 2, 1, 1, table.game.sides[1].groups[0].id
    for part in both(report_of(briefing_of(table, 1))):
        assert "STUNNED twice, needs 5 rally points, BUTTONED UP, BOGGED, IMMOBILISED, 1 crew killed" in part  # 28.451
        assert re.search(
            r"PSW 234/2 Puma .* gun \(acquired your A\), effect \d, boxed \d; BROKEN MG armour 2/3/4", part
        )


def test_ordnance_is_listed_once_a_target_with_the_weakest_fire_card():
    table = turn_of("H")
    by_value = sorted(cards("fire"), key=lambda number: CARDS[number].faces[0].value)
    table.asked.side.hand[:] = by_value[-1], by_value[0]
    shells = re.findall(
        r"(?m)^  \w: shell (\w) with fire (\d) \(To Hit", REPORTS.report(report_of(briefing_of(table, 0))).text
    )
    assert sorted(shells) == [(group.letter, "1") for group in table.game.enemies(0)]


def test_a_group_in_the_rear_is_offered_the_move_that_closes():
    table = turn_of("X")
    table.asked.side.hand[:] = cards("movement")[:1]
    listed = {letter: entries[0].text for letter, entries in menu(briefing_of(table, 0)).groups.items()}
    assert (listed["A"], listed["P"]) == ("A: advance", "P: retreat")


@pytest.mark.parametrize(
    ("scenario", "seat", "column"),
    [
        ("J", 1, [(0, "A"), (1, "A"), (2, "A")]),
        ("X", 0, [(0, "P"), (1, "A"), (0, "A")]),
        ("X", 1, [(0, "A"), (1, "A"), (0, "P")]),
    ],
)
def test_whoever_faces_two_ways_is_drawn_in_the_middle(scenario, seat, column):
    assert [
        place.group.spot for place in html_layout.lanes(briefing_of(turn_of(scenario), seat).view)[0].places
    ] == column


def test_three_sides_are_named_by_nation():
    text = REPORTS.report(report_of(briefing_of(turn_of("J"), 0))).text
    assert all(name in text for name in ("\nAmerican A, chit", "\nRussian A, chit", "at Russian A"))
    assert "Their" not in text


@pytest.mark.parametrize(
    ("kind", "facts", "prompt"),
    [
        ("casualty", {"group": [0, "A"]}, "Which of them starts wounded?"),
        ("equip", {"man": "Beck"}, "what does Beck, your reinforcement, carry"),
        ("conceal", {"group": [0, "A"], "firer": [1, "B"], "against": "ordnance", "strength": 4}, "lower its To Hit"),
        ("conceal", {"group": [0, "A"], "firer": [1, "B"], "against": "overrun", "strength": 4}, "B overruns your A"),
        ("hero", {"moment": "overrun", "men": ["Beck"], "group": [0, "A"]}, "your A is being overrun"),
        ("hero", {"moment": "assault", "men": ["Beck"], "target": [1, "C"]}, "Beck is about to assault their C"),
        ("hero", {"moment": "pinned", "men": ["Puma"], "at_stake": "crew"}, "a Hero now cancels that"),
        ("press", {"group": [0, "A"], "target": [1, "B"], "strength": 1, "numbers": "0-2"}, "needs 0-2 To Hit"),
    ],
)
def test_questions_about_machines_have_prompts(kind, facts, prompt):
    report = report_of(briefing_of(turn_of("H"), 0))
    report.briefing.view.asked = Asked(0, kind, "2.4", facts)
    assert all(prompt in part for part in both(report))


def test_a_check_gives_the_chance_to_hit_and_what_befalls_a_vehicle():
    odds = Odds("B: shell C", Spot(1, "C"), 3, [Chance("Puma", 0, 12, True, disabled=7)], "ordnance", "0-1", 41)
    for part in both(report_of(briefing_of(turn_of("H"), 0), outcome=Outcome(checked=True, odds=[odds]))):
        assert "To Hit 0-1 on their C: 41% to hit" in part
        assert "Puma: stunned or immobilised 7%, destroyed 12%" in part


def test_a_recruit_is_picked_and_equipped_in_one_mail():
    match = Match.start(terms_of("V", "american", "german"), shuffler(1), automatic=[0])
    while match.table.asked.kind != "turn":
        match.submit(1, ["auto"])
    game = match.table.game
    game.sides[1].summons = 1
    game.deck.pile[-1] = next(number for number, card in CARDS.items() if card.signed == 3)  # a man of his choice, 48.3
    match.table._mark()
    assert "summon (1 try, needing black" in REPORTS.report(report_of(match.briefing(1))).text
    assert match.submit(1, ["summon"]).refusal is None
    [pick, *_] = re.findall(
        r"(?m)^  (pick \d+ \w+ \(rifle, \d/\d\))", REPORTS.report(report_of(match.briefing(1))).text
    )
    assert match.submit(1, [pick, "issue nothing"]).refusal is None
    [recruit] = [man for waiting in game.sides[1].reserves for man in waiting.men if man.number == int(pick.split()[1])]
    assert recruit.secondary is None
