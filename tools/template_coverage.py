"""List the templates' macros and branches that a run of tests never renders.

    .venv/bin/pytest -p tools.template_coverage -m "not slow"

Run it without `-n`: it sees only its own process.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, nodes

from referee.reports.templates import SHIPPED, Templates

RENDERED: set[str] = set()
_parse = Environment._parse


def rendered(place: str, value: object = None) -> object:
    RENDERED.add(place)
    return value


def _mark(tree: nodes.Template, name: str) -> Iterator[str]:
    """Make each macro, loop and branch call `rendered`, and yield their places."""

    def call(place: str, *value: nodes.Expr) -> nodes.Call:
        return nodes.Call(nodes.ImportedName(f"{__name__}.rendered"), [nodes.Const(place), *value], [], None, None)

    found = [tree, *tree.find_all((nodes.Macro, nodes.If, nodes.For, nodes.CondExpr))]
    for number, node in enumerate(found):
        for part in ("expr1", "expr2") if isinstance(node, nodes.CondExpr) else ("body", "else_"):
            if inside := getattr(node, part, None):
                what = f"macro {node.name}" if isinstance(node, nodes.Macro) else f"{type(node).__name__} {part}"
                yield (place := f"{name}:{node.lineno} {what} ({number})")
                marked = [nodes.ExprStmt(call(place)), *inside] if isinstance(inside, list) else call(place, inside)
                setattr(node, part, marked)


def _parse_and_mark(environment: Environment, source: str, name: str | None, file: str | None) -> nodes.Template:
    tree = _parse(environment, source, name, file)
    if name and file and Path(file).is_relative_to(SHIPPED):
        list(_mark(tree, name))
        tree.set_environment(environment)
    return tree


def pytest_configure() -> None:
    Environment._parse = _parse_and_mark  # type: ignore[method-assign, assignment]


def pytest_terminal_summary(terminalreporter: Any) -> None:
    environment, places = Templates().shipped, list[str]()
    for file in sorted(each for each in SHIPPED.rglob("*") if each.suffix in (".txt", ".html")):
        places += _mark(_parse(environment, file.read_text(), None, None), file.relative_to(SHIPPED).as_posix())
    missed = [place for place in places if place not in RENDERED]
    for place in missed:
        terminalreporter.write_line(place)
    terminalreporter.write_line(f"Rendered: {len(places) - len(missed)} of {len(places)} macros and branches.")
