"""The layout of the source keeps to its limits."""

import re
from collections import Counter, defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parents[1]
FILES = sorted((ROOT / "referee").rglob("*.py"))
MOST_MODULES = 20


def test_no_folder_has_more_than_twenty_modules():
    counts = Counter(str(file.parent.relative_to(ROOT)) for file in FILES if file.name != "__init__.py")
    assert {folder: count for folder, count in counts.items() if count > MOST_MODULES} == {}


def test_no_two_classes_have_one_name():
    files = defaultdict(list)
    for file in FILES:
        for name in re.findall(r"(?m)^ *class (\w+)[(:\[]", file.read_text()):
            files[name].append(str(file.relative_to(ROOT)))
    assert len(files) > 100
    assert {name: found for name, found in files.items() if len(found) > 1} == {}


def test_no_module_is_found_by_searching_a_folder():
    searching = re.compile(r"\b(pkgutil|iter_modules|walk_packages)\b")
    assert [str(file.relative_to(ROOT)) for file in FILES if searching.search(file.read_text())] == []


def test_no_import_circle():
    """Imports inside functions and under TYPE_CHECKING count too."""
    graph = grimp.build_graph("referee", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "referee.desk" in imports["referee.cli.state"]  # only under TYPE_CHECKING
    assert "referee.store.backup" in imports["referee.cli.hosting"]  # only inside functions
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])), pytrace=False)
