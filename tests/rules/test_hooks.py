"""The lists of rule objects and orders, the dispatch of hooks, and the state that rule objects store."""

import json
import re
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Annotated

import grimp
import pytest

from referee.players.simulation import shuffler
from referee.rules import engine
from referee.rules.engine import Table
from referee.rules.model.dispatch import Specials
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hooks import Special, at, check_order, modify
from referee.rules.model.notes import RuleState, owners_of
from referee.rules.model.questions import Illegal, Order, check_by_specials
from referee.rules.model.terms import SCENARIOS, agree
from referee.rules.movement.fieldworks import Entrench
from referee.rules.movement.moves import Move
from referee.rules.order_kinds import ORDERS
from referee.rules.sequence.action import Action
from referee.rules.sequence.turn import EndTurn
from referee.rules.sequence.victory import WORTH
from referee.rules.variants.campaign.fire_support import BarrageState
from referee.rules.variants.common.victory_goals import ClosedWith, Goal, GroupPlace
from referee.rules.variants.conditions.fog import FogState
from referee.rules.variants.registry import NOTE_OWNERS, RULE_OBJECTS, by_name
from referee.stored import CannotOpen, key


def derived(base):
    """The product's own classes."""
    found = {each for child in base.__subclasses__() for each in (child, *derived(child))}
    return {each for each in found if each.__module__.startswith("referee.")}


def new_table():
    return Table.start(agree(SCENARIOS["A"], ("german", "american")), shuffler(1))


def resumed_with(notes):
    saved = new_table().save()
    return Table.resume(saved | {"before": json.dumps(json.loads(saved["before"]) | {"notes": notes})}, shuffler(1))


def test_every_rule_object_order_and_state_is_listed():
    assert derived(Special) == set(RULE_OBJECTS)
    assert {kind for kind in derived(Order) if kind.key} == set(ORDERS.values())
    assert {kind.__name__ for kind in derived(RuleState)} == {kind.__name__ for kind, _, _ in NOTE_OWNERS.values()}


def test_the_rules_reach_every_stage_and_ask_for_every_value():
    source = "".join(file.read_text() for file in Path(engine.__file__).parent.rglob("*.py"))
    assert set(re.findall(r"(?:reach\(|run_stage\(game, )Stage\.(\w+)", source)) == set(Stage.__members__)
    asked = {*re.findall(r"game\.value\(\s*Value\.(\w+)", source), *(value.name for value, _, _ in WORTH.values())}
    assert asked == set(Value.__members__)


def test_the_rules_and_scenarios_have_no_import_circle():
    graph = grimp.build_graph("referee", cache_dir=None)
    modules = graph.find_descendants("referee.rules") | graph.find_descendants("referee.scenarios")
    imports = {module: graph.find_modules_directly_imported_by(module) for module in modules}
    assert modules <= set(TopologicalSorter(imports).static_order())  # which raises CycleError


def test_two_entries_with_one_name_are_refused():
    class OtherGoal(Special):
        name = "goal"

    class OtherMove(Order, key="Move"):
        pass

    @dataclass
    class OtherFog(RuleState):
        thickness: Annotated[int, key("fog")] = 0

    with pytest.raises(ValueError, match='Goal and OtherGoal both have the name "goal"'):
        by_name([Goal, OtherGoal], "name")
    with pytest.raises(ValueError, match='Move and OtherMove both have the key "Move"'):
        by_name([Move, OtherMove], "key")
    with pytest.raises(ValueError, match='FogState and OtherFog both have the key "fog"'):
        owners_of([FogState, OtherFog])


def test_a_value_changes_in_turn_and_only_for_the_side_that_is_bound():
    class Three(Special):
        sets = {Value.ENTRENCH: 3}  # noqa: RUF012

    class Doubling(Special):
        @modify(Value.ENTRENCH)
        def double(self, game, number):
            number.value *= 2

    game = new_table().game
    game.specials = Specials([Three(0), Doubling(None)])
    assert [game.value(Value.ENTRENCH, 1, seat) for seat in (0, 1)] == [6, 2]
    assert game.value(Value.FORD, 1, 0) == 1


def test_a_check_gets_its_kind_of_order_and_those_derived_from_it():
    class Idle(Special):
        @check_order(Action)
        def refuse(self, game, side, order):
            raise Illegal("0.0", "no actions")

    game = new_table().game
    game.specials = Specials([Idle(None)])
    check_by_specials(game, game.sides[0], EndTurn())
    with pytest.raises(Illegal, match="no actions"):
        check_by_specials(game, game.sides[0], Entrench("A"))


def test_a_question_where_none_can_be_asked_is_refused_at_start():
    def asking(self, game):
        yield

    with pytest.raises(TypeError, match="cannot ask a question at new_deck"):
        at(Stage.NEW_DECK)(asking)


def test_notes_open_as_typed_state_and_are_stored_as_they_were():
    stored = {"fog": 0, "closed with": {"7": [1, "B", 2]}, "german barrages": {"points": 50, "bought": [6]}}
    table = resumed_with(stored)
    notes = table.game.notes
    assert notes.of(FogState).level == 0
    assert notes.of(ClosedWith).places == {7: GroupPlace(seat=1, letter="B", chit=2)}
    assert [notes.of(BarrageState, nation).battery.points for nation in ("german", "american")] == [50, 0]
    assert json.loads(table.save()["before"])["notes"] == stored


@pytest.mark.parametrize(
    ("notes", "said"),
    [
        ({"smog": 1}, 'unknown key "notes.smog"'),
        ({"martian barrages": {}}, 'unknown key "notes.martian barrages"'),
        ({"bridge": {"letter": "A", "width": 2}}, 'unknown key "bridge.width"'),
        ({"fog": "thick"}, '"fog" is missing or not valid'),
    ],
)
def test_a_note_that_is_not_known_is_refused(notes, said):
    with pytest.raises(CannotOpen, match=said):
        resumed_with(notes)


def test_state_that_no_rule_object_lists_is_refused_before_it_can_be_stored():
    @dataclass
    class Unlisted(RuleState):
        count: Annotated[int, key("unlisted")] = 0

    with pytest.raises(TypeError, match="list it in a rule object's `states`"):
        new_table().game.notes.of(Unlisted)
