"""The state folder's own files: settings, card corrections, scenarios, campaigns and templates."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Self

from pydantic import ConfigDict
from pydantic_settings import EnvSettingsSource

from referee.daemon.settings import SETTINGS_FILE, TOKEN_FILE, Settings, read_file
from referee.store.files import private_file
from referee.store.keys import RootKeys
from referee.stored import StoredModel, key

_FOLDERS = ("scenarios", "templates")


def host_files(state: Path) -> list[Path]:
    paths = [*state.glob("*.toml"), state / TOKEN_FILE, *(p for name in _FOLDERS for p in (state / name).rglob("*"))]
    return sorted(path for path in paths if path.is_file())


def _environment() -> dict[str, str]:
    return {name: str(value) for name, value in EnvSettingsSource(Settings)().items()}


class StateFiles(StoredModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    keys: Annotated[bytes, key("keys")]
    contents: Annotated[list[tuple[bytes, bytes]], key("contents")]  # a name need not be UTF-8
    environment: Annotated[dict[str, str], key("environment")]  # the settings that were given as REFEREE_*

    @classmethod
    def read(cls, state: Path, keys: RootKeys) -> Self:
        contents = [
            (path.relative_to(state).as_posix().encode(errors="surrogateescape"), path.read_bytes())
            for path in host_files(state)
        ]
        return cls(keys=keys.dump(), contents=contents, environment=_environment())

    def digest(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()

    def unpack(self, state: Path, but: str = "") -> None:
        for name, content in self.contents:
            path = state / name.decode(errors="surrogateescape")
            if path != state / but:
                path.parent.mkdir(parents=True, exist_ok=True)
                with private_file(path) as file:
                    file.write(content)

    def apply_settings(self, state: Path, fixed: Mapping[str, str]) -> None:
        """Write into the unpacked settings those that came from the environment, then and now, and the `fixed` ones."""
        wanted, on_file = {**self.environment, **_environment(), **fixed}, read_file(state / SETTINGS_FILE)
        if any(str(on_file.get(name, "")) != value for name, value in wanted.items()):  # else it keeps its comments
            Settings.load(state, **wanted).save(state)


class FileWatcher:
    """Reads the files again only when one has a new size or time."""

    def __init__(self, state: Path, keys: RootKeys) -> None:
        self._state, self._keys = state, keys
        self._stamps: list[tuple[Path, int, int]] | None = None

    def current(self) -> tuple[StateFiles, str]:
        """The files and their digest."""
        found = ((path, path.stat()) for path in host_files(self._state))
        stamps = [(path, stat.st_size, stat.st_ctime_ns) for path, stat in found]
        if stamps != self._stamps:
            files = StateFiles.read(self._state, self._keys)
            self._stamps, self._current = stamps, (files, files.digest())
        return self._current
