"""Bringing a database up to this release's tables, and writing the migrations that do so.

    python -m referee.store.schema "Add the ladder"    writes the next migration from the models
    python -m referee.store.schema --again             writes the newest one again, until it is released

Alembic is imported only when there is work for it: it would slow every start.
"""

import importlib
import pkgutil
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, MetaData, create_engine, inspect, text
from sqlmodel import SQLModel

from referee.store.files import StoreError

if TYPE_CHECKING:
    from alembic.config import Config

MIGRATIONS = Path(__file__).parent / "migrations"


def metadata() -> MetaData:
    """Every table that any module of the store defines."""
    for module in pkgutil.iter_modules([str(MIGRATIONS.parent)]):
        importlib.import_module(f"referee.store.{module.name}")
    return SQLModel.metadata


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


def upgrade(connection: Connection, target: str | None = None) -> None:
    known, found = revisions(), revision(connection)
    for wanted in (found, target):
        if wanted and wanted not in known:
            raise StoreError(
                f"This data is in format {wanted}, from a newer release; this one reads up to {known[-1]}. "
                "Upgrade Referee. Nothing was changed."
            )
    if known and found != (target or known[-1]):
        from alembic import command

        command.upgrade(_config(connection), target or "head")


def _write_migration(message: str) -> None:
    from alembic import command

    if message == "--again":
        newest = _scripts()[-1]
        message = newest.stem[5:].replace("_", " ").capitalize()
        newest.unlink()
    with create_engine("sqlite://").begin() as connection:
        upgrade(connection)
        number = f"{len(revisions()) + 1:04}"
        command.revision(_config(connection), message, autogenerate=True, rev_id=number)
    script = _scripts()[-1]
    script.write_text("".join(line for line in script.read_text().splitlines(True) if "# ###" not in line))
    subprocess.run([sys.executable, "-m", "ruff", "format", script], check=True)


if __name__ == "__main__":
    _write_migration(sys.argv[1])
