"""Which mail a second worker may take while the first holds a lane."""

from contextlib import closing

import pytest

from referee.daemon.runtime import now
from referee.daemon.worker import _next
from referee.store import inbox
from referee.store.database import Database

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("line", "taken"), [("g1 g1 g2", "g2"), ("g1 g1", None), ("g1 lobby g2", None), ("lobby g1", None)]
)
def test_a_busy_lane_is_passed_but_lobby_mail_keeps_its_place(tmp_path, postgres, line, taken):
    with closing(Database.open(tmp_path, postgres.new_database(), create=True)) as database:
        with database.transaction() as tx:
            for lane in line.split():
                inbox.add(tx, b"mail", lane=lane, sender="a", arrived=now(), size=4)
        with database.transaction(lock=False) as first, database.transaction(lock=False) as second:
            assert _next(first).id == 1
            mail = _next(second)
            assert (mail and mail.lane) == taken
