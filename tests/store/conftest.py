from contextlib import closing

import pytest

from referee.store.database import Database
from tests.servers import postgres  # noqa: F401


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def new_url(request):
    """Makes the URL of an empty database; None is SQLite in the state folder."""
    return request.getfixturevalue("postgres").new_database if request.param == "postgres" else lambda: None


@pytest.fixture
def url(new_url):
    return new_url()


@pytest.fixture
def database(tmp_path, url):
    with closing(Database.open(tmp_path, url, create=True)) as database:
        yield database
