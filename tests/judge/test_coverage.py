import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.rotation import SLICES
from tools.rule_coverage import TakeOut, excused, numbered


def coverage(*arguments):
    command = [sys.executable, "-m", "tools.rule_coverage", *arguments]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)


def test_every_numbered_rule_has_a_case_or_a_reason():
    assert coverage().stdout.endswith("Not covered: none\n")


def test_only_what_cites_the_rule_is_taken_out():
    source = "def total():\n    n = 1\n    n += 10  # 8.2\n    n += 100  # 8.21\n    return n\n"
    names = {}
    exec(TakeOut("8.2").code(source, "example"), names)
    assert names["total"]() == 101


@pytest.mark.slow
@pytest.mark.rotated
@pytest.mark.parametrize("part", range(SLICES))
def test_each_rules_cases_notice_when_it_is_taken_out(part):
    rules = sorted({*numbered()} - excused())[part::SLICES]
    result = coverage("--take-out", *rules)
    assert result.returncode == 0, result.stdout
    assert sum(map(int, re.findall(r"without them: (\d+)", result.stdout))) == len(rules)
