from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.orders.buying import GEAR, read_design, write_design
from referee.orders.errors import Unreadable
from referee.orders.terms import read_terms
from referee.players.simulation import shuffler
from referee.rules.dyo.orders import Buy, Pick, Ready
from referee.rules.dyo.prices import Lot, Purchase
from referee.rules.dyo.tables import available
from referee.rules.engine import Table
from referee.rules.model.terms import BadTerms
from referee.rules.shipped import ROSTER

TABLE = Table.start(read_terms("scenario G german vs russian rebuy"), shuffler(1))
TABLE.answer(Pick("russian"))
TABLE.answer(Ready())

MEN = st.lists(st.sampled_from(sorted(ROSTER["german"])), min_size=1, max_size=14, unique=True).map(tuple)
ITEMS = st.lists(st.sampled_from(sorted(set(GEAR.values()))), max_size=2).map(tuple)
PURCHASES = st.builds(
    Purchase,
    st.dictionaries(st.integers(0, 3), st.tuples(MEN, ITEMS), max_size=2).map(
        lambda lots: tuple(Lot(after, *lots[after]) for after in sorted(lots))
    ),
    st.sampled_from(["", "line", "elite", "second line", "partisan"]),
    st.integers(0, 2),
    st.lists(st.integers(1, 4), max_size=2).map(tuple),
)
WORDS = [*GEAR, "buy", "bid", "for", "after deck", "random deck", "0", "3", "1-9", "9-1", "999", "Beck", *",;:-("]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(PURCHASES)
def test_a_purchase_is_read_back_and_if_legal_can_be_deployed(purchase):
    order = read_design(write_design(Buy(purchase)), TABLE.asked)
    assert order == Buy(purchase)
    if TABLE.allows(order):
        table = Table.resume(TABLE.save(), shuffler(1))
        table.answer(order)
        for _ in range(3):
            table.answer(next(table.options()))
        assert table.game.phase != "deploy"


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(WORDS), max_size=8))
def test_any_words_are_an_order_or_unreadable(words):
    with suppress(Unreadable):
        assert TABLE.allows(read_design([" ".join(["buy", *words])], TABLE.asked)) in (True, False)


def test_names_and_a_nations_word_for_its_troops_are_read():
    order = read_design(["Buy SGT Diettinger, 3 Schussel (LMG) and Wolff; buy SS."], TABLE.asked)
    assert order == Buy(Purchase((Lot(0, (1, 3, 10)),), "elite"))


@pytest.mark.parametrize(
    ("printed", "enemy", "first", "last"),
    [
        ("10.41-43", "german", "1941b", "1943b"),
        ("1936-1942", "german", "1941a", "1942b"),
        ("6.42-45", "russian", "1942a", "1945a"),
        ("7.44", "german", "1944b", "1945a"),
        ("6.44 vs Russia; 8.44 vs U.S.", "russian", "1944a", "1945a"),
        ("6.44 vs Russia; 8.44 vs U.S.", "american", "1944b", "1945a"),
    ],
)
def test_printed_dates_give_half_years(printed, enemy, first, last):
    years = [f"{year}{half}" for year in range(1941, 1946) for half in "ab"][:-1]
    assert [year for year in years if available(printed, year, [enemy])] == [y for y in years if first <= y <= last]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("scenario J german vs american vs russian with bids", "for two"),
        ("scenario A german vs american without guns", "only those go"),
        ("scenario DYO german vs russian", "the nations are drawn"),
        ("scenario A german defender vs russian", "no attacker or defender"),
    ],
)
def test_terms_that_do_not_fit_are_refused(words, said):
    with pytest.raises(BadTerms, match=said):
        read_terms(words)
