"""The names in the database and in a backup are the release's, and a backup with other names is refused."""

import inspect
import json
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from referee.store import backup, schema, table_list
from referee.store.database import SQLITE_FILE, Database, connect
from referee.store.files import StoreError
from referee.store.keys import KEY_FILE
from tests.release.kept import FOLDER


def definitions(database):
    found = database.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite%'")
    return sorted(" ".join(sql.split()) for (sql,) in found)


@pytest.fixture
def released():
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((FOLDER / "schema.sql").read_text())
        yield database


def test_the_first_migration_makes_the_releases_tables(released, tmp_path):
    engine = connect(tmp_path, None, migrating=True)
    with engine.begin() as connection:
        schema.upgrade(connection, "0003")
    engine.dispose()
    with closing(sqlite3.connect(tmp_path / SQLITE_FILE)) as made:
        assert definitions(made) == definitions(released)


def test_each_table_is_listed_and_names_itself():
    assert sorted(model.__tablename__ for model in table_list.MODELS) == sorted(table_list.METADATA.tables)
    assert [model for model in table_list.MODELS if "__tablename__ =" not in inspect.getsource(model)] == []


def members(file):
    with ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def names(file):
    """Each member's name, and the keys of the JSON objects in it."""
    found = set()
    for name, content in members(file).items():
        objects = content.splitlines() if name.endswith(".jsonl") else [content] * name.endswith(".json")
        found |= {name, *(f"{name}: {key}" for each in objects for key in json.loads(each))}
    return found


def test_a_backup_has_the_names_of_the_releases(tmp_path):
    backup.restore(FOLDER / "backup.zip", tmp_path, None)
    with closing(Database.open(tmp_path)) as database:
        backup.back_up(database, tmp_path, (tmp_path / "scenarios").iterdir(), tmp_path / "again.zip")
    assert names(FOLDER / "backup.zip") <= names(tmp_path / "again.zip")


@pytest.mark.parametrize(
    ("name", "change", "said"),
    [
        ("manifest.json", {"format": 99}, "newer release"),
        ("manifest.json", {"revision": "9999"}, "format 9999, from a newer release"),
        ("manifest.json", {"revision": "0001"}, "before the first release"),
        ("manifest.json", {"revision": None}, "damaged"),
        ("manifest.json", {"colour": "red"}, "does not know: colour"),
        (KEY_FILE, {"format": 99}, "newer release"),
        (KEY_FILE, {"colour": "red"}, "does not know"),
        (KEY_FILE, None, "damaged"),
        ("tables/ladder.jsonl", {"colour": "red"}, "table ladder that this release does not know: colour"),
        ("tables/medal.jsonl", {"colour": "red"}, "does not know: tables/medal.jsonl"),
        ("tables/seat.jsonl", None, "lacks tables/seat.jsonl"),
    ],
)
def test_a_backup_that_this_release_cannot_restore_whole_is_refused(tmp_path, name, change, said):
    found = members(FOLDER / "backup.zip")
    before = json.loads(found.pop(name, "{}")) if change else found.pop(name)
    with ZipFile(tmp_path / "changed.zip", "w") as archive:
        for each, content in (found | ({name: json.dumps(before | change)} if change else {})).items():
            archive.writestr(each, content)
    with pytest.raises(StoreError, match=said):
        backup.restore(tmp_path / "changed.zip", tmp_path / "state", None)
    backup.restore(FOLDER / "backup.zip", tmp_path / "state", None)  # the refusal left nothing in its way
