"""`referee judge`: run rules cases."""

from pathlib import Path
from typing import Annotated

import typer

from referee import limits
from referee.judge import BadCase, read_cases, try_case
from referee.text_files import decode, straighten


def judge(files: Annotated[list[Path], typer.Argument(help="Case files, or folders of *.case files.")]) -> None:
    """Run rules cases: a position, a stacked deck, orders and the expected outcome."""
    held = failed = 0
    for file in [each for path in files for each in (sorted(path.rglob("*.case")) if path.is_dir() else [path])]:
        try:
            cases = read_cases(straighten(decode(_contents(file))))
        except (OSError, BadCase) as error:
            typer.echo(f"{file}: {error}", err=True)
            failed += 1
            continue
        for verdict in map(try_case, cases):
            if verdict.fault:
                typer.echo(f"{file}:{verdict.line}: {verdict.case.title}\n    {verdict.fault}", err=True)
            held, failed = held + (not verdict.fault), failed + bool(verdict.fault)
    typer.echo(f"Cases that hold: {held}. Cases that fail: {failed}.")
    raise typer.Exit(1 if failed or not held else 0)


def _contents(file: Path) -> bytes:
    with file.open("rb") as opened:
        content = opened.read(limits.MAX_CASE_FILE + 1)
    if len(content) > limits.MAX_CASE_FILE:
        raise BadCase(f"a file of cases has at most {limits.MAX_CASE_FILE:,} bytes; split it")
    return content
