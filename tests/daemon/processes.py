"""`referee`, with the tiny desk, as a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.daemon.tiny import until


class Processes:
    def __init__(self, folder):
        self.state, self.log = folder / "state", folder / "log"
        self.environment = {}
        self.started = []

    def _popen(self, words, output):
        command = [sys.executable, "-m", "tests.daemon.tiny", *map(str, words), "--state", self.state]
        environment, root = {**os.environ, **self.environment}, Path(__file__).parents[2]
        self.started.append(subprocess.Popen(command, env=environment, cwd=root, stdout=output, stderr=output))
        return self.started[-1]

    def run(self, *words):
        """A command's exit code and output."""
        process = self._popen(words, subprocess.PIPE)
        output = b"".join(process.communicate(timeout=90)).decode()
        return process.returncode, output

    def serve(self, *words):
        self.log.touch()
        before = self.log.read_text().count("Refereeing as")
        with self.log.open("a") as log:
            process = self._popen(["serve", *words], log)
        until(lambda: self.log.read_text().count("Refereeing as") > before or process.poll() is not None)
        return process


@pytest.fixture
def referee(tmp_path):
    processes = Processes(tmp_path)
    yield processes
    for process in processes.started:
        process.kill()
        process.wait()
    if processes.log.exists():
        print(processes.log.read_text())
