"""What the commands that use a state folder share."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from referee.desk import Desk
    from referee.store.database import Database, Tx


def _keep_owner(context: typer.Context, state: Path) -> Path:
    from referee.store.files import keeping_owner

    with plain_failures():
        context.with_resource(keeping_owner(state))
    return state


State = Annotated[
    Path, typer.Option("--state", envvar="REFEREE_STATE", metavar="DIR", help="The state folder.", callback=_keep_owner)
]
DEFAULT_STATE = Path("state")


@contextmanager
def plain_failures() -> Iterator[None]:
    """Fail with one message. A traceback could show a password or a hand."""
    from referee.daemon.error_text import describe

    try:
        yield
    except (typer.Exit, typer.Abort, typer.BadParameter):
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.filename:
            typer.echo(f"{error.filename}: {error.strerror}.", err=True)
        else:
            typer.echo(describe(error), err=True)
        raise typer.Exit(1) from None


@contextmanager
def opened(state: Path) -> Iterator["Database"]:
    from referee.daemon.settings import Settings
    from referee.store.database import Database

    with plain_failures():
        url = Settings.load(state).database_url.get_secret_value()
        with closing(Database.open(state, url)) as database:
            yield database


@contextmanager
def opened_desk(state: Path) -> Iterator[tuple["Desk", "Tx"]]:
    from referee.daemon.serve import real_desk
    from referee.daemon.settings import Settings
    from referee.store import key_values

    with opened(state) as database, database.transaction() as tx:
        settings = Settings.load(state)
        if not key_values.get(tx.session, "real mailbox") and not settings.address:
            from referee.mail.local_server.server import ADDRESS

            settings = Settings.load(state, address=ADDRESS)
        if not settings.address:
            raise typer.BadParameter("set REFEREE_ADDRESS as for `referee serve`, so that mail can be written")
        yield real_desk(state, settings, database.keys), tx
