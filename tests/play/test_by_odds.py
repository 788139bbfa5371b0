"""The standing orders that a game begins with."""

import pytest

from referee.play import Match
from referee.play.standing_orders import by_odds, settings
from referee.play.standing_orders.answer import answer
from referee.play.standing_orders.model import Standing, usual
from referee.rules.combat.attack import Conceal
from referee.rules.men.rally import Hero
from referee.rules.model.questions import Choose, Decline, Question
from referee.rules.shipped import CARDS
from tests.reports.playing import random_game, terms_of

HERO = next(number for number, card in CARDS.items() if card.faces[0].kind == "hero")
CONCEALED = {
    card.faces[0].value: number for number, card in CARDS.items() if [f.kind for f in card.faces] == ["concealed"]
}


@pytest.fixture
def table():
    """The first German group is four riflemen of Morale 3 and Panic 4, in the open."""
    table = next(table for table, _ in random_game(terms_of("A", "german", "american"), 1) if table.game.turn)
    side = table.game.sides[0]
    riflemen = [man for _, man in side.men() if not by_odds.is_key_man(man)][:4]
    for man in riflemen:
        man.morale, man.panic = 3, 4
    side.groups[:] = side.groups[:1]
    side.groups[0].men, side.groups[0].terrain = riflemen, None
    return table


def ask(table, kind, orders, standing, men=(), choices=(), **facts):
    side = table.game.sides[0]
    facts |= dict.fromkeys(("group", "target"), side.groups[0].spot)
    table.asked = Question(kind, "9.1", side, orders, facts, list(men), choices=choices)
    return answer(standing or usual(), table)


def concealed(table, values, standing=None, **facts):
    table.game.sides[0].hand[:] = [CONCEALED[value] for value in values]
    order = ask(table, "conceal", (Decline, Conceal), standing, **{"against": "fire"} | facts)
    return 0 if order == Decline() else CARDS[order.card].faces[0].value


def test_losses_are_counted_card_by_card(table):
    """At strength 4 a man of Morale 3 is killed by black 4 or more, and pinned by red 1 to black 3 (6.51, 6.52)."""
    each = sum(1 if card.signed >= 4 else by_odds.PIN if card.signed >= -1 else 0 for card in CARDS.values()) / 162
    assert by_odds.expected_losses(table.game, table.game.sides[0].groups[0], 4) == pytest.approx(4 * each)


@pytest.mark.parametrize(
    ("held", "strength", "played"),
    [([3], 3, 0), ([1, 3], 3, 1), ([1, 2, 3], -1, 0), ([3], 7, 3), ([1, 3], 8, 3), ([], 8, 0)],
)
def test_a_large_card_is_kept_for_a_strong_attack(table, held, strength, played):
    assert concealed(table, held, strength=strength) == played


def test_pinned_men_are_worth_more_cover(table):
    for man in table.game.sides[0].groups[0].men:
        man.pinned = True
    assert concealed(table, [3], strength=3) == 3


def test_a_given_strength_keeps_its_meaning(table):
    standing = usual()
    settings.change(standing, "standing conceal at 3", {})
    assert concealed(table, [3], standing, strength=3) == concealed(table, [3], Standing(), strength=3) == 3
    assert concealed(table, [1], standing, strength=2) == 0


def test_in_close_combat_only_a_card_that_can_turn_the_fight(table):
    fight = {"against": "close combat", "theirs": 8}
    assert concealed(table, [2], own=8, **fight) == 2
    assert concealed(table, [2], own=20, **fight) == 0
    standing = usual()
    settings.change(standing, "standing conceal never in combat", {})
    assert concealed(table, [2], standing, own=8, **fight) == 0


def test_a_hero_saves_whoever_is_likely_to_be_lost(table):
    side = table.game.sides[0]
    man = side.groups[0].men[0]
    man.pinned, side.hand[:] = True, [HERO]

    def hero(moment, **facts):
        return ask(table, "hero", (Decline, Hero), None, [man], moment=moment, **facts)

    assert hero("before", against="fire", strength=5) == hero("wound") == Hero(HERO, man.number)
    assert hero("before", against="fire", strength=-1) == Decline()


@pytest.mark.parametrize(("strength", "choice"), [(-3, "call off"), (0, "press")])
def test_fire_that_only_a_black_6_makes_good_is_called_off(table, strength, choice):
    assert ask(table, "press", (Choose,), None, choices=("press", "call off"), strength=strength) == Choose(choice)


def test_a_new_game_begins_with_them_and_they_can_be_typed():
    match = Match.start(terms_of("A", "german", "american"), lambda number: list(CARDS))
    lines = ["standing conceal by odds", "standing hero by odds", "standing press by odds"]
    assert match.briefing(0).standing.lines() == lines
    for again in lines, ["standing reset"]:
        assert not match.submit(0, ["standing conceal never", "standing hero nobody", "standing press at 2"]).refusal
        assert match.submit(0, again).settings == lines


def test_a_squad_about_to_break_keeps_no_card_for_later(table):
    """Ten men break at the sixth loss (16.5)."""
    side = table.game.sides[0]
    assert concealed(table, [3], strength=3) == 0
    side.losses[:] = [None] * 5
    assert concealed(table, [3], strength=3) == 3
    assert concealed(table, [3], strength=-2) == 0
