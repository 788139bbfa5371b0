"""The referee command."""

import typer

from referee.cli import club, demo, hosting, judge, ruling, scenarios, simulate, verify

app = typer.Typer(
    help="An unofficial play-by-email referee for Up Front.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they print local variables, which may be cards or keys
)
for commands in demo, hosting, club, ruling, verify, judge, simulate, scenarios:
    commands.register(app)


def main() -> None:
    app()
