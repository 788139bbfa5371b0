import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.orders.house import read_house, with_defaults
from referee.orders.terms import read_terms
from referee.rules.loading.house_rules import HOUSE_RULES
from referee.rules.model.terms import BadTerms
from referee.rules.variants.registry import made


def names(text):
    return [rule.name for rule in read_terms(f"scenario A german vs american {text}").house]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("no house rules", []),
        ("house rules: none", []),
        ("house rules no marsh", ["no marsh"]),
        ("at night, with the House Rules: Urrah! and No-Marsh.", ["no marsh", "urrah"]),
        ("house rule the editor’s reshuffle", ["editor's reshuffle"]),
        ("house rules Fischer 10, 2", ["last turn", "no marsh"]),
        ("house rules fischer #2 house rules no marsh", ["no marsh"]),
        ("house rules russian urrah hidden set-up", ["hidden deployment", "russian urrah"]),
    ],
)
def test_ways_of_naming_them(text, expected):
    assert names(text) == expected


def test_fischer_is_all_ten():
    assert len(names("house rules fischer")) == 10
    assert set(names("house rules fischer")) - set(names("house rules fischer except fischer 3, 7")) == {
        "no nuisance fire",
        "colourless combat",
    }


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("house rules no marsh, dragons", 'no house rule "dragons": choose from .*stacked concealment'),
        ("house rules fischer 11", 'no house rule "fischer 11"'),
        ("house rules", "name the house rules: choose from .*urrah"),
        ("house rules urrah, russian urrah", '"urrah" and "russian urrah" contradict each other: choose one'),
        ("no house rules house rules urrah", '"urrah" is both asked for and ruled out'),
        ("house rules no marsh except fischer 2", '"no marsh" is both asked for and ruled out'),
        ("house rules except urrah", "name the house rules that you do want"),
    ],
)
def test_a_refusal_gives_the_cause_and_the_choices(text, said):
    with pytest.raises(BadTerms, match=said):
        names(text)


def test_the_clubs_defaults_serve_only_a_challenge_that_is_silent():
    assert names(with_defaults("", "urrah")) == ["urrah"]
    assert names(with_defaults("house rules no marsh", "urrah")) == ["no marsh"]
    assert names(with_defaults("no house rules", "urrah")) == []


@pytest.mark.parametrize("rule", HOUSE_RULES.values(), ids=HOUSE_RULES)
def test_each_file_is_sound(rule):
    assert read_house(rule.name) == (rule,) and set(rule.clashes) <= set(HOUSE_RULES) and rule.specials
    for clause in rule.specials:
        made(clause).check_figures()


WORDS = [*HOUSE_RULES, "house rules", "no", "except", "none", "fischer", "2", "10", ",", "and"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=6), max_size=8).map(" ".join))
def test_fuzzed_words_are_read_or_refused(text):
    try:
        rules = read_house(text)
    except BadTerms as refusal:
        assert "choose" in str(refusal) or "name the" in str(refusal)
    else:
        assert read_house(", ".join(rule.name for rule in rules)) == rules
