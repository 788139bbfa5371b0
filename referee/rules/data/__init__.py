"""The figures of the game, read once from the files beside this one."""

import json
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


def first_release() -> dict[str, Any]:
    """The figures of release 0.1.0, from which every game's figures are reckoned. That file never changes."""
    data: dict[str, Any] = json.loads(files(__name__).joinpath("first_release.json").read_bytes())
    return data


def load_folder(name: str) -> list[dict[str, Any]]:
    found = sorted(file.name for file in files(__name__).joinpath(name).iterdir())
    return [load(f"{name}/{file}") for file in found if file.endswith(".toml")]


def load_scenarios() -> list[dict[str, Any]]:
    """The rulebook's scenarios and then those in the folders of referee/scenarios, each lot in order of id."""
    folders = [each for each in files("referee").joinpath("scenarios").iterdir() if each.is_dir()]
    found = [file for folder in folders for file in folder.iterdir() if file.name.endswith(".toml")]
    others = [tomllib.loads(file.read_text(encoding="utf-8")) for file in found]
    scenarios = [*load_folder("scenarios"), *sorted(others, key=lambda each: each["id"])]
    ids = [each["id"] for each in scenarios]
    if twice := [each for each in ids if ids.count(each) > 1]:
        raise ValueError(f'two scenarios have the id "{twice[0]}"')
    return scenarios
