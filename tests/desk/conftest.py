import sqlite3
from contextlib import ExitStack, closing

import pytest

from referee.store.database import SQLITE_FILE
from tests.desk.post import Post, begin, mover, play


@pytest.fixture
def new_post(tmp_path):
    with ExitStack() as stack:
        yield lambda name="state", **config: stack.enter_context(closing(Post(tmp_path / name, **config)))


@pytest.fixture
def post(new_post):
    return new_post()


@pytest.fixture
def alice(post):
    return post.player("alice")


@pytest.fixture
def bob(post):
    return post.player("bob")


class Snapshot:
    """A post's database and mail, to be put into another post that has the same desk."""

    def __init__(self, post):
        self.now, self.received = post.now, list(post.received)
        self.boxes = {address: list(box) for address, box in post.boxes.items()}
        self.database = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(post.state / SQLITE_FILE)) as file:
            file.backup(self.database)

    def put_into(self, post):
        post.now, post.received = self.now, list(self.received)
        post.boxes.update({address: list(box) for address, box in self.boxes.items()})
        with closing(sqlite3.connect(post.state / SQLITE_FILE)) as file:
            self.database.backup(file)


_OPENINGS = {}  # the desk is deterministic, so the same desk and players always give the same game


@pytest.fixture
def game(post, alice, bob):
    """The player to move in the first turn, and the other."""
    key, untouched = (post.desk, alice.address, bob.address), not post.received
    if untouched and key in _OPENINGS:
        _OPENINGS[key].put_into(post)
    else:
        begin(alice, bob)
        play(alice, bob, until_turn=1)
        if untouched:
            _OPENINGS[key] = Snapshot(post)
    first = mover(alice, bob)
    return first, bob if first is alice else alice
