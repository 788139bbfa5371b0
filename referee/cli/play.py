"""`referee play`: a solo game in the browser."""

import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from referee.cli.state import plain_failures

FOLDER = "play"  # its own, so that a host's state folder given by mistake is left alone


def play(
    browser: Annotated[bool, typer.Option(help="Open the page, or only print its address.")] = True,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port on this machine; 0 for any.")] = 0,
    state: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the games in DIR/play, and not with your other settings.")
    ] = None,
) -> None:
    """Play a solo game in the browser, with no mailbox. The game is kept when you stop."""
    folder = (state or Path(typer.get_app_dir("upfront-referee"))) / FOLDER
    typer.echo("Starting the referee...", err=True)
    with plain_failures(), suppress(KeyboardInterrupt):
        from referee.local_play.server import PlayServer  # slow to import
        from referee.local_play.solo_desk import SoloDesk
        from referee.store.database import Database

        with closing(Database.open(folder, create=True)) as database:
            desk = SoloDesk(database)
            try:
                server = PlayServer(desk, port)
            except OSError as error:
                raise typer.BadParameter(f"{error.strerror}. Choose another, or none.", param_hint="--port") from None
            with server:
                typer.echo(f"Your game is kept in {folder}. Stop with Ctrl-C. Play at:\n{server.address}")
                if browser:  # some browsers hold up whoever opens them
                    threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
                server.serve_forever()
