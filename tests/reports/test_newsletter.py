"""How the orders and cards of the newsletter's scenarios are shown."""

from referee.reports.narration import Viewer, card_settings
from referee.reports.order_menu import menu
from referee.rules.model.terms import agree
from tests.games import NEWSLETTER, table_at
from tests.reports.playing import briefing_of


def test_a_move_with_a_hero_is_listed_beside_the_plain_one_and_never_drafted():
    table = table_at("""
        scenario bailey american vs german
        american A: Burnett, Myers | chit 2
        american B: Moores, Fox
        german A: Wolff
        note bridge = { letter = "A" }
        american hand: movement, hero
    """)
    listed = menu(briefing_of(table, 0))
    assert [entry.text for entry in listed.groups["A"]] == ["A: advance", "A: heroic advance"]
    assert listed.draft == ["A: advance"]
    assert "B: file in" in [entry.text for entry in listed.routine]


def test_the_story_calls_a_card_what_the_scenario_makes_of_it():
    def called(name):
        terms = agree(NEWSLETTER[name], NEWSLETTER[name].pairings()[0])
        return Viewer(0, ["german"], [], conditions=card_settings(terms)).card(45, 0)

    assert [called("bailey"), called("flock")] == ["Buildings -3 #45", "Ruins #45"]
