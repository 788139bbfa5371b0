"""A record is gzipped lines of JSON: a heading, then rows (see `store/journal/rows.py`)."""

import gzip
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from io import BytesIO
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

from sqlalchemy import MetaData, inspect

from referee.daemon.backup.files import StateFiles
from referee.store import key_values, schema
from referee.store.database import Database, connect
from referee.store.files import StoreError
from referee.store.journal import changes, rows, triggers
from referee.store.journal.changes import CopyPosition
from referee.store.keys import RootKeys
from referee.stored import StoredModel, key, opening

_GZIP = 31  # zlib's name for that format


class RecordHeading(StoredModel):
    revision: Annotated[str, key("revision")]  # of the database
    taken: Annotated[datetime, key("taken")]
    files: Annotated[StateFiles | None, key("files")] = None  # in a snapshot, and when any has changed


def pack(heading: RecordHeading, lines: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(level=1, wbits=_GZIP)
    for line in chain([heading.model_dump_json().encode()], lines):
        yield packer.compress(line + b"\n")
    yield packer.flush()


def _lines(record: bytes) -> Iterator[bytes]:
    with gzip.GzipFile(fileobj=BytesIO(record)) as file:
        yield from file


@dataclass(frozen=True)
class SavedState:
    """The records of a chain, newest first."""

    records: Sequence[bytes]

    def _headings(self) -> Iterator[RecordHeading]:
        for record in self.records:
            with opening("The mailbox's copy"):
                heading = RecordHeading.model_validate_json(next(_lines(record)))
            yield heading

    @property
    def newest(self) -> RecordHeading:
        return next(self._headings())

    @property
    def files(self) -> StateFiles:
        return next(heading.files for heading in self._headings() if heading.files)

    def fill(self, state: Path, url: str, keys: RootKeys, position: CopyPosition, *, replace: bool = False) -> None:
        """Make the database hold this state, in one transaction. Unless `replace`, it must be empty."""
        newest = self.newest
        schema.check_known(newest.revision)
        with closing(Database(connect(state, url, migrating=True), keys)) as database, database.transaction() as tx:
            connection = tx.session.connection()
            if replace:
                old = MetaData()
                old.reflect(connection)
                old.drop_all(connection)
            elif inspect(connection).get_table_names():
                raise StoreError("The database already has tables. Restore to an empty one.")
            schema.upgrade(connection, newest.revision)
            rows.fill(connection, keys, (line for record in self.records for line in islice(_lines(record), 1, None)))
            schema.upgrade(connection)
            triggers.install(connection)
            key_values.put(tx.session, key_values.RING_KEY, str(keys.current))
            key_values.put(tx.session, key_values.RESTORED, newest.taken)
            changes.move_to(tx.session, position)
