"""Windows, as far as Linux can act it; commands run as root; and PostgreSQL's keepalives."""

import os
import re
import subprocess
import sys
from contextlib import closing

import pytest
from sqlalchemy import text
from typer.testing import CliRunner

from referee.cli import app
from referee.store.database import Database
from tests.servers import ROOT, free_ports

LIKE_WINDOWS = """
import asyncio, os, signal, subprocess, sys
for name in ("fcntl", "grp", "pwd", "resource", "syslog", "termios"):
    sys.modules[name] = None
for name in ("O_DIRECTORY", "chown", "fchown", "fwalk", "geteuid"):
    delattr(os, name)
del asyncio.SelectorEventLoop.add_signal_handler
real_open = os.open
def open_no_folder(path, *more, **named):
    if os.path.isdir(path):
        raise PermissionError(13, "Permission denied", path)
    return real_open(path, *more, **named)
os.open = open_no_folder
from referee.cli import app
from referee.daemon import serve
work = serve._work
async def work_then_interrupt(*parts):
    signal.raise_signal(signal.SIGINT)
    await work(*parts)
for words in sys.argv[1:]:
    serve._work = work_then_interrupt if words.startswith("serve") else work
    assert not app(words.split(), standalone_mode=False), words
"""


def mailbox():
    server = f"ref@a.test:secret@127.0.0.1:{free_ports()}"
    given = {"ADDRESS": "ref@a.test", "IMAP_URL": f"imaps://{server}", "SMTP_URL": f"smtps://{server}"}
    return {f"REFEREE_{name}": value for name, value in given.items()}


@pytest.mark.slow
@pytest.mark.parametrize("last", ["--help", pytest.param("demo", marks=pytest.mark.rotated(quarter=2))])
def test_the_commands_need_nothing_that_windows_lacks(tmp_path, last):
    commands = ["init", "rotate-key", "backup b.zip", "restore b.zip --state new", "queue --state new"]
    commands += ["serve --local --smtp-port 0 --imap-port 0 --state local", last]
    done = subprocess.run(
        [sys.executable, "-c", LIKE_WINDOWS, *commands],
        env=os.environ | mailbox(),
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    assert "To send: 0" in done.stdout and "Stopped." in done.stderr


@pytest.mark.skipif(not ROOT, reason="only root can give a file away")
def test_what_root_writes_belongs_to_the_owner_of_the_state_folder(tmp_path):
    def run(*words):
        return CliRunner().invoke(app, [*words, "--state", str(tmp_path)], env=mailbox())

    (tmp_path / "notes").touch(0o600)
    os.chown(tmp_path, 4321, 4321)
    assert [run("init").exit_code, run("rotate-key").exit_code] == [0, 0]
    assert [path.name for path in tmp_path.iterdir() if path.stat().st_uid != 4321] == ["notes"]
    assert re.findall(r"(\S+) belongs to root", run("doctor").output) == [str(tmp_path / "notes")]


@pytest.mark.slow
def test_postgresql_gives_up_on_a_silent_worker_within_a_minute(tmp_path, postgres):
    with closing(Database.open(tmp_path, postgres.new_database(), create=True)) as database:
        for _ in range(2):  # the second time after a rollback
            with database.reading() as session:
                idle, interval, count = (
                    int(session.scalar(text(f"SHOW tcp_keepalives_{name}"))) for name in ("idle", "interval", "count")
                )
            assert 0 < idle + interval * count <= 60
