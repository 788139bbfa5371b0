"""Finding what is wrong with a host's template overrides, for `referee doctor`."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from random import Random

from jinja2 import Environment, meta, nodes

from referee.play.odds import option
from referee.play.outcome import Briefing
from referee.play.standing_orders.model import Standing
from referee.players.simulation import shuffler
from referee.reports.inputs import Report
from referee.reports.reports import Reports
from referee.reports.templates import Templates
from referee.rules.engine import Table
from referee.rules.model.terms import SCENARIOS, agree
from referee.rules.view import view

OPEN_FOLDERS = ("help/", "rules/", "own/")  # where a host may add files of new names
SAMPLE_QUESTIONS = 40


def override_faults(folder: Path) -> dict[str, list[str]]:
    """The overrides that do not fit, each with its causes."""
    templates = Templates(folder)
    overrides = templates.overrides
    faults = {name: [cause] for name, cause in overrides.unusable.items()}
    trees = {name: templates.shipped.parse(source) for name, source in overrides.sources.items()}
    known = _known_variables(templates.shipped, trees.values())
    used = {*templates.shipped.list_templates(), *chain(*map(meta.find_referenced_templates, trees.values()))}
    for name, tree in trees.items():
        unknown = sorted(meta.find_undeclared_variables(tree) - known)
        faults[name] = [*overrides.macro_faults(name), *(f'"{each}" is an unknown variable' for each in unknown)]
        if name not in used and not name.startswith(OPEN_FOLDERS):
            faults[name].append("no shipped template has that name, so it is never used")
    if any(name.startswith(("report/", "own/")) for name in overrides.sources):
        for report in _sample_reports():
            Reports(templates).report(report)
    for name, cause in overrides.recorded():
        faults[name].append(cause)
    return {name: list(dict.fromkeys(causes)) for name, causes in sorted(faults.items()) if causes}


def _known_variables(shipped: Environment, trees: Collection[nodes.Template]) -> set[str]:
    """The variables that a shipped template uses, or that an override sets or tests for."""
    assert shipped.loader
    known = {name for tree in trees for name in _provided(tree)}
    for name in shipped.list_templates() if trees else ():
        known |= {node.name for node in shipped.parse(shipped.loader.get_source(shipped, name)[0]).find_all(nodes.Name)}
    return known


def _provided(tree: nodes.Template) -> Iterator[str]:
    """The names that a template sets, which a file that it includes can see, and those that it can do without."""
    yield from (node.name for node in tree.find_all(nodes.Name) if node.ctx != "load")
    yield from (node.name for node in tree.find_all(nodes.Macro))
    yield from (node.target for node in tree.find_all(nodes.Import))
    for imported in tree.find_all(nodes.FromImport):
        yield from (name if isinstance(name, str) else name[1] for name in imported.names)
    for guard in (*tree.find_all(nodes.Test), *tree.find_all(nodes.Filter)):
        if guard.name in ("defined", "undefined", "default", "d") and isinstance(guard.node, nodes.Name):
            yield guard.node.name


def _sample_reports() -> Iterator[Report]:
    """The reports of the start of a game of random orders."""
    table = Table.start(agree(SCENARIOS["A"], ("german", "american")), shuffler(1), recorded=False)
    chance = Random(1)
    for number in range(1, SAMPLE_QUESTIONS + 1):
        if not table.asked:
            return
        seat, orders = table.asked.side.seat, list(table.options())
        briefing = Briefing(
            view(table.game, seat, table.asked), [option(each, table) for each in orders], Standing(), []
        )
        events = [event.seen_by(seat) for event in table.take_events()]
        report = Report("sample", number, ["Ann", "Bob"], briefing, events, "", "referee@example.org", "Sample")
        yield replace(report, new=True, full=number % 3 == 0)
        table.answer(chance.choice(orders))
