"""The desk's explicit lists, and its imports."""

from dataclasses import replace
from graphlib import TopologicalSorter
from importlib import import_module
from unittest.mock import Mock

import grimp
import pytest

from referee.desk.intake.commands import CommandTable, Handler, command
from referee.desk.registry import COMMANDS, HANDLERS, HOOKS


@pytest.fixture(scope="module")
def imports():
    """What each module of the desk and the daemon imports, inside functions and for type checking too."""
    graph = grimp.build_graph("referee", cache_dir=None)
    modules = graph.find_descendants("referee.desk") | graph.find_descendants("referee.daemon")
    return {module: graph.find_modules_directly_imported_by(module) for module in modules}


def test_there_is_no_import_circle(imports):
    assert set(TopologicalSorter(imports).static_order()) > set(imports)


def test_every_declared_command_is_listed(imports):
    modules = [import_module(name) for name in imports if name.startswith("referee.desk.")]
    assert {each for module in modules for each in vars(module).values() if isinstance(each, Handler)} == set(HANDLERS)


def test_two_commands_with_one_name_are_refused():
    with pytest.raises(ValueError, match='Two mail commands have the name "status"'):
        CommandTable([*HANDLERS, command("status")(print)], "")


@pytest.mark.parametrize("more", [{"scheduled": [*HOOKS.scheduled] * 2}, {"on_forget": [*HOOKS.on_forget] * 2}])
def test_two_hooks_with_one_name_are_refused(more):
    with pytest.raises(ValueError, match="hooks have the name"):
        replace(HOOKS, **more)


@pytest.mark.parametrize(
    ("line", "handler"),
    [
        ("challenge solo nagel scenario A german vs american", "nagel.challenge_nagel"),
        ("challenge bob@example.org on the ladder", "ladder_commands.challenge_on_the_ladder"),
        ("challenge bob@example.org campaign moscow german vs russian", "commands.challenge"),
        ("challenge bob@example.org scenario A german vs american", "challenges.challenge"),
    ],
)
def test_a_special_challenge_comes_before_the_usual_one(line, handler):
    action = COMMANDS.recognise(line, Mock(seat=None)).command.action
    assert f"{action.__module__}.{action.__name__}".endswith(f".{handler}")


@pytest.mark.parametrize(("letter", "twin"), [("i", "\u0130"), ("i", "\u0131"), ("s", "\u017f")])
def test_a_word_that_a_pattern_spells_out_can_be_looked_up_however_its_case_was_changed(letter, twin):
    for line in "host dismiss X", "host discard 3", "host ruling abcdef void", "help conditions", "help standing":
        (plain, *_), (odd, *_) = (COMMANDS.fitting(each) for each in (line, line.replace(letter, twin)))
        assert odd.command is plain.command and [word.lower() for word in odd.words] == [
            word.lower() for word in plain.words
        ]
    assert COMMANDS.fitting(f"host block Y{twin}lmaz")[0].words == ("block", f"Y{twin}lmaz")
