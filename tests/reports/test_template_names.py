"""The templates are read, not rendered, so that a wrong name is found even in a branch that no test reaches."""

import ast
import re
from collections import Counter
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path

import pytest
from jinja2 import nodes
from jinja2.runtime import LoopContext

import referee
from referee.reports import Templates

ENVIRONMENT = Templates().shipped
NAMES = ENVIRONMENT.list_templates()
LIBRARY_TYPES = str, dict, list, set, Counter, Path, datetime, timedelta, LoopContext(iter(()), None)
BY_ATTRIBUTE = "selectattr", "rejectattr", "groupby"  # these filters take an attribute's name first


@cache
def trees():
    sources = {name: ENVIRONMENT.loader.get_source(ENVIRONMENT, name)[0] for name in NAMES}
    return {name: ENVIRONMENT.parse(source) for name, source in sources.items() if re.search(r"\{[{%]", source)}


@cache
def known():
    """Every keyword, key and member in the code: any name that it could give a template."""
    keys, members = set(), {name for each in LIBRARY_TYPES for name in dir(each)}
    for file in Path(referee.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.keyword):
                keys.add(node.arg)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                keys.add(node.value)
            elif isinstance(node, ast.ClassDef):
                members |= {getattr(each, "name", None) for each in node.body}
                targets = (getattr(each, "targets", [getattr(each, "target", None)]) for each in node.body)
                members |= {getattr(target, "id", None) for each in targets for target in each}
            elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                members.add(node.attr)
    for tree in trees().values():
        members |= {each.key for each in tree.find_all(nodes.Keyword)}  # as in namespace(...)
        members |= {each.name for each in tree.find_all(nodes.Macro)}
    return members | keys


def used(tree):
    return {node.name for node in tree.find_all(nodes.Name)} - {"loop", *ENVIRONMENT.globals}


def bound(tree):
    """The names that a template sets, and so gives to a file that it includes."""
    names = {node.name for node in tree.find_all(nodes.Name) if node.ctx != "load"}
    return names | set(macros_in_reach(tree)) | {node.target for node in tree.find_all(nodes.Import)}


def macros_in_reach(tree):
    """By the name that it is called by. An import of a macro that does not exist gives None."""
    found = {}
    for node in tree.find_all(nodes.FromImport):
        theirs = {each.name: each for each in trees()[node.template.value].find_all((nodes.Macro,))}
        theirs |= {each.target.name: each for each in trees()[node.template.value].body if type(each) is nodes.Assign}
        for name in node.names:
            name, alias = (name, name) if isinstance(name, str) else name
            found[alias] = theirs.get(name)
    return found | {each.name: each for each in tree.find_all(nodes.Macro)}


def attributes(tree):
    yield from (node.attr for node in tree.find_all(nodes.Getattr))
    for node in tree.find_all(nodes.Filter):
        named = [*node.args[: node.name in BY_ATTRIBUTE], *(k.value for k in node.kwargs if k.key == "attribute")]
        for each in named:
            if isinstance(each, nodes.Const) and isinstance(each.value, str):
                yield from (part for part in each.value.split(".") if not part.isdigit())


def wrong_calls(tree):
    macros = macros_in_reach(tree)
    yield from (f"import of {name}" for name, macro in macros.items() if macro is None)
    for call in tree.find_all(nodes.Call):
        macro = macros.get(getattr(call.node, "name", None)) if isinstance(call.node, nodes.Name) else None
        if isinstance(macro, nodes.Macro) and not (call.dyn_args or call.dyn_kwargs):
            takes = [each.name for each in macro.args]
            given = {*takes[: len(call.args)], *(each.key for each in call.kwargs)}
            needed = set(takes[: len(takes) - len(macro.defaults)])
            if call.args[len(takes) :] or not needed <= given <= set(takes):
                yield f"call of {macro.name} on line {call.lineno}"


@cache
def shared():
    return {name for each in trees().values() for name in bound(each)} | known()


def faults(name, tree):
    """A desk macro sees only its arguments and its own file. Any other file also sees its caller's names."""
    if name.startswith("desk/"):
        free = {name for each in tree.body if isinstance(each, nodes.Macro) for name in used(each) - bound(each)}
        free -= {*macros_in_reach(tree), *(each.target.name for each in tree.body if isinstance(each, nodes.Assign))}
    else:
        free = used(tree) - shared()
    yield from (f"variable {each}" for each in sorted(free))
    yield from (f"attribute {each}" for each in sorted(set(attributes(tree)) - known()))
    yield from (f"filter {each.name}" for each in tree.find_all(nodes.Filter) if each.name not in ENVIRONMENT.filters)
    yield from (f"test {each.name}" for each in tree.find_all(nodes.Test) if each.name not in ENVIRONMENT.tests)
    for each in tree.find_all(nodes.Include):
        if isinstance(each.template, nodes.Const) and each.template.value not in NAMES:
            yield f"include of {each.template.value}"
    yield from wrong_calls(tree)


def test_every_name_in_every_branch_exists():
    assert {name: found for name, tree in trees().items() if (found := list(faults(name, tree)))} == {}


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("{{ awaited }}", "variable awaited"),
        ("{{ row.adress }}", "attribute adress"),
        ('{{ row | map(attribute="adress") }}', "attribute adress"),
        ("{{ rare() }}", "call of rare on line 1"),
        ('{% from "desk/game.txt" import gone %}', "import of gone"),
    ],
)
def test_each_kind_of_fault_is_found(body, fault):
    tree = ENVIRONMENT.parse("{% macro rare(row) %}{% if not row %}" + body + "{% endif %}{% endmacro %}")
    assert list(faults("desk/new.txt", tree)) == [fault]
