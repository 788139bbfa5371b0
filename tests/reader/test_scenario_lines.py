"""The orders and questions that scenarios and house rules add, in a player's own words."""

from itertools import count, islice

import pytest

from referee.orders.grammar.topics import SYNONYMS
from referee.orders.writing import write
from referee.play import Match
from tests.reader.test_lines import check_row, rows, saved


@pytest.mark.parametrize(("position", "typed", "meant"), list(rows("scenario_lines.txt")))
def test_a_line(position, typed, meant):
    check_row(position, typed, meant)


@pytest.mark.parametrize("position", dict.fromkeys(row.values[0] for row in rows("scenario_lines.txt")), ids=count())
def test_an_order_with_synonyms_is_still_known_by_its_own_words(position):
    table = Match.resume(*saved(position)).table
    for kind in {each.kind for each in SYNONYMS} & {*table.asked.accepts}:
        for order in islice(table.options(kind), 2):
            exact = write(order, table)
            check_row(position, [f"Right then, {exact.replace(':', ' will')}, please."], exact)


def test_synonyms_name_only_fields_that_their_order_has():
    assert all(each.fields.keys() <= each.kind.__dataclass_fields__.keys() for each in SYNONYMS)
    assert all(wording.words for each in SYNONYMS for wording in each.wordings)
