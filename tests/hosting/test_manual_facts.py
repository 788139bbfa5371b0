"""What the manual must tell a host, on whichever page."""

import re
from pathlib import Path

from referee.daemon.providers import PRESETS

ROOT = Path(__file__).parents[2]
MANUAL = "\n".join(file.read_text(encoding="utf-8") for file in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")])


def test_it_gives_every_scope_and_says_that_only_a_mock_was_tried():
    scopes = {scope for each in PRESETS.values() if each.sign_in for scope in each.sign_in.scope.split()}
    assert scopes and [scope for scope in scopes if scope not in MANUAL] == []
    assert re.search(r"against\s+(?:a\s+)?mock", MANUAL)


def test_the_referee_is_installed_from_its_source_since_no_package_is_published():
    assert "pip install ." in MANUAL and not re.findall(r"install \W?(?:upfront[-_])?referee\b", MANUAL)
