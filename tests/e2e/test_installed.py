"""Installed outside the checkout, the product has all its files."""

import sys

import pytest

from tests.e2e.outside import ROOT, run


def succeed(*command, cwd=None):
    done = run(*command, cwd=cwd)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


@pytest.mark.slow
@pytest.mark.rotated(quarter=3)
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_works_in_a_fresh_environment(tmp_path, source):
    succeed(sys.executable, "-m", "venv", tmp_path / "venv")
    pip, referee = (tmp_path / "venv/bin" / name for name in ("pip", "referee"))
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        succeed(pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    succeed(pip, "install", "--no-compile", package)
    shown = succeed(referee, "demo", cwd=tmp_path)
    assert "(finished)" in shown and "entries hold" in shown and "\x1b" not in shown
    assert not (tmp_path / "state").exists()
