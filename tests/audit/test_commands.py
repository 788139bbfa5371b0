import ast
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from typer.testing import CliRunner

import verify_audit
from referee import audit
from referee.cli import app
from tests.audit.real import Real
from tests.audit.toy import keys_for, signed_file

KEYS = keys_for()


@cache
def events():
    game = Real()
    game.seats[0] = audit.LoggedSeat("\x1b]0;x\x07[red]\nProved")
    return game.resigned(3)


def run(*words, env=None):
    result = CliRunner().invoke(app, [*map(str, words)], env=env, catch_exceptions=False)
    return result.exit_code, result.output


def referee_verify(path):
    return run("verify", path, "--turn", 1)


def small_verifier(path):
    done = subprocess.run([sys.executable, "-I", verify_audit.__file__, path], capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize("run", [referee_verify, small_verifier])
@pytest.mark.parametrize("finished", [True, False])
def test_a_good_file_says_what_is_left_to_prove(run, finished, tmp_path):
    path = tmp_path / "game.audit.json"
    path.write_bytes(signed_file(KEYS, events() if finished else events()[:-3], 0))
    code, text = run(path)
    assert code == 0
    assert ("NOT FINISHED" in text, "only at the end" in text) == (not finished, not finished)
    assert KEYS.public_key in text.replace("\n", "")
    assert all(line.isprintable() for line in text.split("\n"))


@pytest.mark.parametrize("run", [referee_verify, small_verifier])
@pytest.mark.parametrize(
    ("name", "reason"), [("changed", "entry 0, turn 0"), ("missing", "cannot be read"), ("huge", "larger")]
)
def test_a_bad_file_gets_one_line(run, name, reason, tmp_path):
    (tmp_path / "changed").write_bytes(signed_file(KEYS, events()).replace(b'"scenario"', b'"x"', 1))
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
