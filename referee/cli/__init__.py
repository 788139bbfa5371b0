"""The referee command."""

from importlib import import_module
from pkgutil import iter_modules

import typer

app = typer.Typer(
    help="An unofficial play-by-email referee for Up Front.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they print local variables, which may be cards or keys
)
for _module in iter_modules(__path__):
    if _module.name not in ("demo_game", "init"):  # slow to load, and each serves one command
        getattr(import_module(f"{__name__}.{_module.name}"), "register", lambda _: None)(app)


def main() -> None:
    app()
