"""Write a state folder of today's format, with a game in progress: python -m tests.hosting.keep_format

Run it for each new migration. Once a format is released, its folder is never written again.
The keys are the tests' own, and guard nothing.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from referee.store import schema
from referee.store.database import SQLITE_FILE
from tests.desk.post import Post, begin, play

FORMATS = Path(__file__).parent / "formats"
NAMES = "alice", "bob"


def current():
    return FORMATS / str(int(schema.revisions()[-1]))


def keep(folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    with closing(Post(folder / "state")) as post:
        players = [post.player(name) for name in NAMES]
        begin(*players)
        assert play(*players, until_turn=6)
        for name, player in zip(NAMES, players, strict=True):
            (folder / f"{name}.eml").write_bytes(player.report.raw)
    with closing(sqlite3.connect(folder / "state" / SQLITE_FILE)) as database:
        database.executescript("PRAGMA journal_mode=DELETE; PRAGMA page_size=512; VACUUM")


if __name__ == "__main__":
    keep(current())
