from contextlib import ExitStack, closing

import pytest

from tests.desk.post import Post, begin, play


@pytest.fixture
def new_post(tmp_path):
    with ExitStack() as stack:
        yield lambda name="state", **house: stack.enter_context(closing(Post(tmp_path / name, **house)))


@pytest.fixture
def post(new_post):
    return new_post()


@pytest.fixture
def alice(post):
    return post.player("alice")


@pytest.fixture
def bob(post):
    return post.player("bob")


@pytest.fixture
def game(alice, bob):
    """The player to move in the first turn, and the other."""
    begin(alice, bob)
    first = play(alice, bob, until_turn=1)
    return first, bob if first is alice else alice
