"""The figures for new games: those shipped, with the host's corrections. His file is read afresh whenever needed."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from referee.desk.context import Context
from referee.rules.loading.corrections_file import corrections_in_words, read_corrections
from referee.rules.loading.scenario_file import BadScenario
from referee.rules.model.game_data import SHIPPED, GameData
from referee.text_files import decode_toml

LONGEST_FILE = 50_000  # bytes; the figures of all 162 cards take half of that


class HostFigures(NamedTuple):
    data: GameData = SHIPPED
    fault: str = ""  # a faulty file is left out whole


def load_figures(file: Path | None) -> HostFigures:
    if not file or not file.exists():
        return HostFigures()
    try:
        with file.open("rb") as opened:
            return _read(file.name, opened.read(LONGEST_FILE + 1))
    except OSError as error:
        return HostFigures(fault=f"{file.name}:1: the file cannot be read: {error.strerror}")


@lru_cache(maxsize=1)
def _read(name: str, content: bytes) -> HostFigures:
    if len(content) > LONGEST_FILE:
        return HostFigures(fault=f"{name}:1: the file has {LONGEST_FILE:,} bytes at most")
    try:
        return HostFigures(read_corrections(decode_toml(content)))
    except BadScenario as bad:
        return HostFigures(fault=f"{name}:{bad.line}: {bad.fault}")


def corrections_notice(context: Context, data: GameData) -> list[str]:
    """A paragraph for the first mail of a new game with these figures, if the host has corrected any."""
    lines = corrections_in_words(data)
    return [context.words("invitations.corrections", lines=lines)] if lines else []
