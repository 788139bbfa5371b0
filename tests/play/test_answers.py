"""Standing orders at the interruptions that vehicles, ordnance and scenarios bring."""

import pytest

from referee.play.standing_orders import settings
from referee.play.standing_orders.answer import answer
from referee.play.standing_orders.model import Standing
from referee.rules.men.rally import Hero
from referee.rules.model.questions import Choose, Decline, Question
from referee.rules.shipped import CARDS
from tests.reports.playing import random_game, terms_of

HERO = next(number for number, card in CARDS.items() if card.faces[0].kind == "hero")


@pytest.fixture
def table():
    """The Germans have an armoured car, and hold a Hero."""
    table = next(table for table, _ in random_game(terms_of("H", "german", "american"), 1) if table.game.turn)
    table.game.sides[0].hand[:] = [HERO]
    return table


def men(table):
    everyone = [man for _, man in table.game.sides[0].men()]
    return next(man for man in everyone if man.afv), next(man for man in everyone if man.leads)


def hero(table, man, moment, standing=None, **facts):
    table.asked = Question("hero", "10.4", table.game.sides[0], (Decline, Hero), {"moment": moment, **facts}, [man])
    return answer(standing or Standing(), table)


def choice(table, seat, kind, choices, standing=None, **facts):
    table.asked = Question(kind, "2.4", table.game.sides[seat], (Choose,), facts, choices=choices)
    return answer(standing or Standing(), table).answer


def test_a_hero_cancels_a_vehicles_fresh_pin(table):
    car, _ = men(table)
    assert hero(table, car, "pinned", at_stake="crew") == Hero(HERO, car.number)
    assert hero(table, car, "pinned", Standing(hero="nobody"), at_stake="crew") == Decline()


def test_a_hero_is_a_rally_point_only_if_it_is_the_last(table):
    car, _ = men(table)
    car.hull.stunned = 1
    assert hero(table, car, "before", Standing(hero="anyone"), against="fire") == Decline()
    car.hull.credit = 2  # of three, 28.45
    assert hero(table, car, "before", against="fire") == Hero(HERO, car.number)


@pytest.mark.parametrize("moment", ["overrun", "assault"])
def test_a_hero_is_not_spent_to_shift_a_draw(table, moment):
    _, leader = men(table)
    assert hero(table, leader, moment, Standing(hero="anyone")) == Decline()
    assert hero(table, leader, "check") == Hero(HERO, leader.number)


def test_a_least_strength_does_not_call_off_ordnance(table):
    choices, standing = ("press", "call off"), Standing(press=3)
    assert choice(table, 0, "press", choices, standing, strength=1) == "call off"
    assert choice(table, 0, "press", choices, standing, strength=1, numbers="0-3") == "press"


def test_the_casualty_is_the_man_least_missed(table):
    assert choice(table, 0, "casualty", ("wound Schüssel", "wound Bernhoff", "wound Beck")) == "wound Beck"


def test_a_recruit_is_armed_against_a_vehicle_if_there_is_one(table):
    german, american = table.game.sides
    choices = ("issue demo charge", *(f"issue {item}" for item in german.doctrine.issued), "issue nothing")
    assert choice(table, 0, "equip", choices) == "issue demo charge"
    american.groups += [group for group in german.groups if group.afv]
    assert choice(table, 0, "equip", choices) == choices[1] != "issue nothing"


def test_a_sentry_can_be_named_ahead(table):
    standing = Standing()
    settings.change(standing, "standing sentry Streich", {9: "Streich"})
    assert choice(table, 0, "sentry", ("sentry Schumacher", "sentry Streich"), standing) == "sentry Streich"
