"""`referee verify`: check an audit file offline."""

from pathlib import Path
from typing import Annotated

import typer

from referee import audit

NOT_PROVED = [
    "That the rulings follow the rules, and that the seeds and orders are the ones you sent.",
    "That the host kept hands and coming draws to himself.",
]


def verify(file: Annotated[Path, typer.Argument(help="The <game>.audit.json from the referee.")]) -> None:
    """Check an audit file offline. Exits 0 only if all of it holds."""
    try:
        verdict = audit.verify(audit.read_file(file))
    except audit.AuditError as error:
        typer.echo(f"FAILED: {error}", err=True)
        raise typer.Exit(1) from None
    typer.echo(verdict.summary())
    _section("Proved now", verdict.proved())
    _section("Proved only at the end", verdict.pending())
    _section("Not proved by this check", NOT_PROVED)
    typer.echo("\nAnyone can make a key. These two must be the same as in your invitation:")
    typer.echo(audit.fingerprint_text(verdict.key))
    typer.echo(audit.commitment_text(verdict.head.game, verdict.commitment))
    typer.echo(f"\nThe file ends at this head:\n{verdict.head.text()}")


def _section(title: str, lines: list[str]) -> None:
    if lines:
        typer.echo("\n  - ".join([f"\n{title}:", *lines]))


def register(app: typer.Typer) -> None:
    app.command()(verify)
