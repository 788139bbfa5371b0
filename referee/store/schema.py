"""Bringing a database up to this release's tables, and writing the migrations that do so.

    python -m referee.store.schema "Add the ladder"    writes the next migration from the models
    python -m referee.store.schema --again             writes the newest one again, until it is released

Alembic is imported only when there is work for it: it would slow every start.
"""

import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, create_engine, inspect, text

from referee.store.files import StoreError

if TYPE_CHECKING:
    from alembic.config import Config

MIGRATIONS = Path(__file__).parent / "migrations"
RELEASED = "0003"  # the latest revision that hosts have


def _scripts() -> list[Path]:
    return sorted((MIGRATIONS / "versions").glob("[0-9][0-9][0-9][0-9]_*.py"))


def revisions() -> list[str]:
    return [script.name[:4] for script in _scripts()]


def revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.scalar(text("SELECT version_num FROM alembic_version"))  # type: ignore[no-any-return]


def _config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def check_known(wanted: str) -> None:
    """Refuse a revision that this release has no migration for."""
    known = revisions()
    if wanted in known:
        return
    if wanted.isdecimal() and int(wanted) > int(known[-1]):
        why = f"from a newer release; this one reads up to {known[-1]}. Upgrade Referee."
    elif wanted.isdecimal():
        why = (
            f"from before the first release; this one reads {known[0]} and later. "
            "Release 0.1.0 can bring it up to date: restore or open it once with that."
        )
    else:
        why = "which no release of Referee wrote. Check that REFEREE_DATABASE_URL or the file is the referee's own."
    raise StoreError(f"This data is in format {wanted}, {why} Nothing was changed.")


def upgrade(connection: Connection, target: str | None = None) -> None:
    known, found = revisions(), revision(connection)
    for wanted in filter(None, (found, target)):
        check_known(wanted)
    if found != (target or known[-1]):
        from alembic import command

        command.upgrade(_config(connection), target or "head")


def _write_migration(message: str) -> None:
    from alembic import command

    if message == "--again":
        newest = _scripts()[-1]
        if newest.name.startswith(RELEASED):
            sys.exit(f"Revision {RELEASED} has been released. Write a new one instead.")
        message = newest.stem[5:].replace("_", " ").capitalize()
        newest.unlink()
    with create_engine("sqlite://").begin() as connection:
        upgrade(connection)
        number = f"{int(revisions()[-1]) + 1:04}"
        command.revision(_config(connection), message, autogenerate=True, rev_id=number)
    script = _scripts()[-1]
    script.write_text("".join(line for line in script.read_text().splitlines(True) if "# ###" not in line))
    subprocess.run([sys.executable, "-m", "ruff", "format", script], check=True)


if __name__ == "__main__":
    _write_migration(sys.argv[1])
