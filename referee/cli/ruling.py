"""`referee ruling`: the host settles a game that is disputed or paused."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import Annotated

import typer

from referee.cli.club import Why
from referee.cli.state import DEFAULT_STATE, State, opened_desk


class RulingOutcome(StrEnum):
    GO_ON = "go-on"
    VOID = "void"
    AWARD = "award"


def ruling(
    game: str,
    outcome: RulingOutcome,
    to: Annotated[str, typer.Option(metavar="ADDRESS", help="Who is awarded the game.")] = "",
    why: Why = "",
    state: State = DEFAULT_STATE,
) -> None:
    """Rule on a game that is in dispute, or paused by corrected rules. The ruling goes into its signed log."""
    if to and outcome != RulingOutcome.AWARD:
        raise typer.BadParameter("--to goes only with award")
    with opened_desk(state) as (desk, tx):
        if refusal := desk.rule(tx, game, outcome.replace("-", " "), to.lower(), why, datetime.now(UTC)):
            raise typer.BadParameter(refusal)
    typer.echo("The ruling is logged, and the players are told.")
