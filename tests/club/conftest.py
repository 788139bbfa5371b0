from contextlib import ExitStack, closing

import pytest

from tests.club.clubhouse import Club


@pytest.fixture
def new_club(tmp_path):
    with ExitStack() as stack:
        yield lambda name="state", **config: stack.enter_context(closing(Club(tmp_path / name, **config)))


@pytest.fixture
def club(new_club):
    return new_club()


@pytest.fixture
def players(club):
    return club.seed()
