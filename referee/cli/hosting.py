"""Commands that set up, run and back up a referee. Each imports what it needs when run, to keep start-up quick."""

from pathlib import Path
from typing import Annotated

import typer

from referee.cli.state import DEFAULT_STATE, State, opened, plain_failures
from referee.daemon.providers import PRESETS
from referee.daemon.settings import CORRECTIONS_FILE

Port = Annotated[int, typer.Option(min=0, max=65535, help="With --local.")]


def init(
    state: State = DEFAULT_STATE,
    preset: Annotated[str, typer.Option(help=f"{', '.join(PRESETS)} or other.")] = "",
    oauth: Annotated[bool, typer.Option("--oauth", help="Log in with OAuth2 instead of a password.")] = False,
    sign_in: Annotated[bool, typer.Option("--sign-in", help="Give a new password, or sign in again.")] = False,
) -> None:
    """Set up a state folder. Asks nothing if REFEREE_ADDRESS, _IMAP_URL and _SMTP_URL are set."""
    with plain_failures():
        from referee.cli.init import set_up

        set_up(state, preset, oauth, sign_in)


def serve(
    state: State = DEFAULT_STATE,
    local: Annotated[bool, typer.Option("--local", help="Use the embedded server on 127.0.0.1.")] = False,
    smtp_port: Port = 2525,
    imap_port: Port = 1143,
) -> None:
    """Run the referee until it is stopped."""
    with plain_failures():
        from referee.daemon import serve as daemon

        daemon.serve(state, (smtp_port, imap_port) if local else None)


def doctor(
    state: State = DEFAULT_STATE,
    wait: Annotated[float, typer.Option(min=0, help="Seconds to wait for a test mail.")] = 60,
) -> None:
    """Log in, send the referee a test mail, and say what is wrong and how to mend it."""
    import asyncio

    from referee.daemon.doctor import WRONG, Doctor

    verdicts = []

    def say(verdict: str, text: str) -> None:
        verdicts.append(verdict)
        typer.echo(f"{verdict:6}{text}")

    with plain_failures():
        asyncio.run(Doctor(state, say, wait).examine())
    raise typer.Exit(int(WRONG in verdicts))


def queue(state: State = DEFAULT_STATE) -> None:
    """Show the mail that waits to be handled or sent, and what was set aside. Shows no mail's text."""
    from referee.store import inbox, outbox, sent_mail

    with opened(state) as database, database.reading() as session:
        typer.echo(f"To handle: {inbox.count(session, aside=False)}\nTo send: {outbox.count(session)}")
        for recipient, mails, failures, retry_at in outbox.by_recipient(session):
            held = f", put off until {retry_at:%Y-%m-%d %H:%M} UTC (failures: {failures})" if retry_at else ""
            typer.echo(f"  {mails} to {recipient}{held}")
        for mail in sent_mail.to_resend(session):
            typer.echo(
                f"  1 to {mail.recipient} came back ({mail.cause}); again at {mail.resend_at:%Y-%m-%d %H:%M} UTC"
            )
        aside = inbox.set_aside(session)
        typer.echo(f"Set aside: {len(aside)}")
        for number, arrived, sender, fault in aside:
            typer.echo(f"  {number}: from {sender or 'nobody'} at {arrived:%Y-%m-%d %H:%M} UTC: {fault}")


def release(
    numbers: Annotated[list[int], typer.Argument(help="As `referee queue` lists them.", min=1, max=2**62)],
    state: State = DEFAULT_STATE,
    discard: Annotated[bool, typer.Option("--discard", help="Drop the mail instead.")] = False,
) -> None:
    """Give mail that was set aside to the desk again."""
    from referee.store import inbox

    with opened(state) as database, database.transaction() as tx:
        for number in dict.fromkeys(numbers):
            if not inbox.release(tx, number, discard=discard):
                raise typer.BadParameter(f"no mail {number} is set aside; see `referee queue`")
    typer.echo("Discarded." if discard else "Released.")


def backup(file: Path, state: State = DEFAULT_STATE) -> None:
    """Write the keys, settings and database to one file. The referee may be running."""
    from referee.daemon.settings import SETTINGS_FILE, TOKEN_FILE
    from referee.store.backup import back_up

    if file.exists() and file.suffix != ".zip" and file.resolve().parent == state.resolve():
        raise typer.BadParameter(f"{file} is part of the state folder; name another file")
    with opened(state) as database:
        paths = [state / SETTINGS_FILE, state / TOKEN_FILE, state / CORRECTIONS_FILE, *(state / "templates").rglob("*")]
        paths += (state / "scenarios").rglob("*")  # a challenge that is read again must find its scenario
        back_up(database, state, [path for path in paths if path.is_file()], file)
    typer.echo(f"Wrote {file}. It holds the keys and passwords: keep it as safe as the state folder.")


def restore(file: Path, state: State = DEFAULT_STATE) -> None:
    """Restore a backup to a new state folder, and to REFEREE_DATABASE_URL if that is set."""
    from referee.daemon.settings import Settings
    from referee.store import backup as backups

    with plain_failures():
        url = Settings.load(state).database_url
        taken = backups.restore(file, state, url.get_secret_value())
        Settings.load(state, database_url=url).save(state)  # never the database that the backup came from
    typer.echo(
        f"Restored the backup of {taken:%Y-%m-%d %H:%M} UTC to {'that database' if url else 'SQLite'}. "
        "`referee serve` will first catch up from the mailbox."
    )


def rotate_key(state: State = DEFAULT_STATE) -> None:
    """Encrypt all stored data under a new key, and drop the old one. Stop the referee first."""
    from referee.store.rotation import rotate

    with opened(state) as database:
        typer.echo(f"Values now under the new key: {rotate(database, state)}.")
        if database.shared:
            typer.echo("Copy keys.json to every other worker's state folder before starting it.")
