"""Every sweep runs on every commit or in its quarter of the slices, and every case is in some slice."""

import os
import shutil
import subprocess
import sys
from unittest.mock import Mock

import pytest

from tests.rotation import QUARTERS, ROOT, SETTING, SLICES, chosen, left_out, share, slice_of

SWEEP = """
import pytest

@pytest.mark.rotated(each="name")
@pytest.mark.parametrize("seed", range(48))
@pytest.mark.parametrize("name", "ab")
def test_sweep(name, seed): pass

@pytest.mark.rotated
@pytest.mark.parametrize("seed", range(2))
def test_short(seed): pass

@pytest.mark.parametrize("seed", range(2))
def test_plain(seed): pass
"""


def test_no_slice_is_empty_and_no_case_is_in_none():
    for count in range(1, 3 * SLICES):
        shares = [share(list(range(count)), number) for number in range(SLICES)]
        assert all(shares) and {case for cases in shares for case in cases} == set(range(count))


@pytest.mark.parametrize("count", [1, 2, 7])
def test_a_long_test_runs_in_its_quarter_and_whenever_it_is_alone(count):
    def case(quarter):
        mark = pytest.mark.rotated(quarter=quarter).mark
        return Mock(get_closest_marker=lambda _: mark, originalname="test", **{"parent.nodeid": "test_it.py"})

    tests = [{case(quarter) for _ in range(count)} for quarter in range(QUARTERS)]
    items = [item for cases in tests for item in cases]
    runs = [{*items} - left_out(items, number) for number in range(SLICES)]
    for quarter, cases in enumerate(tests):
        assert all(runs[quarter::QUARTERS]) and set().union(*runs[quarter::QUARTERS]) == cases
        assert all(cases - left_out(cases, number) for number in range(SLICES))


def test_pytest_runs_the_slice_and_names_it(tmp_path):
    (tmp_path / "test_it.py").write_text(SWEEP)
    shutil.copy(ROOT / "tests/conftest.py", tmp_path)
    environment = os.environ | {SETTING: "5", "PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "--collect-only", "-q", "--disable-warnings"]
    said = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True).stdout
    assert [line.partition("::test_")[2] for line in said.splitlines() if "::" in line] == [
        "sweep[a-5]", "sweep[a-29]", "sweep[b-5]", "sweep[b-29]", "short[1]", "plain[0]", "plain[1]",
    ]  # fmt: skip
    assert f"{SETTING}=5" in said


def test_the_slice_follows_the_source(tmp_path):
    (tmp_path / "referee").mkdir()
    found = set()
    for number in range(300):
        (tmp_path / "referee/a.py").write_text(f"a = {number}")
        assert slice_of(tmp_path) == slice_of(tmp_path)
        found.add(slice_of(tmp_path))
    assert found == set(range(SLICES))


def test_a_slice_that_does_not_exist_is_refused(monkeypatch):
    monkeypatch.setenv(SETTING, str(SLICES))
    with pytest.raises(pytest.UsageError, match="or all"):
        chosen()
