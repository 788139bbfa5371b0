"""Real servers for the slow tests. Import the fixtures `mail_server` and `postgres` where they are needed."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
import pytest

ROOT = os.geteuid() == 0


def free_ports(count=1):
    """The first of `count` free ports in a row, below those that the kernel gives to clients."""
    while True:
        first = 20000 + secrets.randbelow(10000)
        try:
            with ExitStack() as stack:
                for port in range(first, first + count):
                    stack.enter_context(socket.create_server(("127.0.0.1", port)))
        except OSError:
            continue
        return first


class MailServer:
    """Dovecot and Postfix. Any name@game.test exists, with the password `secret`."""

    def __init__(self, folder):
        self.folder, self.ca = folder, folder / "ca.pem"
        self.imap_starttls = free_ports(6)
        self.imaps, _, self.smtp, self.smtp_starttls, self.smtps = range(self.imap_starttls + 1, self.imap_starttls + 6)

    def _script(self, action):
        environment = {**os.environ, "BASE": str(self.imap_starttls - 1)}
        script = Path(__file__).with_suffix(".sh")
        subprocess.run(["bash", script, action, self.folder], env=environment, check=True, timeout=90)

    def start(self):
        self._script("start")

    def stop(self):
        self._script("stop")

    def restart(self, **files):
        """With new contents for `tokens` or `refused`; see servers.sh."""
        self.stop()
        for name, text in files.items():
            (self.folder / name).write_text(f"{text}\n")
        self.start()

    def doveadm(self, *words):
        subprocess.run(["doveadm", "-c", self.folder / "dovecot.conf", *words], check=True, timeout=90)

    def settings(self, address, starttls=False):
        """The environment for a referee at this address."""
        s, imap, smtp = ("", self.imap_starttls, self.smtp_starttls) if starttls else ("s", self.imaps, self.smtps)
        return {
            "REFEREE_ADDRESS": address,
            "REFEREE_IMAP_URL": f"imap{s}://{address}:secret@127.0.0.1:{imap}",
            "REFEREE_SMTP_URL": f"smtp{s}://{address}:secret@127.0.0.1:{smtp}",
            "REFEREE_SEND_LIMIT": "none",
            "SSL_CERT_FILE": str(self.ca),
        }


class Postgres:
    def __init__(self, folder):
        self.folder, self.port = folder, free_ports()
        if ROOT:
            shutil.chown(folder, "postgres")
        self._tool("initdb", "--no-sync", "--auth=trust", "--username=referee", "--encoding=UTF8")

    def _tool(self, name, *words):
        program = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
        command = [program, "-D", self.folder / "data", *words]
        subprocess.run(command, user="postgres" if ROOT else None, cwd=self.folder, check=True, timeout=90)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self._tool("pg_ctl", "--wait", "--log", self.folder / "log", "-o", options, "start")

    def stop(self, mode="fast"):
        if (self.folder / "data/postmaster.pid").exists():
            self._tool("pg_ctl", "--wait", f"--mode={mode}", "stop")

    def new_database(self):
        """The URL of an empty database."""
        server, name = f"postgresql://referee@127.0.0.1:{self.port}", f"test_{secrets.token_hex(4)}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"


@contextmanager
def started(kind):
    """pytest's own folders are closed to the servers' users."""
    with tempfile.TemporaryDirectory(prefix="referee-") as folder:
        server = kind(Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.stop()


@pytest.fixture(scope="module")
def mail_server():
    if not ROOT:
        pytest.skip("Postfix starts only as root")
    with started(MailServer) as server:
        yield server


@pytest.fixture(scope="module")
def postgres():
    with started(Postgres) as server:
        yield server
