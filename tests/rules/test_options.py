"""The options that a scenario file offers."""

import pytest

from referee.orders.terms import read_terms
from referee.rules.loading.scenario_file import BadScenario, read_scenario
from referee.rules.model.terms import BadTerms, find_scenario
from tests.rules.written import FORD

OPTIONS = """
[[options]]
name = "tanks"
aliases = ["more armour"]
about = "A tank."
clashes = ["by night"]
sides = [{ role = "attacker", specials = [{ name = "goal", men = 4, chit = 5 }], forces.german = { men = "1-9, 32" } }]

[[options]]
name = "by night"
about = "Dark."
conditions = ["night"]
sides = [{ role = "defender", without = ["dug in"] }]
"""


def terms_of(words):
    among = {"ford": read_scenario(FORD + OPTIONS, {})}
    return read_terms(f"scenario ford {words}", lambda name: find_scenario(name, among))


@pytest.mark.parametrize(
    "words",
    ["german vs russian with tanks", "with More Armour, german vs russian", "german vs russian with the tanks option"],
)
def test_an_option_is_read_wherever_it_stands(words):
    terms = terms_of(words)
    assert terms.scenario.chosen == ("tanks",)
    assert 32 in terms.armies[0].men
    assert [each.chit for each in terms.scenario.sides[0].specials] == [5]


def test_an_option_follows_its_role_when_the_sides_are_turned():
    terms = terms_of("russian vs german by night")
    assert (terms.conditions, terms.scenario.sides[0].specials) == (("night",), ())


@pytest.mark.parametrize("words", ["german vs russian", "german vs russian without tanks"])
def test_an_option_that_is_not_asked_for_changes_nothing(words):
    assert 32 not in terms_of(words).armies[0].men


@pytest.mark.parametrize(
    ("words", "said"), [("with tanks and by night", "contradict"), ("with planes", 'options are "tanks", "by night"')]
)
def test_a_bad_choice_is_refused(words, said):
    with pytest.raises(BadTerms, match=said):
        terms_of(f"german vs russian {words}")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("1-9, 32", "1-9, 99", 'with the option "tanks", there is no german card 99'),
        ('["dug in"]', '["dug out"]', 'no rule "dug out"'),
        ('["by night"]', '["by day"]', 'no other option "by day"'),
        ("more armour", "by night", "words of its own"),
    ],
)
def test_a_fault_in_an_option_is_found(old, new, said):
    with pytest.raises(BadScenario, match=said):
        read_scenario(FORD + OPTIONS.replace(old, new), {})
