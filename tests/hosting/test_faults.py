"""Twenty games go on through one fault after another, and are then checked as after the kills."""

import json
import re
import ssl
import subprocess
import threading
from contextlib import suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.daemon.tiny import until
from tests.desk.post import TERMS
from tests.hosting.club import Club

pytestmark = pytest.mark.slow
GAMES, MOVES, DISK = 20, 25, 32 << 20


@pytest.fixture
def tokens(site):
    """A token server over TLS. It hands out the last of this list, and says that it will last an hour."""
    tokens = ["first"]

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            answer = json.dumps({"access_token": tokens[-1], "expires_in": 3600}).encode()
            self.send_response(200)
            self.send_header("Content-Length", str(len(answer)))
            self.end_headers()
            self.wfile.write(answer)

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(site.server.folder / "cert.pem", site.server.folder / "key.pem")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        site.environment = {name: value.replace(":secret@", "@") for name, value in site.environment.items()} | {
            "REFEREE_OAUTH_TOKEN_URL": f"https://127.0.0.1:{server.server_port}/",
            "REFEREE_OAUTH_CLIENT_ID": "referee",
            "REFEREE_OAUTH_REFRESH_TOKEN": "granted",
        }
        yield tokens
        server.shutdown()


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={DISK}", "tmpfs", disk]).returncode:
        pytest.skip("this machine does not let a test mount a tmpfs")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def complaint(club, words):
    """Returns a wait, with play going on, for the log to say this anew."""
    before = club.site.log.count(words)
    return lambda: club.play(lambda: club.site.log.count(words) > before)


def restart_the_mail_server(club):
    before = club.site.log.count("fetcher will try again")
    club.site.server.stop()
    until(lambda: club.site.log.count("fetcher will try again") > before)
    club.site.server.start()


def cut_a_connection_in_idle(club):
    site, noticed = club.site, complaint(club, "fetcher will try again")
    idle = re.compile(rf"imap \[{site.address} \S+ IDLE")
    site.settle()
    until(lambda: idle.search(subprocess.check_output(["ps", "-ewwo", "args"], text=True)))
    site.server.doveadm("kick", site.address)
    noticed()


def change_uidvalidity(club):
    for validity, folder in enumerate(["Referee-handled", "INBOX"], 7):
        club.site.server.doveadm("mailbox", "update", "-u", club.site.address, "--uid-validity", str(validity), folder)


def expire_the_token(club, tokens):
    noticed = complaint(club, "refused the login")
    tokens.append("second")
    club.site.server.restart(tokens=f"{club.site.address}:{{PLAIN}}second")
    noticed()


def refuse_recipients(club):
    ann, ben, _ = club.members
    noticed = complaint(club, f"Mail to {ben.address} was not sent: SMTP 450")
    club.site.server.restart(refused=f"{ben.address} 450 4.2.2 Mailbox full\ngone@game.test 550 5.1.1 No such user")
    ann.send(f"challenge gone@game.test {TERMS}")
    noticed()
    club.play(lambda: any(letter.status == "info" and "not be delivered" in letter for letter in ann.box.values()))
    held = len(ben.box)
    club.play_on(MOVES)  # in the games of the other two
    assert len(ben.box) == held
    club.site.server.restart(refused="")


def crash_the_database(club, postgres):
    assert "Stop them all" in club.site.run("rotate-key", code=1)
    noticed = complaint(club, "worker will try again")
    club.play_on(1)
    postgres.stop("immediate")
    noticed()
    postgres.start()


def fill_the_disk(club):
    noticed, filler = complaint(club, "SQLITE_FULL"), club.site.state.parent / "filler"
    with suppress(OSError):
        filler.write_bytes(bytes(DISK))
    noticed()
    filler.unlink()


def play_through(site, workers, tokens, *faults):
    site.server.restart(tokens=f"{site.address}:{{PLAIN}}first")
    site.run("init")
    site.serve(workers)
    club = Club(site)
    club.challenge(GAMES)
    club.play(lambda: len(club.orders) == GAMES)
    assert site.log.count("now fetches") == (workers > 1)
    for fault in restart_the_mail_server, cut_a_connection_in_idle, change_uidvalidity, refuse_recipients, *faults:
        fault(club)
        club.play_on(MOVES)
    expire_the_token(club, tokens)
    club.play_on(MOVES)
    club.finish()
    site.stop()


@pytest.mark.rotated(quarter=1)
def test_faults_of_mail_and_a_full_disk(small_disk, site, tokens):
    site.state = small_disk / "state"
    play_through(site, 1, tokens, fill_the_disk)


@pytest.mark.rotated(quarter=0)
def test_faults_of_mail_and_a_database_outage(site, tokens, postgres):
    site.environment["REFEREE_DATABASE_URL"] = postgres.new_database()
    play_through(site, 3, tokens, partial(crash_the_database, postgres=postgres))
