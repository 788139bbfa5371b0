import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

from referee.cli import COMMANDS, GROUPS, app, build_app


def test_it_tells_its_version():
    root = Path(__file__).parents[2]
    version = tomllib.loads((root / "pyproject.toml").read_text())["project"]["version"]
    assert CliRunner().invoke(app, ["--version"]).output == f"{version}\n"


def test_two_commands_of_one_name_are_refused():
    def verify(): ...

    def ladder(): ...

    with pytest.raises(ValueError, match="two commands are named ladder, verify"):
        build_app([*COMMANDS, verify, ladder], GROUPS)
