"""Triggers that note each changed row in `row_change`.

They are made from the tables that the database has, so a new table needs no code here. Being in the database, they also
catch the host's commands and every PostgreSQL worker.
"""

from collections.abc import Iterator

from sqlalchemy import Connection, LargeBinary, MetaData, Table, inspect, text

from referee.store.journal.changes import ONLY_WHILE, UNTRACKED

_PREFIX = "track_"
_NOTE = "INSERT INTO row_change (table_name, row_key) SELECT '{table}', {key}"


def _key(table: Table, row: str, postgres: bool) -> str:
    as_hex, as_list = ("encode({}, 'hex')", "json_build_array({})::text") if postgres else ("hex({})", "json_array({})")
    parts = (
        (as_hex if isinstance(column.type, LargeBinary) else "{}").format(f'{row}."{column.name}"')
        for column in table.primary_key
    )
    return as_list.format(", ".join(parts))


def _statements(table: Table, postgres: bool) -> Iterator[str]:
    if not table.primary_key:
        raise ValueError(f"the table {table.name} needs a primary key")
    name, old_key, new_key = _PREFIX + table.name, _key(table, "OLD", postgres), _key(table, "NEW", postgres)
    old, new = (_NOTE.format(table=table.name, key=key) for key in (old_key, new_key))
    moved = f"{old} WHERE {old_key} <> {new_key}"
    if column := ONLY_WHILE.get(table.name):
        new, old = f'{new} WHERE NEW."{column}" IS NOT NULL', f'{old} WHERE OLD."{column}" IS NOT NULL'
        moved = old
    bodies = {"INSERT": f"{new};", "DELETE": f"{old};", "UPDATE": f"{new}; {moved};"}
    for event, body in bodies.items():
        trigger = f"{name}_{event.lower()}"
        start = f'CREATE TRIGGER {trigger} AFTER {event} ON "{table.name}" FOR EACH ROW'
        if postgres:
            function = f"RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {body} RETURN NULL; END $$"
            yield f"CREATE OR REPLACE FUNCTION {trigger}() {function}"
            yield f"{start} EXECUTE FUNCTION {trigger}()"
        else:
            yield f"{start} BEGIN {body} END"


def _existing(connection: Connection) -> list[str]:
    if connection.dialect.name == "postgresql":
        query = "SELECT tgname FROM pg_trigger WHERE pg_table_is_visible(tgrelid)"
    else:
        query = "SELECT name FROM sqlite_master WHERE type = 'trigger'"
    return [name for name in connection.scalars(text(query)) if name.startswith(_PREFIX)]


def install(connection: Connection) -> None:
    """Give each table its triggers, unless it has them."""
    existing = _existing(connection)
    for name in inspect(connection).get_table_names():
        if name not in (*UNTRACKED, "alembic_version") and f"{_PREFIX}{name}_insert" not in existing:
            table = Table(name, MetaData(), autoload_with=connection)
            for statement in _statements(table, connection.dialect.name == "postgresql"):
                connection.exec_driver_sql(statement)


def remove(connection: Connection) -> None:
    """Call it before a migration, which may change the keys that the triggers name."""
    drop = "DROP FUNCTION {}() CASCADE" if connection.dialect.name == "postgresql" else "DROP TRIGGER {}"
    for name in _existing(connection):
        connection.exec_driver_sql(drop.format(name))
