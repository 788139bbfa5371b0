"""`referee site`: the club's site, as static files."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from referee.cli.state import DEFAULT_STATE, State, opened


def site(
    folder: Annotated[
        Path, typer.Argument(file_okay=False, help="Where to write it. Other files there are left alone.")
    ],
    state: State = DEFAULT_STATE,
) -> None:
    """Write the club's site: ratings, the ladder, tournaments, replays, the table and check.html."""
    from referee.club_site.contents import published_games
    from referee.club_site.folder import update
    from referee.club_site.site_pages import site_pages
    from referee.daemon.serve import real_desk
    from referee.daemon.settings import Settings

    if state.resolve().is_relative_to(folder.resolve()):
        raise typer.BadParameter(f"{folder} holds the state folder, whose keys must never be published. Name another.")
    with opened(state) as database:
        desk = real_desk(state, Settings.load(state), database.keys)
        with database.snapshot() as tx:
            context = desk.for_reading(tx, datetime.now(UTC))
            games, failed = published_games(context)
            pages = site_pages(context, games)
        done = update(folder, pages)
    for name in failed:
        typer.echo(f"Game {name} is left out, since its log does not verify.", err=True)
    for name in done.in_the_way:
        typer.echo(
            f"{folder / name} is not the referee's, so it is left alone. Move it, or name another folder.", err=True
        )
    typer.echo(
        f"Games published: {len(games)}. Pages written: {len(done.written)}. Pages removed: {len(done.removed)}."
    )
    if failed or done.in_the_way:
        raise typer.Exit(1)
    typer.echo(f"The site begins at {folder / 'index.html'}")
