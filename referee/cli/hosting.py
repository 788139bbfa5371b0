"""Commands that set up, run and back up a referee. Each imports what it needs when run, to keep start-up quick."""

from pathlib import Path
from typing import Annotated

import typer

from referee.cli.state import DEFAULT_STATE, State, opened, plain_failures
from referee.daemon.providers import PRESETS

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
        from referee.store.keys import KEY_FILE

        fresh = not (state / KEY_FILE).exists()
        set_up(state, preset, oauth, sign_in)
    if fresh:
        recovery_key(state)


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
    from referee.desk.host import listings

    with opened(state) as database, database.reading() as session:
        typer.echo(listings.list_queue(session))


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
    from referee.daemon.backup.files import host_files
    from referee.store.backup import back_up

    if file.exists() and file.suffix != ".zip" and file.resolve().parent == state.resolve():
        raise typer.BadParameter(f"{file} is part of the state folder; name another file")
    with opened(state) as database:
        back_up(database, state, host_files(state), file)
    typer.echo(f"Wrote {file}. It holds the keys and passwords: keep it as safe as the state folder.")


def recovery_key(state: State = DEFAULT_STATE) -> None:
    """Show the key that `restore --from-mailbox` needs."""
    from referee.daemon.backup.recovery_key import RecoveryKey
    from referee.store.keys import RootKeys

    with plain_failures():
        key = RecoveryKey.of(RootKeys.load(state))
    typer.echo(
        "Keep this recovery key away from this machine and out of the referee's mailbox. With the mailbox's password,\n"
        f"it brings back every game if the disk is lost, and shows every hand:\n{key.text()}"
    )


def restore(
    file: Annotated[Path | None, typer.Argument(help="Written by `referee backup`.")] = None,
    state: State = DEFAULT_STATE,
    from_mailbox: Annotated[
        bool, typer.Option("--from-mailbox", help="Use the copy in REFEREE_IMAP_URL, with REFEREE_RECOVERY_KEY.")
    ] = False,
    partial: Annotated[bool, typer.Option("--partial", help="If that copy is damaged, use what is whole.")] = False,
) -> None:
    """Restore to a new state folder, and to REFEREE_DATABASE_URL if that is set."""
    if bool(file) == from_mailbox:
        raise typer.BadParameter("name a backup file or give --from-mailbox, but not both")
    if partial and file:
        raise typer.BadParameter("--partial goes only with --from-mailbox")
    if file:
        _restore_file(file, state)
    else:
        _restore_from_mailbox(state, partial)


def _restore_from_mailbox(state: Path, partial: bool) -> None:
    import asyncio
    import os

    from referee.daemon.backup.recovery_key import RecoveryKey
    from referee.daemon.backup.restore import from_mailbox

    typed = os.environ.get("REFEREE_RECOVERY_KEY") or typer.prompt("Recovery key (REFEREE_RECOVERY_KEY is not set)")
    with plain_failures():
        taken, exact = asyncio.run(from_mailbox(state, RecoveryKey.parse(typed), partial=partial))
    typer.echo(f"Restored the mailbox's copy of {taken:%Y-%m-%d %H:%M} UTC to {state}.")
    typer.echo(f"Next, run `referee serve --state {state}`.")
    if not exact:
        typer.echo("Play went on after that copy. `serve` will name those games, pause them and tell their players.")


def _restore_file(file: Path, state: Path) -> None:
    from referee.daemon.settings import Settings
    from referee.store import backup as backups

    with plain_failures():
        url = Settings.load(state).database_url
        taken = backups.restore(file, state, url.get_secret_value())
        Settings.load(state, database_url=url).save(state)  # never the database that the backup came from
    typer.echo(
        f"Restored the backup of {taken:%Y-%m-%d %H:%M} UTC to {'that database' if url else 'SQLite'}. "
        f"Run `referee serve --state {state}` before you change anything. "
        "It first brings this up to date from the mailbox, "
        "and names and pauses any game that it cannot."
    )


def rotate_key(state: State = DEFAULT_STATE) -> None:
    """Encrypt all stored data under a new key, and drop the old one. Stop the referee first."""
    from referee.store.rotation import rotate

    with opened(state) as database:
        typer.echo(f"Values now under the new key: {rotate(database, state)}.")
        if database.shared:
            typer.echo("Copy keys.json to every other worker's state folder before starting it.")
