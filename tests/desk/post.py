"""A post office for tests: the real desk on a real database, whole mails, and players who reply to what they get."""

import email
import email.policy
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage
from email.utils import format_datetime
from functools import cache, cached_property, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.desk import Desk, HostConfig
from referee.mail.parse.read import read_envelope, read_letter
from referee.store import inbox, job_queue, outbox
from referee.store.database import SQLITE_FILE, Database
from referee.store.keys import RootKeys

REFEREE = "referee@club.test"
TERMS = "scenario A german vs american"
START = datetime(2026, 3, 2, 9, tzinfo=UTC)
REPORTS = ("invited", "your-move", "waiting", "finished")
# The parser reads a header anew each time that it looks at it, which is most of its work.
_READING = email.policy.default.clone(header_factory=lru_cache(maxsize=1024)(HeaderRegistry()))


class Mail:
    """One that the referee sent."""

    def __init__(self, raw, low):
        self.raw, self.low = raw, low
        self.message = email.message_from_bytes(raw, policy=_READING)
        self.status, self.game = self["X-Referee-Status"], self["X-Referee-Game"]

    def __getitem__(self, name):
        return str(self.message.get(name, "")).strip()

    def __contains__(self, words):
        return words in " ".join(self.text.split())

    def __repr__(self):
        return f"<{self.status}: {self.text[:700]}>"

    @cached_property
    def text(self):
        return self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")

    @property
    def html(self):
        part = self.message.get_body(("html",))
        return part.get_content() if part else ""

    @property
    def log(self):
        return self.files[f"{self.game}.audit.json"]

    @property
    def files(self):
        return {part.get_filename(): part.get_content() for part in self.message.iter_attachments()}


def _keys(root):
    return RootKeys(root.to_bytes(32), {1: bytes(range(32))})


@cache
def _desk(config, root):
    """A desk keeps nothing between calls, and compiling its templates is most of a short test's time."""
    return Desk(config, _keys(root))


@cache
def _empty_database(root):
    """Copying one is much quicker than migrating one."""
    with TemporaryDirectory() as folder:
        _keys(root).save(Path(folder))
        Database.open(Path(folder)).close()
        return (Path(folder) / SQLITE_FILE).read_bytes()


class Post:
    def __init__(self, state, url=None, root=1, **config):
        if not (state / "keys.json").exists():
            state.mkdir(exist_ok=True)
            _keys(root).save(state)
            if not url and not (state / SQLITE_FILE).exists():
                (state / SQLITE_FILE).write_bytes(_empty_database(root))
        self.state, self.database = state, Database.open(state, url)
        self.desk = _desk(HostConfig(REFEREE, **{"limited": False, **config}), root)
        self.now = START
        self.boxes = defaultdict(list)
        self.received = []  # each raw mail with its time of arrival
        self.sending = self.running_jobs = True

    def close(self):
        self.database.close()

    def player(self, name):
        return Player(self, name.title(), f"{name}@players.test")

    def deliver(self, raw, arrived=None):
        """As the daemon's worker does."""
        self.now = arrived or self.now + timedelta(seconds=10)
        self.received.append((raw, self.now))
        letter = read_letter(raw)
        with self.database.transaction(self.desk.lane(read_envelope(raw))) as tx:
            if inbox.first_sight(tx, letter.fingerprint):
                self.desk.handle(tx, letter, raw, self.now)
        self.send()

    def jobs(self):
        with self.database.reading() as session:
            return job_queue.waiting(session)

    def run_jobs(self):
        """As the daemon's job runner does."""
        while self.running_jobs and (queued := self.jobs()):
            with self.database.transaction(queued[0].game) as tx:
                think = self.desk.prepare_job(tx, self.now)
            result = think()
            with self.database.transaction(queued[0].game) as tx:
                self.desk.finish_job(tx, result, self.now)

    def send(self):
        self.run_jobs()
        with self.database.transaction() as tx:
            while self.sending and (mail := outbox.first(tx.session)):
                outbox.remove(tx.session, mail)
                self.boxes[mail.recipient].append(Mail(tx.keys.open(mail.raw, "outgoing", mail.recipient), mail.low))
                if mail.tag:
                    tx.lane = mail.lane
                    self.desk.sent(tx, mail.tag, self.now)

    def wait(self, **time):
        self.now += timedelta(**time)
        with self.database.reading() as session:
            lanes = self.desk.due(session, self.now)
        for lane in lanes:
            with self.database.transaction(lane) as tx:
                self.desk.tick(tx, lane, self.now)
        self.send()


class Player:
    def __init__(self, post, name, address):
        self.post, self.name, self.address = post, name, address

    @property
    def box(self):
        return self.post.boxes[self.address]

    @property
    def last(self):
        return self.box[-1]

    @property
    def report(self):
        return next(mail for mail in reversed(self.box) if mail.status in REPORTS)

    def draft(self, text, subject="hello", to=REFEREE, **headers):
        message = EmailMessage(email.policy.SMTP.clone(max_line_length=900))
        message["From"], message["To"], message["Subject"] = f"{self.name} <{self.address}>", to, subject
        message["Message-ID"] = f"<{len(self.post.received)}.{self.address}>"
        message["Date"] = format_datetime(self.post.now)
        for name, value in headers.items():
            message[name.replace("_", "-")] = value
        message.set_content(text)
        return message

    def write(self, text, subject="hello", to=REFEREE, **headers):
        """Returns the last mail that he got for it, if any."""
        before = len(self.box)
        self.post.deliver(self.draft(text, subject, to, **headers).as_bytes())
        return self.last if len(self.box) > before else None

    def reply(self, text, mail=None, keep=("address", "id", "subject"), quote=True, **headers):
        """To his latest report, or his latest mail if he has no report. `keep` names the marks that survive."""
        mail = mail or (self.report if any(each.status in REPORTS for each in self.box) else self.last)
        if "id" in keep:
            headers |= {"In_Reply_To": mail["Message-ID"], "References": f"{mail['References']} {mail['Message-ID']}"}
        if quote:
            text += "\n\nOn Monday, the referee wrote:\n" + "".join(f"> {line}\n" for line in mail.text.splitlines())
        subject = f"Re: {mail['Subject']}" if "subject" in keep else "my move"
        return self.write(text, subject, mail["Reply-To"] if "address" in keep else REFEREE, **headers)

    def ask(self, text):
        """Write a fresh mail, and answer the confirmation."""
        answer = self.write(text)
        return self.reply("yes", answer) if answer and answer.status == "confirm" else answer


def begin(alice, bob, terms=TERMS):
    alice.ask(f"challenge {bob.address} {terms}")
    bob.reply("accept", bob.last)


def mover(*players):
    """Whoever the game waits for."""
    waiting = [player for player in players if player.report.status == "your-move"]
    assert len(waiting) <= 1
    return waiting[0] if waiting else None


def play(*players, until_turn=10_000, orders=lambda player: "auto"):
    """Returns whoever is to move then, or None at the end of the game."""
    while (player := mover(*players)) and int(player.report["X-Referee-Turn"]) < until_turn:
        answer = player.reply(orders(player), quote=False)
        assert answer.status in REPORTS, answer
    return player
