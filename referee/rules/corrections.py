"""The rulings that have been corrected since the first release, and so the versions of the rules.

The old ruling stays in the code behind `game.corrected(NAME)`, so that a log can be played again under the version
that it was written under. docs/architecture.md says how to add one.
"""

from dataclasses import dataclass

from referee.rules.model.events import Event

FIRST_VERSION = 1
VERSION = 2  # of this release; its figures are corrected too, but a game keeps those that it began with


@dataclass(frozen=True)
class Correction:
    version: int  # the first that rules in the new way
    rules: tuple[str, ...]
    sentence: str  # for the players of a game that it changes: what the ruling now is


CORRECTIONS: list[Correction] = []


def newest_version() -> int:
    return max([VERSION, *(each.version for each in CORRECTIONS)])


def corrected_between(old: int, new: int) -> list[Correction]:
    return [each for each in CORRECTIONS if old < each.version <= new]


def version_event(old: int, new: int) -> Event:
    """The log's entry for a game or campaign that moves to a newer version."""
    return Event("version", "", {"rules": str(new), "before": str(old)})
