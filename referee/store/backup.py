"""A backup is one zip file: a manifest, the state folder's own files, and each table as lines of JSON.

Tables are read from the database itself, not from the models, so a new one needs no code here, and a
backup restores under any later release and on either kind of database. Sealed values stay sealed, but
the keys are in the file too.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from sqlalchemy import (
    JSON,
    Column,
    Connection,
    Date,
    DateTime,
    LargeBinary,
    MetaData,
    Table,
    func,
    inspect,
    select,
)

from referee.store import key_values, schema
from referee.store.columns import in_utc
from referee.store.database import Database, connect
from referee.store.files import StoreError, private_file
from referee.store.keys import KEY_FILE, RootKeys
from referee.store.table_list import sealed_columns

FORMAT = 1
MANIFEST = "manifest.json"
BATCH_BYTES = 1_000_000


def stored_tables(connection: Connection) -> list[Table]:
    found = MetaData()
    found.reflect(connection)
    return [table for table in found.sorted_tables if table.name != "alembic_version"]


def _to_json(value: object) -> str:
    if isinstance(value, bytes):
        return b64encode(value).decode()
    if isinstance(value, date):
        return (in_utc(value) if isinstance(value, datetime) else value).isoformat()
    raise TypeError(type(value))


def _from_json(column: Column[Any], value: Any) -> Any:
    readers = ((LargeBinary, b64decode), (DateTime, datetime.fromisoformat), (Date, date.fromisoformat))
    for kind, read in readers:
        if value is not None and isinstance(column.type, kind):
            return read(value)
    return value


def back_up(database: Database, state: Path, files: Iterable[Path], target: Path) -> None:
    """Safe while the daemon runs. Every sealed value is opened on the way, to prove the keys."""
    sealed = {(column.table.name, column.name) for column in sealed_columns()}
    with (
        private_file(target) as file,
        ZipFile(file, "w", ZIP_DEFLATED) as archive,
        database.reading() as session,
    ):
        connection = session.connection()
        manifest = {"format": FORMAT, "revision": schema.revision(connection), "taken": datetime.now(UTC)}
        archive.writestr(MANIFEST, json.dumps(manifest, default=_to_json))
        archive.writestr(KEY_FILE, database.keys.dump())
        for path in files:
            archive.writestr(f"files/{path.relative_to(state).as_posix()}", path.read_bytes())
        for table in stored_tables(connection):
            with archive.open(f"tables/{table.name}.jsonl", "w", force_zip64=True) as lines:
                for row in connection.execute(select(table).execution_options(yield_per=20)).mappings():
                    for name, value in row.items():
                        if value is not None and (table.name, name) in sealed:
                            database.keys.reseal(value)
                    lines.write(json.dumps(dict(row), default=_to_json).encode() + b"\n")


def _unknown(what: str, names: Iterable[str]) -> StoreError:
    return StoreError(
        f"The backup has {what} that this release does not know: {', '.join(sorted(names))}. "
        "Restore it with the release that wrote it, or a later one. Nothing was changed."
    )


def _read_manifest(source: Path) -> dict[str, Any]:
    """Also checks that the file is whole, and that this release knows its format."""
    try:
        with ZipFile(source) as archive:
            if archive.testzip() or KEY_FILE not in archive.namelist():
                raise BadZipFile
            manifest: dict[str, Any] = json.loads(archive.read(MANIFEST))
        if manifest["format"] > FORMAT:
            raise StoreError(f"{source} was written by a newer release. Upgrade Referee. Nothing was changed.")
        if unknown := manifest.keys() - {"format", "revision", "taken"}:
            raise _unknown(f"keys in {MANIFEST}", unknown)
        schema.check_known(manifest["revision"])
        datetime.fromisoformat(manifest["taken"])
    except (BadZipFile, KeyError, ValueError, TypeError, AttributeError, EOFError, zlib.error):
        raise StoreError(f"{source} is damaged, or not a backup. Nothing was changed.") from None
    return manifest


def _check_members(archive: ZipFile, tables: Iterable[Table]) -> None:
    """A table that was left out of the restore would be lost without a word."""
    wanted = {f"tables/{table.name}.jsonl" for table in tables}
    found = {name for name in archive.namelist() if name.startswith("tables/") and name.endswith(".jsonl")}
    if found - wanted:
        raise _unknown("tables", found - wanted)
    if missing := wanted - found:
        raise StoreError(f"The backup is damaged: it lacks {', '.join(sorted(missing))}. Nothing was changed.")


def check_unused(state: Path) -> None:
    if (state / KEY_FILE).exists():
        raise StoreError(f"{state} is in use. Restore to a new folder with --state, or move this one away.")


def restore(source: Path, state: Path, url: str | None) -> datetime:
    """Fill a state folder without keys, and an empty database. Returns when the backup was taken."""
    check_unused(state)
    manifest = _read_manifest(source)
    with ZipFile(source) as archive:
        keys = RootKeys.parse(archive.read(KEY_FILE))
        state.mkdir(mode=0o700, parents=True, exist_ok=True)
        engine = connect(state, url, migrating=True)
        with closing(Database(engine, keys)) as database, database.transaction() as tx:
            connection = tx.session.connection()
            if inspect(connection).get_table_names():
                raise StoreError("The database already has tables. Restore to an empty one.")
            schema.upgrade(connection, manifest["revision"])
            tables = stored_tables(connection)
            _check_members(archive, tables)
            for table in tables:
                with archive.open(f"tables/{table.name}.jsonl") as lines:
                    _fill(connection, table, lines)
            schema.upgrade(connection)
            key_values.put(tx.session, key_values.RESTORED, manifest["taken"])
            _unpack(archive, state)
        keys.save(state)
    return datetime.fromisoformat(manifest["taken"])


def _unpack(archive: ZipFile, state: Path) -> None:
    for name in archive.namelist():
        path = state / name.removeprefix("files/")
        if name.startswith("files/") and path.resolve().is_relative_to(state.resolve()):
            path.parent.mkdir(parents=True, exist_ok=True)
            with private_file(path) as file:
                file.write(archive.read(name))


def _fill(connection: Connection, table: Table, lines: Iterable[bytes]) -> None:
    for column in table.columns:
        if isinstance(column.type, JSON):
            column.type.none_as_null = bool(column.nullable)
    rows, size = [], 0
    for line in lines:
        row = json.loads(line)
        if unknown := row.keys() - table.c.keys():
            raise _unknown(f"columns of the table {table.name}", unknown)
        rows.append({name: _from_json(table.c[name], value) for name, value in row.items()})
        size += len(line)
        if size > BATCH_BYTES:
            connection.execute(table.insert(), rows)
            rows, size = [], 0
    if rows:
        connection.execute(table.insert(), rows)
    continue_ids(connection, table)


def continue_ids(connection: Connection, table: Table) -> None:
    """Make the database count on from the highest id that was restored."""
    if connection.dialect.name == "postgresql" and (serial := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(f'"{table.name}"', serial.name)
        connection.execute(select(func.setval(sequence, func.max(serial))))
