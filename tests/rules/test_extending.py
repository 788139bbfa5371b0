"""The manual's example, added to a copy of the product."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from referee.rules.sequence.victory import WORTH

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/extending.md").read_text()
FILES = re.findall(r"^`(\S+)`\n\n```\w*\n(.*?)```", MANUAL, re.MULTILINE | re.DOTALL)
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


def test_the_example_needs_only_its_own_files(tmp_path):
    for folder in "referee", "templates":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copytree(ROOT / "tests/desk", tmp_path / "tests/desk")
    (tmp_path / "cases").mkdir()
    assert len(FILES) == 5
    for name, text in FILES:
        assert not (tmp_path / name).exists()
        (tmp_path / name).write_text(text)
    with (tmp_path / "referee/rules/variants/registry.py").open("a") as registry:
        registry.write("import referee.rules.variants.common.courier, referee.rules.variants.house.digging\n")
    commands = re.findall(r"^\$ referee (.*)", MANUAL, re.MULTILINE)
    run = subprocess.run([sys.executable, "-c", PLAYER, *commands], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    for said in (
        "0 Cases that hold: 4. Cases that fail: 0.",
        "0 Games: 2. Finished: 2. Errors: 0.",
        "with its leader unpinned in protective terrain at range chit 3",
        "soft ground: A group entrenches on a 0 or a 1.",
        "To win at once: the leader in protective terrain at chit 3.",
    ):
        assert said in run.stdout


def test_the_manual_lists_every_figure():
    source = "".join(path.read_text() for path in (ROOT / "referee").rglob("*.py"))
    asked = set(re.findall(r'game\.figure\(\s*"([a-z ]+)"', source))
    asked |= {f"{fate} points" for fate in WORTH}
    assert asked == set(re.findall(r"`([a-z ]+)`", MANUAL.partition("| Figure |")[2]))
