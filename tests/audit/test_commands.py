import ast
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

import verify_audit
from referee import audit
from referee.cli.verify import register
from tests.audit.toy import Toy, keys_for, signed_file

KEYS = keys_for()
EVENTS = Toy(KEYS, [audit.Seat("\x1b]0;x\x07[red]\nProved"), audit.Seat("Bob")]).play(3)


def referee_verify(path):
    app = typer.Typer()
    register(app)
    result = CliRunner().invoke(app, [str(path)], catch_exceptions=False)
    return result.exit_code, result.output


def small_verifier(path):
    done = subprocess.run([sys.executable, "-I", verify_audit.__file__, path], capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize("run", [referee_verify, small_verifier])
@pytest.mark.parametrize("finished", [True, False])
def test_a_good_file_says_what_is_left_to_prove(run, finished, tmp_path):
    path = tmp_path / "game.audit.json"
    path.write_bytes(signed_file(KEYS, EVENTS if finished else EVENTS[:-1], 0))
    code, text = run(path)
    assert code == 0
    assert ("NOT FINISHED" in text, "only at the end" in text) == (not finished, not finished)
    assert KEYS.public_key in text.replace("\n", "")
    assert all(line.isprintable() for line in text.split("\n"))


@pytest.mark.parametrize("run", [referee_verify, small_verifier])
@pytest.mark.parametrize(
    ("name", "reason"), [("changed", "entry 9, turn 1"), ("missing", "cannot be read"), ("huge", "larger")]
)
def test_a_bad_file_gets_one_line(run, name, reason, tmp_path):
    (tmp_path / "changed").write_bytes(signed_file(KEYS, EVENTS).replace(b'"table"', b'"removed"', 1))
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(2**32)
    code, text = run(tmp_path / name)
    assert (code, text.count("\n")) == (1, 1)
    assert reason in text


def test_the_small_verifier_stands_alone():
    nodes = list(ast.walk(ast.parse(Path(verify_audit.__file__).read_text())))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    assert {module.split(".")[0] for module in modules} - sys.stdlib_module_names == {"cryptography"}
