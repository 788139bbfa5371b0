"""The figures, held against totals that were published apart from them."""

import re
from collections import Counter
from pathlib import Path

import pytest
from pydantic import ValidationError

from referee.rules.model.cards import Card
from referee.rules.model.doctrine import doctrine
from referee.rules.model.forces import NATIONS
from referee.rules.model.game_data import SHIPPED
from referee.rules.shipped import CARDS, ROSTER, WEAPONS
from tests.games import OFFICIAL

FILES = sorted((Path(__file__).parents[2] / "referee/rules/data/scenarios").glob("*.toml"))
GEAR = {"demo charge": 50, "panzerfaust": 25, "atmm": 7}  # 43.7
RADIO = {"american": 50, "british": 42, "french": 42, "german": 42, "italian": 11, "japanese": 22, "russian": 22}
LATE = {1: 0.8, 2: 0.5, 3: 0.2}  # 43.4
TROOPS = {"line": 1, "elite": 1.15, "second line": 0.85, "partisan": 0.95}  # 43.5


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
    assert [n for n, card in CARDS.items() if "positions" in card.assumed] == [
        n for n in range(51, 163) if n not in (120, 153, 156)
    ]


def test_every_man_has_a_known_weapon():
    assert len(NATIONS) == 7
    assert all((man.weapon or man.mg) in WEAPONS for nation in NATIONS for man in ROSTER[nation].values())


def cost(nation, draft):
    prices = GEAR | {"radio": RADIO[nation]}
    return sum(ROSTER[nation][man].points for man in draft.men) + sum(prices[item] for item in draft.gear)


def every_force():
    """Each with its scenario, role and nation, and what it adds up to by rule 43.

    Rounding is ignored, and so is the point that early Marines save on each rifle (46.5), as the cards ignore it.
    """
    for scenario in OFFICIAL.values():
        for seat, part in enumerate(scenario.sides):
            summons = any(clause.name == "random reinforcements" for clause in part.specials)
            for nation, usual in scenario.forces_of(seat).items():
                for force in usual, *usual.against.values():
                    total = cost(nation, force) + sum(cost(nation, each) * LATE[each.after] for each in force.later)
                    total = total * TROOPS[part.troops] + 50 * scenario.decks * summons  # 48.1
                    yield f"{scenario.id} {part.role}".strip(), nation, force, total


def test_each_file_lists_the_forces_that_differ_from_their_printed_points():
    differ = set()
    for where, nation, force, total in every_force():
        usual_french_point = nation == "french" and {8, 9} <= set(force.men) and 1 <= total - force.points < 2
        if abs(total - force.points) >= 1 and not usual_french_point:
            differ.add((where, nation.title(), force.points, round(total)))
    row = re.compile(r"(?m)^# - (\w+)( \w+)?: adds up to (\d+), printed (\d+)")
    listed = {
        (file.stem + role, nation, int(printed), int(total))
        for file in FILES
        for nation, role, total, printed in row.findall(file.read_text(encoding="utf-8"))
    }
    assert differ == listed


def test_each_scenario_has_the_decks_of_its_card():
    decks = dict.fromkeys([*"ABCDEFGHIJKLMNOPQRSTUVWX", "N2"], 3) | {"J": 4, "K": 4, "V": 5}
    assert {name: each.decks for name, each in OFFICIAL.items()} == decks


@pytest.mark.parametrize("fault", [{"rnc": "B7"}, {"rnc": "G1"}, {"positions": "2 1 1 1 1 1 1 1 1 1"}, {"faces": []}])
def test_a_mistyped_card_is_refused(fault):
    row = {"number": 1, "rnc": "B6", "faces": [{"kind": "movement"}], "positions": "1 1 1 1 1 1 1 1 1 1"}
    assert Card.model_validate(row).rnc == 6
    with pytest.raises(ValidationError):
        Card.model_validate(row | fault)


@pytest.mark.parametrize(
    ("nation", "troops", "count"),
    [
        ("american", "line", 8), ("german", "line", 6), ("russian", "line", 4), ("british", "line", 6),
        ("french", "line", 6), ("french", "second line", 3), ("italian", "line", 4), ("italian", "elite", 4),
    ],
)  # fmt: skip
def test_radio_cards_are_as_the_general_counts_them(nation, troops, count):
    assert sum("radio" in faces for faces in doctrine(SHIPPED.figures, nation, troops, ()).faces.values()) == count
