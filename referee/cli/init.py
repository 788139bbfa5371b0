"""`referee init`: the state folder, made from the environment or the host's answers."""

import asyncio
from contextlib import closing
from pathlib import Path

import typer

from referee.cli.init_questions import ANSWERS_FILE, Interview
from referee.daemon.fetcher import INBOX
from referee.daemon.settings import SETTINGS_FILE, Settings
from referee.mail.transport.account import MailError
from referee.mail.transport.imap import open_imap
from referee.store import inbox
from referee.store.database import Database
from referee.store.keys import KEY_FILE

PATIENCE = 10.0


def set_up(state: Path, provider: str, oauth: bool, sign_in: bool) -> None:
    """Safe to run again: keys and games are kept."""
    fresh, settings = not (state / KEY_FILE).exists(), Settings.load(state)
    if settings.missing():
        settings = Interview(state, oauth).set_up(provider)
    elif sign_in:
        settings = Interview(state, oauth).sign_in_again(settings)
    with closing(Database.open(state, settings.database_url.get_secret_value(), create=True)) as database:
        settings.save(state)
        (state / ANSWERS_FILE).unlink(missing_ok=True)
        try:
            if fresh:
                asyncio.run(asyncio.wait_for(_skip_old_mail(state, settings, database), PATIENCE))
        except (MailError, TimeoutError) as error:
            typer.echo(f"The mailbox could not be read yet. {error}", err=True)
    typer.echo(f"{settings.address} is set up; its settings are in {state / SETTINGS_FILE}.")
    typer.echo("Next, run `referee doctor`, then `referee serve`.")


async def _skip_old_mail(state: Path, settings: Settings, database: Database) -> None:
    """Arrival times tell old mail from new as well, but only to the second."""
    async with open_imap(settings.accounts()[0], settings.tokens(state)) as imap:
        validity, last = await imap.status(INBOX)
    with database.transaction() as tx:
        inbox.advance(tx.session, INBOX, validity, last)
