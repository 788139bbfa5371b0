"""The figures, held against totals that were published apart from them."""

from collections import Counter

import pytest
from pydantic import ValidationError

from referee.rules.cards import CARDS, Card
from referee.rules.forces import NATIONS, ROSTER, WEAPONS
from referee.rules.scenario import SCENARIOS

DEMO_CHARGE = 50  # points (43.6)


def test_the_odds_of_each_random_number():
    for red in True, False:
        counts = Counter(card.rnc for card in CARDS.values() if card.red == red)
        assert [counts[number] for number in range(7)] == [22, 18, 14, 11, 8, 5, 3]


def test_the_fire_cards():
    needs = [face.needs for card in CARDS.values() for face in card.faces if face.kind == "fire"]
    assert (len(needs), sum(each <= 12 for each in needs)) == (48, 33)


def test_red_position_numbers_grow_rarer_by_column():
    reds = [sum(column in card.red_columns for card in CARDS.values()) for column in range(1, 11)]
    assert reds[0] == 108
    assert reds == sorted(set(reds), reverse=True)


def test_assumed_positions_are_marked():
    assert [n for n, card in CARDS.items() if "positions" in card.assumed] == list(range(51, 163))


def test_every_man_has_a_known_weapon():
    assert len(NATIONS) == 7
    assert all(man.weapon in WEAPONS for nation in NATIONS for man in ROSTER[nation].values())


def test_forces_add_up_to_their_printed_points():
    differ = {}
    for scenario in map(SCENARIOS.get, "ABC"):
        for seat in range(len(scenario.sides)):
            for nation, force in scenario.forces_of(seat).items():
                total = sum(ROSTER[nation][man].points for man in force.men) + DEMO_CHARGE * len(force.gear)
                if total != force.points:
                    differ[scenario.id, nation] = total - force.points
    assert differ == {("A", "japanese"): 3, ("A", "french"): 1, ("B", "french"): 1, ("C", "french"): 1}


@pytest.mark.parametrize("fault", [{"rnc": "B7"}, {"rnc": "G1"}, {"positions": "2 1 1 1 1 1 1 1 1 1"}, {"faces": []}])
def test_a_mistyped_card_is_refused(fault):
    row = {"number": 1, "rnc": "B6", "faces": [{"kind": "movement"}], "positions": "1 1 1 1 1 1 1 1 1 1"}
    assert Card.model_validate(row).rnc == 6
    with pytest.raises(ValidationError):
        Card.model_validate(row | fault)
