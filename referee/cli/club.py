"""The host's commands about games and people. None shows a hand."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from referee import limits
from referee.cli.state import DEFAULT_STATE, State, opened, opened_desk

if TYPE_CHECKING:
    from referee.desk.context import Context


def _plain_address(text: str) -> str:
    from referee.mail.parse.headers import is_address

    if not is_address(text):
        raise typer.BadParameter("give one plain address, such as name@example.org")
    return text.lower()


def _reason(text: str) -> str:
    if len(text := " ".join(text.split())) > limits.MAX_REASON:
        raise typer.BadParameter(f"keep --why to {limits.MAX_REASON} characters")
    return text


Address = Annotated[str, typer.Argument(callback=_plain_address)]
Why = Annotated[str, typer.Option(help="Your reason, for the players and the log.", callback=_reason)]


def games(
    state: State = DEFAULT_STATE,
    everything: Annotated[bool, typer.Option("--all", help="Also those that are over.")] = False,
) -> None:
    """List the open challenges and the games in play, the longest idle first."""
    from referee.desk.host import listings

    with opened(state) as database, database.reading() as session:
        typer.echo(listings.list_games(session, everything))


def players(state: State = DEFAULT_STATE) -> None:
    """List everyone whom the referee knows."""
    from referee.desk.host import listings

    with opened(state) as database, database.reading() as session:
        typer.echo(listings.list_players(session))


def acts(
    state: State = DEFAULT_STATE, last: Annotated[int, typer.Option(min=1, max=10**6, help="How many.")] = 50
) -> None:
    """List what the host and his deputies have done, the latest first."""
    from referee.desk.host import listings

    with opened(state) as database, database.reading() as session:
        typer.echo(listings.list_acts(session, last))


def _do(state: Path, duty: Callable[["Context"], str]) -> None:
    from referee.desk.reply import MailRefused

    with opened_desk(state) as (desk, tx), desk.on_behalf(tx, "host", datetime.now(UTC)) as context:
        try:
            said = duty(context)
        except MailRefused as refusal:
            raise typer.BadParameter(context.words(refusal.key, **refusal.values)) from None
    typer.echo(said)


def block(address: Address, state: State = DEFAULT_STATE) -> None:
    """Ignore all mail from an address, and send it none. His clocks run on."""
    from referee.desk.host import members

    _do(state, lambda context: members.block(context, address))


def unblock(address: Address, state: State = DEFAULT_STATE) -> None:
    """Take mail from a blocked address again."""
    from referee.desk.host import members

    _do(state, lambda context: members.unblock(context, address))


def member(
    address: Address,
    state: State = DEFAULT_STATE,
    remove: Annotated[bool, typer.Option("--remove", help="End the membership. His games go on.")] = False,
) -> None:
    """Let an address challenge and be challenged where access is set to members."""
    from referee.desk.host import members

    _do(state, lambda context: (members.dismiss if remove else members.admit)(context, address))


def deputy(
    address: Address,
    state: State = DEFAULT_STATE,
    remove: Annotated[bool, typer.Option("--remove", help="End his office.")] = False,
) -> None:
    """Let an address give the host's commands by mail."""
    from referee.desk.host import members

    _do(state, lambda context: members.set_deputy(context, address, not remove))


def pause(game: str, why: Why = "", state: State = DEFAULT_STATE) -> None:
    """Stop a game and its clocks until `referee resume`."""
    from referee.desk.host import game_duties

    _do(state, lambda context: game_duties.pause(context, game, why))


def annul(game: str, why: Why = "", state: State = DEFAULT_STATE) -> None:
    """End a game with no result, or take back the result and the rating of a finished one."""
    from referee.desk.host import game_duties

    _do(state, lambda context: game_duties.annul(context, game, why))


def forget(
    address: Address,
    state: State = DEFAULT_STATE,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Erase a person, his mail and his games. Games in play end with no winner, and the opponents are told."""
    if not yes:
        typer.confirm(f"Erase {address} and all his games, for good?", abort=True)
    with opened_desk(state) as (desk, tx):
        count = desk.forget(tx, address, datetime.now(UTC))
    typer.echo(f"{address} is forgotten. Games erased: {count}.")


def resume(names: Annotated[list[str], typer.Argument(metavar="GAME...")], state: State = DEFAULT_STATE) -> None:
    """Let games go on that you or a restore paused. After a restore, only if no player holds a later head than his."""
    from referee.desk.reply import MailRefused

    with opened_desk(state) as (desk, tx):
        for name in dict.fromkeys(names):
            try:
                resumed = desk.resume(tx, name, datetime.now(UTC))
            except MailRefused:
                raise typer.BadParameter(f"{name} is not yours to resume; ask the deputy who paused it") from None
            if not resumed:
                raise typer.BadParameter(f"no game {name} was paused by a restore or by `pause`; see `referee games`")
    typer.echo("Resumed. The players are told.")
