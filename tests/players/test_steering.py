"""A rule object steers auto through its aim, and auto copes with orders and questions that it has never met."""

from dataclasses import dataclass

import pytest

from referee.orders.reading import read
from referee.rules.combat.fire import Fire
from referee.rules.model.dispatch import Specials
from referee.rules.model.hooks import Special
from referee.rules.model.questions import Choose, Decline, Order, Question
from referee.rules.sequence.turn import EndTurn
from tests.players.positions import ENEMY, OPEN, SQUAD, choice, table_for


@dataclass(frozen=True)
class Salute(Order, key="Salute"):
    pass


@pytest.fixture
def steered():
    def lay_out(lines, seat=0, **keys):
        table = table_for(lines)
        aim = {"kind": "unheard of", **keys}

        class Steering(Special):
            def aim(self, game, asking):
                return aim if asking == seat else None

        table.game.specials = Specials([Steering(None)])
        return table

    return lay_out


MOBILE = [OPEN, f"{SQUAD} | chit 2, brush", f"{ENEMY} | woods", "german hand: movement, woods"]
TWO_TARGETS = [OPEN, "german A: 3 + 7, 4, 6, 8 | chit 3", "american A: 4, 5, 6", "american B: 7, 8 | brush"]
STEERED = [
    (MOBILE, {"reach": 4}, "A: advance"),
    (MOBILE, {"reach": 0}, "A: retreat"),
    (MOBILE, {"exit": 6}, "A: advance"),
    (MOBILE, {"exit": 0, "who": "9"}, "A: retreat"),
    (MOBILE, {"exit": 0, "who": "B 3"}, "A: advance"),
    (MOBILE, {"close": 1}, "A: retreat"),
    (MOBILE, {"hold": "A"}, "A: entrench"),
    ([*TWO_TARGETS, "german hand: fire 3"], {}, "A: fire 3 at A"),
    ([*TWO_TARGETS, "german hand: fire 3"], {"kill": "8"}, "A: fire 3 at B"),
    ([OPEN, f"{SQUAD} | chit 3, advancing", ENEMY, "german hand: woods, brush"], {"ground": "woods"}, "A: woods"),
    ([OPEN, f"{SQUAD} | chit 3, advancing", ENEMY, "german hand: woods, brush"], {"ground": "brush"}, "A: brush"),
]


@pytest.mark.parametrize(("lines", "keys", "right"), STEERED)
def test_an_aim_steers(steered, lines, keys, right):
    table = steered(lines, **keys)
    assert choice(table) == read(right, table)


def test_it_shoots_at_the_man_whom_the_enemy_guards(steered):
    table = steered([*TWO_TARGETS, "german hand: fire 3"], seat=1, guard="8")
    assert choice(table) == read("A: fire 3 at B", table)


@pytest.mark.parametrize(("keys", "played"), [({}, False), ({"orders": "Salute"}, True)])
@pytest.mark.parametrize("otherwise", [EndTurn, Decline])
def test_an_unknown_order_is_played_if_an_aim_names_it(steered, keys, played, otherwise):
    table = steered([OPEN, SQUAD, ENEMY], **keys)
    table.asked = Question("turn" if otherwise is EndTurn else "parade", "1", table.asked.side, (Salute, otherwise))
    assert choice(table) == (Salute() if played else otherwise())


def test_an_unknown_question_gets_the_usual_answer():
    table = table_for([OPEN, SQUAD, ENEMY])
    table.asked = Question("parade", "1", table.asked.side, (Choose,), choices=("march", "halt", "wheel"))
    assert choice(table) == Choose("march")


@pytest.mark.parametrize(("keys", "fires"), [({}, True), ({"prisoners": 2}, False)])
def test_it_does_not_shoot_down_men_whom_it_must_take_alive(steered, keys, fires):
    cowering = "american A: 4 (pinned), 5 (pinned) | chit 2"
    table = steered([OPEN, f"{SQUAD} | chit 2, wall", cowering, "german hand: fire 3"], **keys)
    assert isinstance(choice(table), Fire) == fires
