"""The newsletter's forces against the manual, and its orders against the notation."""

import re
import tomllib
from pathlib import Path
from random import Random

import pytest

from referee.orders.reading import read
from referee.orders.terms import read_terms
from referee.orders.writing import write
from referee.players.player import Decision
from referee.players.player_list import PLAYERS
from referee.players.simulation import play
from referee.rules.data.derived import parent_of
from referee.rules.dyo.advice import check_budgets
from referee.rules.dyo.tables import RADIOS
from referee.rules.loading.scenario_file import BadScenario, read_scenario
from referee.rules.model.terms import agree
from tests.games import NEWSLETTER, table_at
from tests.rules.test_data import GEAR, RADIO
from tests.rules.written import FORD

FILES = sorted((Path(__file__).parents[2] / "referee/scenarios").glob("*/*.toml"))


def cost(nation, force):
    """Before any change for the type of troops (43.5)."""
    prices, drafts = (
        GEAR | {name: times * RADIO[parent_of(nation)] for times, name in enumerate(RADIOS, 1)},
        (force, *force.later),
    )
    men = sum(card.points for draft in drafts for card in draft.cards(nation).values())
    return men + sum(prices[item] for draft in drafts for item in draft.gear)


def test_each_file_adds_up_its_forces():
    listed = {
        (tomllib.loads(text)["id"], nation.lower(), int(total))
        for text in (file.read_text(encoding="utf-8") for file in FILES)
        for nation, total in re.findall(r"(?m)^# - (\w+): adds up to (\d+)", text)
    }
    assert listed == {
        (name, nation, cost(nation, force))
        for name, scenario in NEWSLETTER.items()
        for seat in range(len(scenario.sides))
        for nation, force in scenario.forces_of(seat).items()
    }


@pytest.mark.parametrize(
    ("blank", "said"),
    [
        ('number = 9, like = 99, name = "Neu"', "no german man 99 to copy"),
        ('number = 9, like = 40, name = "Neu"', "no german man 40 to copy"),
        ('number = 51, like = 4, name = "Neu"', 'among the "men"'),
        ('number = 9, like = 4, name = "A: advance"', '"name"'),
    ],
)
def test_a_bad_blank_card_is_refused(blank, said):
    with pytest.raises(BadScenario, match=said):
        read_scenario(FORD.replace('men = "1-9"', f'men = "1-9", blanks = [{{ {blank} }}]'), {})


def test_the_automatic_player_answers_terrain_on_a_tank_that_a_booby_trap_has_stopped():
    table = table_at("""
        scenario stalingrad russian vs german
        russian A: Vakuta
        german A: StuGIIIG | chit 2, advancing
        russian hand: brush, minefield
        draws: black 3
    """)
    for line in "discard brush on A", "discard booby trap on A", "end turn without drawing":
        table.answer(read(line, table))
    assert (table.asked.kind, table.asked.side.groups[0].moves) == ("terrain", [])
    table.answer(PLAYERS["auto"](Decision(table, []), Random(0)))
    assert table.asked.kind == "turn"


@pytest.mark.slow
@pytest.mark.parametrize("form", ["rebuy", "with bids", "with sealed bids"])
def test_a_force_with_blank_cards_can_be_bargained_over(form):
    terms = read_terms(f"scenario stalingrad german vs russian {form}")
    check_budgets(terms)
    assert play(terms, [PLAYERS["random"]], 1).game.result


@pytest.mark.slow
@pytest.mark.parametrize("name", NEWSLETTER)
def test_a_scenarios_own_orders_and_answers_read_back_as_themselves(name):
    def round_trip(table, played, events):
        accepts = table.asked.accepts if table.asked else ()
        own = [kind for kind in accepts if kind.__module__.startswith(("referee.scenarios", "referee.rules.variants"))]
        for order in table.options() if table.game.setting_up else table.options(*own) if own else ():
            assert read(write(order, table), table) == order

    play(agree(NEWSLETTER[name], NEWSLETTER[name].pairings()[0]), [PLAYERS["random"]], 0, round_trip)
