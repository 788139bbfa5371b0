"""The list of forms and writers is checked as it is made."""

import pytest

from referee.orders.grammar import building_blocks, setting_up
from referee.orders.grammar.forms import Forms, all_forms, all_writers
from referee.orders.grammar.topics import TOPICS, WRITERS
from referee.rules.order_kinds import DESIGN_ORDERS, ORDERS
from referee.rules.sequence.turn import Retire


def test_a_form_that_an_earlier_one_hides_is_refused():
    with pytest.raises(ValueError, match='"enter as A" would be read by the earlier form "enter at 2 in woods"'):
        all_forms([setting_up.form, *TOPICS[:-1]])


def test_an_example_that_does_not_fit_its_pattern_is_refused():
    form = Forms()
    form("A: salute", "wave")(lambda names, group: ())
    with pytest.raises(ValueError, match="does not fit its own pattern"):
        all_forms([form])


def test_two_writers_of_one_order_are_refused():
    with pytest.raises(ValueError, match="both write Summon"):
        all_writers([*TOPICS, building_blocks.form])


def test_every_order_of_the_table_has_a_writer():
    unwritten = {kind for kind in ORDERS.values() if WRITERS.keys().isdisjoint(kind.__mro__)}
    assert unwritten == {Retire, *DESIGN_ORDERS}  # nobody writes the first, and orders/buying.py writes the rest
