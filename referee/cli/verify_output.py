"""What `referee verify` prints alike for a game and for a campaign."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from referee import audit

_WITHOUT_MAIL = "That this is the history you were told, with the seed and orders that you sent: add --mail FOLDER."
_NEVER = "That the host kept hands and coming draws to himself, and answered every mail."


def section(title: str, lines: list[str]) -> None:
    if lines:
        typer.echo("\n  - ".join([f"\n{title}:", *lines]))


def print_findings(findings: audit.Findings, with_mail: bool) -> None:
    section("Take note", findings.remarks)
    section("Proved now", findings.proved)
    section("Proved only at the end", findings.pending)
    section("Not proved by this check", [*findings.unchecked, *([] if with_mail else [_WITHOUT_MAIL]), _NEVER])


def print_stamps(verdict: audit.Verdict) -> None:
    typer.echo("\nAnyone can make a key. These two must be the same as in your invitation:")
    typer.echo(audit.fingerprint_text(verdict.key))
    typer.echo(audit.commitment_text(verdict.head.game, verdict.commitment))
    typer.echo(f"\nThe file ends at this head:\n{verdict.head.text()}")


@contextmanager
def printing_two_histories(verdict: audit.Verdict) -> Iterator[None]:
    """If a comparison with saved mail finds two histories, print the heads that prove it."""
    from referee import saved_mail

    try:
        yield
    except saved_mail.TwoHistories as found:
        typer.echo("With the file, these prove it to anyone:")
        typer.echo("\n".join([audit.fingerprint_text(verdict.key), *(head.text() for head in found.heads)]))
        raise
