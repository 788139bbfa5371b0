"""The referee as outsiders know it: the installed command, and mail by smtplib and imaplib."""

import email
import email.policy
import imaplib
import os
import re
import smtplib
import subprocess
import sys
import time
from contextlib import contextmanager
from email.message import EmailMessage
from email.utils import make_msgid
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMAND = Path(sys.executable).with_name("referee")
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(("REFEREE_", "PYTHONPATH"))}
HOST, REFEREE = "127.0.0.1", "referee@local.test"
PATIENCE = 90


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True, check=False)


def until(look):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


class Server:
    def __init__(self, folder):
        self.state, self.log = folder / "state", folder / "log"
        self.smtp_port = self.imap_port = 0

    @contextmanager
    def running(self):
        command = [COMMAND, "serve", "--local", "--state", self.state, "--smtp-port", "0", "--imap-port", "0"]
        with self.log.open("a") as log:
            start = log.tell()
            daemon = subprocess.Popen(command, stdout=log, stderr=log, env=ENVIRONMENT)

        def listening():
            assert daemon.poll() is None, self.log.read_text()
            return re.search(r"IMAP at \S+:(\d+) and SMTP at \S+:(\d+)\.", self.log.read_text()[start:])

        try:
            self.imap_port, self.smtp_port = map(int, until(listening).groups())
            yield self
        finally:
            daemon.terminate()
            try:
                daemon.wait(PATIENCE)
            finally:
                daemon.kill()
        assert daemon.returncode == 0, self.log.read_text()

    def post(self, message):
        with smtplib.SMTP(HOST, self.smtp_port, "local.test", PATIENCE) as smtp:
            smtp.send_message(message)


class Mail:
    def __init__(self, raw):
        self.message = email.message_from_bytes(raw, policy=email.policy.default)
        self.status, self.turn = self.message["X-Referee-Status"], int(self.message.get("X-Referee-Turn", 0))
        self.text = self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")

    def __repr__(self):
        return f"<{self.status}: {self.text[:600]}>"

    def section(self, title):
        return self.text.partition(f"== {title}")[2].partition("\n==")[0]

    @property
    def hand(self):
        return re.findall(r"(?m)^- (.*? #\d+)", self.section("YOUR HAND"))

    @property
    def file(self):
        (attachment,) = (each for each in self.message.iter_attachments() if each.get_filename().endswith(".json"))
        return attachment.get_filename(), attachment.get_content()


class Player:
    def __init__(self, server, name):
        self.server, self.name, self.address = server, name.title(), f"{name}@local.test"
        self.box = []

    @property
    def last(self):
        return self.box[-1]

    def receive(self):
        """His next mail, once it has come."""
        with imaplib.IMAP4(HOST, self.server.imap_port, PATIENCE) as imap:
            imap.login(self.address, "any")
            until(lambda: int(imap.select(readonly=True)[1][0]) > len(self.box))
            self.box.append(Mail(imap.fetch(str(len(self.box) + 1), "(BODY.PEEK[])")[1][0][1]))
        return self.last

    def draft(self, text, answering=None):
        message = EmailMessage()
        message["From"], message["Message-ID"] = f"{self.name} <{self.address}>", make_msgid(domain="local.test")
        message["To"] = answering.message["Reply-To"] if answering else REFEREE
        message["Subject"] = f"Re: {answering.message['Subject']}" if answering else "Hello"
        if answering:
            message["In-Reply-To"] = answering.message["Message-ID"]
            text += "\n\nOn Monday, the referee wrote:\n" + "".join(
                f"> {line}\n" for line in answering.text.split("\n")
            )
        message.set_content(text)
        return message

    def send(self, message):
        self.server.post(message)
        return self.receive()

    def reply(self, text):
        return self.send(self.draft(text, self.last))


def begin(server, one, other):
    """Two players, the one to move first, who have agreed on a game."""
    one, other = Player(server, one), Player(server, other)
    assert one.send(one.draft(f"challenge {other.address} scenario A german vs american")).status == "confirm"
    one.reply("yes")
    assert other.receive().status == "invited"
    other.reply("accept")
    assert one.receive().status == "your-move"
    return one, other


def play(mover, other, until_turn=10_000, orders=lambda report: "auto"):
    """Returns the two players, the one to move first."""
    while mover.last.status != "finished" and mover.last.turn < until_turn:
        answer = mover.reply(orders(mover.last))
        assert answer.status in ("your-move", "waiting", "finished"), answer
        if answer.status != "your-move":
            other.receive()
            mover, other = other, mover
    return mover, other
