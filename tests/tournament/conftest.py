from contextlib import ExitStack, closing

import pytest

from tests.servers import postgres  # noqa: F401
from tests.tournament.cup import Cup


@pytest.fixture
def new_cup(tmp_path):
    with ExitStack() as stack:
        yield lambda name="state", **config: stack.enter_context(closing(Cup(tmp_path / name, **config)))


@pytest.fixture
def cup(new_cup):
    return new_cup()
