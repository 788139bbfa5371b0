"""The manual's example, added to a copy of the product."""

import re
import shutil
import subprocess
import sys
from inspect import isfunction
from pathlib import Path

import pytest

from referee.rules.model import hooks

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/extending.md").read_text()
FILES = re.findall(r"^`([\w./-]+)`\n\n```\w*\n(.*?)```", MANUAL, re.MULTILINE | re.DOTALL)
PLAYER = """
import pathlib, shlex, sys
from typer.testing import CliRunner
from referee.cli import app
from tests.desk.post import Post, begin

for command in sys.argv[1:]:
    result = CliRunner().invoke(app, shlex.split(command))
    print(result.exit_code, result.output)
post = Post(pathlib.Path("state"))
alice, bob = post.player("alice"), post.player("bob")
begin(alice, bob, "scenario courier german vs american house rules soft ground")
print(*bob.box[0].text.split(), *alice.last.text.split())
"""


@pytest.mark.slow
def test_the_example_needs_only_its_own_files_and_the_list(tmp_path):
    for folder in "referee", "templates":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copytree(ROOT / "tests/desk", tmp_path / "tests/desk")
    assert len(FILES) == 6
    for name, text in FILES:
        assert not (tmp_path / name).exists()
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    imports, entries = re.findall(r"```\w+\n(.*?)```", MANUAL.partition("## Listing them")[2], re.DOTALL)[:2]
    registry = tmp_path / "referee/rules/variants/registry.py"
    registry.write_text(
        re.sub(r"(?m)^RULE_OBJECTS.*\n", lambda line: imports + line[0] + entries, registry.read_text())
    )
    commands = re.findall(r"^\$ referee (.*)", MANUAL, re.MULTILINE)
    run = subprocess.run([sys.executable, "-c", PLAYER, *commands], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    for said in (
        "0 Cases that hold: 5. Cases that fail: 0.",
        "0 Games: 2. Finished: 2. Errors: 0.",
        "with its leader unpinned in protective terrain at range chit 3",
        "soft ground: In the first deck a group entrenches on a 0 or a 1.",
        "To win at once: the leader in protective terrain at chit 3.",
    ):
        assert said in run.stdout


def test_the_manual_lists_every_hook():
    functions = {name: each for name, each in vars(hooks).items() if isfunction(each) and name[0] != "_"}
    decorators = {name for name, each in functions.items() if "_attach" in each.__code__.co_names}
    methods = {name for name, each in vars(hooks.Special).items() if isfunction(each) and name[0] != "_"}
    listed = re.findall(r"(?m)^\| `(\w+)` \|", MANUAL)
    assert sorted(listed) == sorted(decorators | methods - {"side", "handlers"})
