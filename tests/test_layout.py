"""The layout of the source keeps to its limits."""

from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
FILES = sorted((ROOT / "referee").rglob("*.py"))
MOST_MODULES = 20


def test_no_folder_has_more_than_twenty_modules():
    counts = Counter(str(file.parent.relative_to(ROOT)) for file in FILES if file.name != "__init__.py")
    assert {folder: count for folder, count in counts.items() if count > MOST_MODULES} == {}
