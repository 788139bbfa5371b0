"""Replacing the key that encrypts stored data."""

from pathlib import Path

from sqlalchemy import Column, Connection, select, tuple_, update

from referee.store import key_values
from referee.store.database import Database
from referee.store.journal import changes
from referee.store.keys import RootKeys
from referee.store.locks import alone
from referee.store.table_list import sealed_columns

PAGE = 500


def rotate(database: Database, state: Path) -> int:
    """Counts the values sealed anew. The file holds both keys until all are, so a crash is safe."""
    with alone(database.engine):
        keys = database.keys.with_new_key()
        keys.save(state, replace=True)
        with database.transaction() as tx:
            connection = tx.session.connection()
            count = sum(_reseal(connection, column, keys) for column in sealed_columns())
            key_values.put(tx.session, key_values.RING_KEY, str(keys.current))
            changes.ask_for_snapshot(tx.session)
        database.keys = keys.without_old_keys()
        database.keys.save(state, replace=True)
    return count


def _reseal(connection: Connection, column: Column[bytes], keys: RootKeys) -> int:
    """Values are read one at a time, since one may be a 40 MB mail."""
    key, count = list(column.table.primary_key), 0
    page = first_page = select(*key).where(column.is_not(None)).order_by(*key).limit(PAGE)
    while rows := connection.execute(page).all():
        for row in rows:
            this = [part == value for part, value in zip(key, row, strict=True)]
            blob = connection.execute(select(column).where(*this)).scalar_one()
            connection.execute(update(column.table).where(*this).values({column: keys.reseal(blob)}))
        count += len(rows)
        page = first_page.where(tuple_(*key) > tuple(rows[-1]))
    return count
