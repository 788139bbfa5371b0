"""Writes docs/reference/ from the data and the code: `make docs`. tests/test_manual.py fails while a page is stale."""

import dataclasses
import inspect
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import typer.main

from referee.cli import app
from referee.daemon.settings import Settings
from referee.desk.registry import COMMANDS
from referee.rules.corrections import CORRECTIONS
from referee.rules.data.derived import DERIVED
from referee.rules.model.forces import NATIONS
from referee.rules.variants.registry import RULE_OBJECTS

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "docs/reference"
NOTE = "<!-- Written by `make docs`. Do not edit. -->"
# Headings for the mail commands, by their package in referee/desk.
SUBJECTS = {
    "games": "In a game",
    "upfront": "Up Front's challenges, look-ups and campaigns",
    "people": "Help and your account",
    "guests": "Substitutes, watchers and comments",
    "club": "The ladder and ratings",
    "tournaments": "Tournaments",
    "dice": "Dice and envelopes",
    "host": "The host's",
}


def code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in dict.fromkeys(names))


def link(text: str, file: Path) -> str:
    return f"[`{text}`](../../{file.resolve().relative_to(ROOT).as_posix()})"


def data_files(pattern: str) -> list[tuple[Path, dict[str, Any]]]:
    files = sorted((ROOT / "referee").glob(pattern), key=Path.as_posix)
    return [(file, tomllib.loads(file.read_text(encoding="utf-8"))) for file in files]


def games() -> Iterator[str]:
    yield "# What can be played\n"
    yield "Each link opens the data file, whose comments give our readings where the source leaves a point open."
    for title, command, pattern in (
        ("The rulebook's scenarios", "scenario H", "rules/data/scenarios/*.toml"),
        ("The newsletter's scenarios", "scenario bailey", "scenarios/*/*.toml"),
        ("Campaigns", "campaign moscow", "campaign/data/*.toml"),
        ("Tournament formats", "tournament format michicon", "tournament/data/*.toml"),
    ):
        yield f"\n## {title}\n\nMail `{command}` for the details of one.\n"
        yield from (f"- {link(row['id'], file)} {row['name']}" for file, row in data_files(pattern))

    yield "\n## House rules\n\nMail `help house` for what each does.\n"
    by_credit = defaultdict(list)
    for file, row in data_files("rules/data/house/*.toml"):
        by_credit[row["credit"]].append(link(row["name"], file))
    yield from (f"- {credit}: {', '.join(names)}" for credit, names in sorted(by_credit.items()))

    derived = link("derived_nations.toml", ROOT / "referee/rules/data/derived_nations.toml")
    yield f"\n## Nations\n\nMail `help nations` for the details. {derived} makes these from each printed nation.\n"
    for nation in NATIONS:
        yield f"- `{nation}`: {code(name.replace('-', ' ') for name, each in DERIVED.items() if each.like == nation)}"


def shell_commands(command: Any, words: str) -> Iterator[str]:
    for name, each in sorted(getattr(command, "commands", {}).items()):
        yield from shell_commands(each, f"{words} {name}")
    if not hasattr(command, "commands"):
        parts = [
            max(each.opts + each.secondary_opts, key=len) if each.opts[0][0] == "-" else each.name.upper()
            for each in command.params
        ]
        yield f"- `{' '.join([words, *(part for part in parts if part != '--state')])}`"


def commands() -> Iterator[str]:
    yield "# Commands\n\n## By mail\n"
    yield "Mail `help commands` for what they do, and `help` for the other topics. Capitals stand for your own words.\n"
    by_package = defaultdict(list)
    for each in COMMANDS:
        package = each.action.__module__.split(".")[2]
        by_package["host" if each.official else "people" if package == "host" else package].append(each.example)
    yield from (f"- **{SUBJECTS[package]}:** {code(sorted(by_package[package]))}" for package in SUBJECTS)
    if untitled := by_package.keys() - SUBJECTS.keys():
        raise ValueError(f"add {untitled} to SUBJECTS")
    yield "\n## In the shell\n\n`--help` explains each one and its options. Most also take `--state DIR`.\n"
    yield from shell_commands(typer.main.get_command(app), "referee")


def settings() -> Iterator[str]:
    yield "# Settings\n\n[Hosting](../hosting.md#settings) says where to put them. Any default is in brackets.\n"
    for name, field in sorted(Settings.model_fields.items(), key=lambda item: item[0].startswith("ladder_")):
        if not field.description:
            raise ValueError(f"the setting {name} needs a description")
        default = str(field.default).lower() if isinstance(field.default, bool) else str(field.default)
        yield f"- `{name}`{f' (`{default}`)' if default else ''}: {field.description}"


def limits() -> Iterator[str]:
    yield "# Limits\n\nThese always hold. A refusal names the limit that was passed."
    for block in (ROOT / "referee/limits.py").read_text(encoding="utf-8").split("\n\n"):
        if rows := re.findall(r"(?m)^MAX_.*", block):
            yield f"\n#{block.splitlines()[0]}\n"
        for row in rows:
            if not (found := re.fullmatch(r"\w+ = ([\d_]+)  # (.+)", row)):
                raise ValueError(f"write `MAX_NAME = NUMBER  # what it counts`, not: {row}")
            yield f"- {int(found[1]):,} {found[2]}"


def corrections() -> Iterator[str]:
    yield "# Corrected rulings\n\nEach sentence gives the ruling as it now stands, after the number of its rule."
    for version in sorted({each.version for each in CORRECTIONS}, reverse=True):
        yield f"\n## Rules version {version}\n"
        for each in sorted(CORRECTIONS, key=lambda each: (int(each.rules[0].partition(".")[0]), each.rules)):
            if each.version == version:
                yield f"- {', '.join(each.rules)}: {each.sentence}"


def rule_objects() -> Iterator[str]:
    yield "# Rules for scenario files\n"
    yield "These are all that [`specials`](../scenario-files.md#rules) may name, with their figures in brackets."
    yield "Each link opens the rule's source, where `about` says what it does."
    for holds, title in ("all", "For the whole scenario"), ("side", "For one side"), ("either", "For either"):
        entries = []
        for each in sorted((each for each in RULE_OBJECTS if each.holds == holds), key=lambda each: each.name):
            figures = code(field.name for field in dataclasses.fields(each) if field.name != "seat")
            entries.append(link(each.name, Path(inspect.getfile(each))) + (f" ({figures})" if figures else ""))
        yield f"\n## {title}\n\n" + ",\n".join(entries) + "."


def pages() -> dict[str, str]:
    writers = games, commands, settings, limits, corrections, rule_objects
    return {f"{each.__name__.replace('_', '-')}.md": "\n".join([NOTE, *each(), ""]) for each in writers}


if __name__ == "__main__":
    for name, text in pages().items():
        (FOLDER / name).write_text(text, encoding="utf-8")
