"""`referee play` from a wheel outside the checkout, as a newcomer meets it."""

import re
import subprocess
import sys

import pytest

from tests.e2e.outside import ENVIRONMENT, ROOT, run
from tests.pages.browsing import IN_CHROMIUM, browser, opened, tap_and_wait, tap_out_a_move  # noqa: F401


@IN_CHROMIUM
@pytest.mark.slow
@pytest.mark.rotated(quarter=2)
def test_a_newcomer_fires_his_first_shot(browser, tmp_path):  # noqa: F811
    installed = run(
        sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", "--target", tmp_path / "lib", ROOT
    )
    assert installed.returncode == 0, installed.stderr
    environment = ENVIRONMENT | {
        "PYTHONPATH": str(tmp_path / "lib"),
        "HOME": str(tmp_path),
        "XDG_CONFIG_HOME": str(tmp_path),
    }
    command = [tmp_path / "lib/bin/referee", "play", "--no-browser"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert str(tmp_path) in server.stdout.readline()
            with opened(browser, server.stdout.readline().strip()) as page:
                tap_and_wait(page, "start")
                while not re.search("Your . fired at", page.inner_text("main")):
                    assert "Game over" not in page.inner_text(".prompt")
                    tap_out_a_move(page)
                    tap_and_wait(page, "send")
        finally:
            server.terminate()
