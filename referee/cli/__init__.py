"""The referee command."""

import gc
from collections.abc import Callable, Mapping, Sequence
from importlib.metadata import version
from typing import Annotated

import typer

from referee.cli import campaigns, club, demo, hosting, judge, ladder, play, ruling, scenarios, simulate, site, verify

Command = Callable[..., None]

# In the order of `referee --help`. A command has its function's name, with a dash for an underscore.
COMMANDS: list[Command] = [
    play.play,
    campaigns.campaigns,
    club.games,
    club.players,
    club.block,
    club.unblock,
    club.member,
    club.deputy,
    club.forget,
    club.acts,
    club.annul,
    club.pause,
    club.resume,
    demo.demo,
    hosting.init,
    hosting.serve,
    hosting.doctor,
    hosting.queue,
    hosting.release,
    hosting.backup,
    hosting.recovery_key,
    hosting.restore,
    hosting.rotate_key,
    judge.judge,
    ruling.ruling,
    scenarios.scenarios,
    simulate.simulate,
    site.site,
    verify.verify,
    verify.replay,
]
GROUPS = {"ladder": ladder.ladder}


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(version("upfront-referee"))
        raise typer.Exit


def _options(
    _: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    pass


def build_app(commands: Sequence[Command], groups: Mapping[str, typer.Typer]) -> typer.Typer:
    """Raises ValueError if two have one name, where Typer would keep only the later."""
    names = [*(command.__name__ for command in commands), *groups]
    if repeated := {name for name in names if names.count(name) > 1}:
        raise ValueError(f"two commands are named {', '.join(sorted(repeated))}")
    built = typer.Typer(
        help="An unofficial play-by-email referee for Up Front.",
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,  # they print local variables, which may be cards or keys
    )
    for command in commands:
        built.command()(command)
    for name, group in groups.items():
        built.add_typer(group, name=name)
    return built


app = build_app(COMMANDS, GROUPS)


def main() -> None:
    gc.freeze()  # or each full collection would walk all the imported code again
    gc.set_threshold(20_000)
    app()
