import os

import pytest

from tests.hosting.site import Site
from tests.servers import mail_server, postgres  # noqa: F401


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch):
    for name in [name for name in os.environ if name.startswith("REFEREE_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def sites(tmp_path, mail_server):  # noqa: F811
    """Makes a site that is not yet set up."""
    made = []

    def make():
        made.append(Site(tmp_path / f"site{len(made)}", mail_server))
        return made[-1]

    yield make
    for site in made:
        for worker in site.workers:
            worker.kill()
            worker.join()
        print(site.log)


@pytest.fixture
def site(sites):
    return sites()


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def workers(request, site):
    """Gives the site each database in turn, with as many workers as it is to have."""
    if request.param == "SQLite":
        return 1
    site.environment["REFEREE_DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    return 3
