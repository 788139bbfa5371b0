"""The host's commands about games and people. None shows a hand."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from referee.cli.state import DEFAULT_STATE, State, opened, opened_desk


def _plain_address(text: str) -> str:
    from referee.mail.parse.headers import is_address

    if not is_address(text):
        raise typer.BadParameter("give one plain address, such as name@example.org")
    return text.lower()


Address = Annotated[str, typer.Argument(callback=_plain_address)]


def games(
    state: State = DEFAULT_STATE,
    everything: Annotated[bool, typer.Option("--all", help="Also those that are over.")] = False,
) -> None:
    """List the open challenges and the games in play, the longest idle first."""
    from referee.store import games as stored

    with opened(state) as database, database.reading() as session:
        rows = stored.in_phases(session, stored.INVITED, stored.PLAYING, *[stored.OVER] * everything)
        for row in rows:
            seats = [seat.address or "automatic" for seat in stored.seats(session, row.id)]
            waiting = "" if row.waiting is None else f", waiting for {seats[row.waiting]}"
            typer.echo(f"{row.id}  {' vs '.join(seats)}; {row.about}")
            phase = "paused" if row.paused else row.phase
            typer.echo(f"        {phase}, turn {row.turn}{waiting}; last move {row.moved:%Y-%m-%d %H:%M} UTC")
        typer.echo(f"Games: {len(rows)}.")


def players(state: State = DEFAULT_STATE) -> None:
    """List everyone whom the referee knows."""
    from referee.store import games as stored
    from referee.store import people

    with opened(state) as database, database.reading() as session:
        everyone = people.everyone(session)
        for person in everyone:
            flags = [flag for flag in ("member", "blocked", "stopped", "bounced") if getattr(person, flag)]
            flags += [] if person.proved else ["has not written"]
            count = f"games: {len(stored.seats_of(session, person.address))}"
            typer.echo(f'{person.address}  "{person.called}", {", ".join([count, *flags])}')
        typer.echo(f"People: {len(everyone)}.")


def _set_standing(state: Path, change: str, address: str, must_be: str = "") -> None:
    from referee.store import people

    with opened_desk(state) as (desk, tx):
        if must_be and not getattr(people.look_up(tx.session, address), must_be.removeprefix("a ")):
            raise typer.BadParameter(f"{address} is not {must_be}; see `referee players`")
        desk.set_standing(tx, change, address, datetime.now(UTC))


def block(address: Address, state: State = DEFAULT_STATE) -> None:
    """Ignore all mail from an address, and send it none. His clocks run on."""
    _set_standing(state, "block", address)
    typer.echo(f"{address} is blocked.")


def unblock(address: Address, state: State = DEFAULT_STATE) -> None:
    """Take mail from a blocked address again."""
    _set_standing(state, "unblock", address, must_be="blocked")
    typer.echo(f"{address} is no longer blocked.")


def member(
    address: Address,
    state: State = DEFAULT_STATE,
    remove: Annotated[bool, typer.Option("--remove", help="End the membership. His games go on.")] = False,
) -> None:
    """Let an address challenge and be challenged where access is set to members."""
    _set_standing(state, "dismiss" if remove else "admit", address, must_be="a member" if remove else "")
    typer.echo(f"{address} is {'no longer ' * remove}a member.")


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
    """Let games go on that a restore paused. Only if no player holds a later head than the one he was sent."""
    with opened_desk(state) as (desk, tx):
        for name in dict.fromkeys(names):
            if not desk.resume(tx, name, datetime.now(UTC)):
                raise typer.BadParameter(f"no game {name} was paused by a restore; see `referee games`")
    typer.echo("Resumed. The players are told.")
