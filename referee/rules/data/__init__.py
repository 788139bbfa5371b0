"""The figures of the game, read once from the files beside this one."""

import tomllib
from importlib.resources import files
from typing import Any

from pydantic import ConfigDict

from referee.stored import StoredModel


class Figures(StoredModel):
    """Validated on load and never changed after."""

    model_config = ConfigDict(frozen=True)


def load(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(name).read_text(encoding="utf-8"))


def load_folder(name: str) -> list[dict[str, Any]]:
    found = sorted(file.name for file in files(__name__).joinpath(name).iterdir())
    return [load(f"{name}/{file}") for file in found if file.endswith(".toml")]
