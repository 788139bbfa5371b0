"""A desk that only counts, and a player who has only smtplib and imaplib.

Run as a module, this is `referee` with that desk.
"""

import asyncio
import email
import email.policy
import imaplib
import os
import re
import smtplib
import ssl
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from email.message import EmailMessage
from email.utils import make_msgid
from functools import partial

from referee.cli import app
from referee.daemon import serve
from referee.mail.compose import compose
from referee.mail.message import OutgoingMail
from referee.store import key_values
from referee.store.database import LOBBY

MARK = "mark-7f3a"
CARD = "Fire 6 (#73)"


class TinyDesk:
    """Answers a lane's nth mail with the subject `n: <its first line>`. A subject `[g1]` names the lane."""

    def __init__(self, state=None, settings=None, keys=None):
        self.address = settings.address if settings else "referee@local.test"
        self.events = []
        self.lanes_due = []
        self.broken = True

    def lane(self, letter):
        found = re.search(r"\[(\w+)\]", letter.subject)
        return found[1] if found else LOBBY

    def has_token(self, letter):
        return MARK in letter.subject

    def handle(self, tx, letter, raw, arrived):
        if letter.automatic:
            return
        line = letter.fault or next(iter(letter.lines), "")
        count = int(key_values.get(tx.session, f"count {tx.lane}") or 0) + 1
        key_values.put(tx.session, f"count {tx.lane}", str(count))
        to = line.removeprefix("tell ") if line.startswith("tell ") else letter.sender
        message_id = f"<{tx.keys.derive('id', letter.fingerprint).hex()[:16]}@referee.test>"
        draft = OutgoingMail(to, f"{count}: {line}", CARD, message_id, headers={"X-Referee-Status": "info"})
        raw = compose(draft, self.address, "Referee", arrived)
        tx.queue(to, raw, tag=f"{tx.lane} {count}", low=line == "solo")
        if line == "boom" and self.broken:
            raise ValueError(CARD)
        if line == "die":
            os._exit(9)

    def sent(self, tx, tag, when):
        self.events.append(("sent", tx.lane, tag))

    def delayed(self, tx, lane, recipient, when, left):
        return ""

    def undeliverable(self, tx, tag, recipient, when):
        self.events.append(("undeliverable", tag, recipient))

    def due(self, session, now):
        lanes, self.lanes_due = self.lanes_due, []
        return lanes

    def tick(self, tx, lane, now):
        if lane == "boom":
            raise ValueError(CARD)
        self.events.append(("tick", lane))

    def mail_lost(self, tx, since, now, letters, suspects):
        self.events.append(("mail lost", [letter.lines[0] for letter in letters], suspects))
        return [], []

    def figures(self, session):
        return {"games in play": 3}


def mail(sender, to, text, subject="hello"):
    message = EmailMessage(email.policy.SMTP)
    message["From"], message["To"], message["Subject"] = sender, to, subject
    message["Message-ID"] = make_msgid(domain="player.test")
    message.set_content(text)
    return message


class Player:
    def __init__(self, address, smtp_port, imap_port, referee="referee@local.test", ca=None):
        self.address, self.referee = address, referee
        self.smtp_port, self.imap_port = smtp_port, imap_port
        self.tls = ssl.create_default_context(cafile=ca) if ca else None

    def post(self, *messages):
        with smtplib.SMTP("127.0.0.1", self.smtp_port, "player.test", timeout=20) as smtp:
            for message in messages:
                smtp.send_message(message)

    def send(self, text, subject="hello", to=None):
        message = mail(self.address, to or self.referee, text, subject)
        self.post(message)
        return message

    @contextmanager
    def imap(self):
        connect = partial(imaplib.IMAP4_SSL, ssl_context=self.tls) if self.tls else imaplib.IMAP4
        with connect("127.0.0.1", self.imap_port, timeout=20) as imap:
            imap.login(self.address, "secret")
            yield imap

    def put(self, folder, message, when=None):
        with self.imap() as imap:
            imap.create(folder)
            assert imap.append(folder, None, when, message.as_bytes())[0] == "OK"

    def fetch(self, folder="INBOX", parts="(BODY.PEEK[])"):
        with self.imap() as imap:
            status, (count,) = imap.select(folder, readonly=True)
            return imap.fetch("1:*", parts)[1] if status == "OK" and int(count) else []

    def mails(self, folder="INBOX"):
        found = [part[1] for part in self.fetch(folder) if isinstance(part, tuple)]
        return [email.message_from_bytes(raw, policy=email.policy.default) for raw in found]

    def subjects(self, folder="INBOX"):
        return [str(message["Subject"]) for message in self.mails(folder)]

    def expect(self, count, folder="INBOX"):
        """The folder's subjects, once it has that many."""
        until(lambda: len(self.subjects(folder)) >= count)
        return self.subjects(folder)


def until(condition, patience=60):
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)


@contextmanager
def in_background(context):
    """Enter an async context on a loop in another thread, so that a test can stay synchronous."""
    entered = Future()

    async def main():
        stop = asyncio.Event()
        async with context as value:
            entered.set_result((value, partial(asyncio.get_running_loop().call_soon_threadsafe, stop.set)))
            await stop.wait()

    with ThreadPoolExecutor(1) as pool:
        finished = pool.submit(asyncio.run, main())
        finished.add_done_callback(lambda f: entered.done() or entered.set_exception(f.exception()))
        value, stop = entered.result()
        try:
            yield value
        finally:
            stop()
            finished.result()


if __name__ == "__main__":
    serve.serve = partial(serve.serve, make_desk=TinyDesk)
    app()
