import os
from contextlib import closing, contextmanager

import pytest

from referee.daemon import fetcher
from referee.daemon.serve import running
from referee.daemon.settings import Settings
from referee.mail.local_server.server import ADDRESS, local_server
from referee.store.database import Database
from tests.daemon.processes import referee  # noqa: F401
from tests.daemon.tiny import Player, TinyDesk, in_background
from tests.servers import mail_server, postgres  # noqa: F401


class Site:
    """A state folder and a mail server that outlives the daemon, as a provider's does."""

    def __init__(self, state, server, monkeypatch):
        self.state, self.server, self.monkeypatch = state, server, monkeypatch
        self.login, self.smtp = ADDRESS, server.smtp()
        self.desk = TinyDesk()
        Database.open(state, create=True).close()
        monkeypatch.setattr(Settings, "accounts", lambda _: (server.imap(self.login), self.smtp))
        self.set(address=ADDRESS, host_address="host@local.test", send_limit="none")

    def set(self, **settings):
        for name, value in settings.items():
            self.monkeypatch.setenv(f"REFEREE_{name.upper()}", str(value))

    def player(self, name, writes_to=ADDRESS):
        return Player(f"{name}@local.test", self.server.smtp_port, self.server.imap_port, writes_to)

    def serving(self):
        return in_background(running(self.state, make_desk=lambda *_: self.desk))

    @contextmanager
    def tx(self):
        with closing(Database.open(self.state)) as database, database.transaction() as tx:
            yield tx


@pytest.fixture(autouse=True)
def quick_rounds(monkeypatch):
    monkeypatch.setattr(fetcher, "ROUND", 0.2)
    for name in [name for name in os.environ if name.startswith("REFEREE_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def site(tmp_path, monkeypatch):
    with in_background(local_server()) as server:
        yield Site(tmp_path / "state", server, monkeypatch)
