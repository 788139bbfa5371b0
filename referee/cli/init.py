"""`referee init`: the questions, and the state folder made from the answers."""

import asyncio
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

import typer

from referee.daemon.fetcher import INBOX
from referee.daemon.providers import PRESETS, Preset
from referee.daemon.settings import SETTINGS_FILE, Settings
from referee.mail.transport.account import MailError
from referee.mail.transport.imap import open_imap
from referee.store import inbox
from referee.store.database import Database
from referee.store.keys import KEY_FILE

PATIENCE = 10.0


def set_up(state: Path, provider: str, oauth: bool) -> None:
    """Safe to run again: keys and games are kept."""
    fresh, settings = not (state / KEY_FILE).exists(), Settings.load(state)
    if settings.missing():
        settings = Settings.load(state, **_ask(provider, oauth))
    with closing(Database.open(state, settings.database_url.get_secret_value(), create=True)) as database:
        settings.save(state)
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


def _preset(provider: str) -> Preset:
    names = ", ".join([*PRESETS, "other"])
    provider = (provider or typer.prompt(f"Mail provider ({names})")).lower()
    if provider in PRESETS:
        return PRESETS[provider]
    if provider != "other":
        raise typer.BadParameter(f"the presets are {names}")
    imap = typer.prompt("IMAP server (imaps://host:993, or imap://host:143 for STARTTLS)")
    smtp = typer.prompt("SMTP server (smtps://host:465, or smtp://host:587 for STARTTLS)")
    return Preset(imap, smtp, typer.prompt("Sending limit (such as 450/day, or none)", default="450/day"))


def _ask(provider: str, oauth: bool) -> dict[str, str]:
    preset = _preset(provider)
    account = typer.prompt("The mailbox's address")
    answers = {"address": account, "send_limit": preset.send_limit, "provider_name": preset.provider_name}
    if typer.confirm("Does it also get personal mail?"):
        answers["address"] = typer.prompt("The address for players", default=account.replace("@", "+referee@"))
        answers["host_address"] = account
    else:
        answers["host_address"] = typer.prompt("Your own address, for warnings", default="")
    login = quote(typer.prompt("Login name", default=account), safe="@")
    if oauth or preset.needs_oauth:
        answers["oauth_token_url"] = typer.prompt("OAuth2 token URL", default=preset.token_url or None)
        answers["oauth_client_id"] = typer.prompt("Client id")
        answers["oauth_client_secret"] = typer.prompt("Client secret, if any", default="", hide_input=True)
        answers["oauth_refresh_token"] = typer.prompt("Refresh token", hide_input=True)
    else:
        login += ":" + quote(typer.prompt("Password (an app password, if it has them)", hide_input=True), safe="")
    answers["imap_url"] = preset.imap.replace("://", f"://{login}@")
    answers["smtp_url"] = preset.smtp.replace("://", f"://{login}@")
    return answers
