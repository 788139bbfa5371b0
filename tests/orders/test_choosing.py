"""The words for choosing a game."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.orders.buying import read_design, write_design
from referee.orders.errors import Unreadable
from referee.orders.terms import read_terms
from referee.players.simulation import shuffler
from referee.rules.dyo.orders import Bid
from referee.rules.engine import Table
from referee.rules.model.terms import BadTerms

BIDS = "scenario A german vs american with sealed bids"
ANO, BIDDING, PAYING = (Table.start(read_terms(words), shuffler(1)) for words in ("by Ano", BIDS, BIDS))
PAYING.answer(Bid("german", 30))
PAYING.answer(Bid("german", 0))


@pytest.mark.parametrize(
    ("words", "form", "without"),
    [
        ("by Ano", "ano", ()),
        ('using the "Ano" method', "ano", ()),
        ("by “Ano”.", "ano", ()),
        ("scenario ANO, at night", "ano", ()),
        ("by Ano without Banzai! and Desert War", "ano", ("banzai", "desert war")),
        ("by Ano, no desert war", "ano", ("desert war",)),
        ("random scenario", "random", ()),
        ("to a random scenario, without weather", "random", ("weather",)),
        ("scenario random", "random", ()),
        (BIDS, "give up", ()),
        ("scenario A german vs american, by sealed bid", "give up", ()),
        ("scenario A german vs american with bids without guns or vehicles", "bid", ("guns", "vehicles")),
    ],
)
def test_ways_to_ask(words, form, without):
    terms = read_terms(words)
    assert (terms.design.form, terms.design.without) == (form, without)
    assert "desert" not in terms.conditions


def test_a_challenge_may_name_its_weather():
    terms = read_terms("scenario A german vs american at night, in Muddy Ground")
    assert ([clause.name for clause in terms.specials], terms.conditions) == (["muddy ground"], ("night",))


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("by Ano german vs american", 'leave out "german vs american"'),
        ("random scenario at night", 'leave out "night"'),
        ("random scenario in muddy ground", 'leave out "muddy ground"'),
        ("by Ano with sealed bids", "only one of"),
        ("by Ano without weather", '"random scenario"; only those go'),
        ("random scenario without vehicles", '"scenario DYO"; only those go'),
        ("scenario J german vs american vs russian with sealed bids", "a scenario for two"),
        ("scenario A german vs american in muddy ground and light precipitation", "one weather"),
        ("scenario A german vs american in mud", "muddy ground"),
    ],
)
def test_what_cannot_be_asked(words, why):
    with pytest.raises(BadTerms, match=why):
        read_terms(words)


@pytest.mark.parametrize("table", [ANO, BIDDING, PAYING])
def test_every_answer_that_is_offered_reads_back(table):
    orders = list(table.options())
    assert orders and [read_design(write_design(order), table.asked) for order in orders] == orders


WORDS = """by ano the method random scenario at without no banzai desert war weather sealed bids give up choose bid for
german vs american attacker A J 0 -3 1-4 9-2 999999 Wolff and , : ; ( ! muddy ground night house rules é"""


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.sampled_from(["", "choose", "bid", "give up", "by ano", "random scenario", "scenario A german vs american"]),
    st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=6),
)
def test_fuzz_only_refusals_come_of_any_words(opening, words):
    text = " ".join([opening, *words])
    with suppress(BadTerms):
        read_terms(text)
    for table in ANO, BIDDING, PAYING:
        with suppress(Unreadable):
            table.allows(read_design([text], table.asked))
