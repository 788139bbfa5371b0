"""Rows as lines of JSON: `[table, key, row]`, with null for a row that is gone.

Sealed values are opened, so that they compress, and the record that holds the lines is encrypted as a whole. Such a
value is written as `[binding, content]`. Bytes are written as Latin-1, which compresses far better than base64.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import cache
from typing import Any

from sqlalchemy import Column, Connection, Date, DateTime, LargeBinary, Row, Select, Table, bindparam, select

from referee.store import backup
from referee.store.columns import Sealed, in_utc
from referee.store.journal.changes import ONLY_WHILE, UNTRACKED
from referee.store.keys import RootKeys, SealError
from referee.store.table_list import METADATA


def _write(column: Column[Any], value: object, keys: RootKeys) -> object:
    if isinstance(value, bytes):
        if isinstance(column.type, Sealed):
            with suppress(SealError):  # one damaged value is copied as it is, and must not stop the rest
                return [part.decode("latin-1") for part in keys.unseal(value)]
        return value.decode("latin-1")
    if isinstance(value, date):
        return (in_utc(value) if isinstance(value, datetime) else value).isoformat()
    return value


def _read(column: Column[Any], value: Any, keys: RootKeys) -> object:
    if value is None:
        return None
    if isinstance(column.type, LargeBinary):
        if isinstance(value, list):
            return keys.seal_bound(*(part.encode("latin-1") for part in value))
        return value.encode("latin-1")
    if isinstance(column.type, DateTime):
        return datetime.fromisoformat(value)
    return date.fromisoformat(value) if isinstance(column.type, Date) else value


def _line(table: Table, key: Sequence[object], row: Row[Any] | None, keys: RootKeys) -> bytes:
    written = [_write(column, part, keys) for column, part in zip(table.primary_key, key, strict=True)]
    values = row and {column.name: _write(column, value, keys) for column, value in zip(table.c, row, strict=True)}
    return json.dumps([table.name, written, values]).encode()


def _copied(table: Table) -> Select[Any]:
    column = ONLY_WHILE.get(table.name)
    return select(table).where(table.c[column].is_not(None)) if column else select(table)


def every_row(connection: Connection, keys: RootKeys) -> Iterator[bytes]:
    for table in METADATA.sorted_tables:
        if table.name not in UNTRACKED:
            for row in connection.execute(_copied(table).execution_options(yield_per=20)):
                yield _line(table, [row._mapping[column] for column in table.primary_key], row, keys)


def _noted(column: Column[Any], value: Any) -> object:
    """A part of a key, from the form in which a trigger writes it."""
    kind = getattr(column.type, "impl_instance", column.type)
    if isinstance(kind, LargeBinary):
        return bytes.fromhex(value)
    if isinstance(kind, DateTime):
        return in_utc(datetime.fromisoformat(value))
    return date.fromisoformat(value) if isinstance(kind, Date) else value


@cache
def _by_key(table: Table) -> Select[Any]:
    return _copied(table).where(*(column == bindparam(column.name) for column in table.primary_key))


def changed_rows(connection: Connection, keys: RootKeys, changed: Iterable[tuple[str, str]]) -> Iterator[bytes]:
    """The rows with these tables and keys, as they now are."""
    for name, noted in dict.fromkeys(changed):
        table = METADATA.tables[name]
        parts = zip(table.primary_key, json.loads(noted), strict=True)
        key = {column.name: _noted(column, part) for column, part in parts}
        yield _line(table, list(key.values()), connection.execute(_by_key(table), key).first(), keys)


def fill(connection: Connection, keys: RootKeys, newest_first: Iterable[bytes]) -> None:
    """Fill empty tables. Of the lines with one key, the first counts."""
    tables = {table.name: table for table in backup.stored_tables(connection)}
    done: set[tuple[object, ...]] = set()
    waiting: dict[str, list[dict[str, object]]] = defaultdict(list)
    size = 0

    def insert() -> None:
        for name, table in tables.items():
            if batch := waiting.pop(name, None):
                connection.execute(table.insert(), batch)

    for line in newest_first:
        name, key, row = json.loads(line)
        if row and (name, *key) not in done:
            waiting[name].append({each: _read(tables[name].c[each], value, keys) for each, value in row.items()})
            size += len(line)
        done.add((name, *key))
        if size > backup.BATCH_BYTES:
            insert()
            size = 0
    insert()
    for table in tables.values():
        backup.continue_ids(connection, table)
