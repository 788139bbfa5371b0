"""The demo's game. Its two players know only what their mail tells them, and have only smtplib and imaplib."""

import asyncio
import email
import email.policy
import imaplib
import re
import smtplib
import time
from contextlib import ExitStack
from email.message import EmailMessage
from email.utils import make_msgid
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent

import typer
from rich.console import Console
from rich.panel import Panel
from rich.text import Text

from referee.cli.verify import verify
from referee.daemon.serve import running
from referee.mail.local_server.server import ADDRESS, DOMAIN
from referee.mail.transport.account import Account

PATIENCE = 60  # seconds for one mail
COLOURS = {"Ann": "cyan", "Bob": "green"}


def _text(mail: EmailMessage) -> str:
    body = mail.get_body(("plain",))
    assert body
    return str(body.get_content()).replace("\r\n", "\n").strip()


def _give_up(why: str) -> typer.Exit:
    typer.echo(f"The demo failed: {why}", err=True)
    return typer.Exit(1)


class Screen:
    def __init__(self) -> None:
        self.console = Console(highlight=False, markup=False, emoji=False)

    def heading(self, text: str) -> None:
        self.console.print(f"\n{text}\n", style="bold", soft_wrap=True)

    def mail(self, title: str, text: str, colour: str) -> None:
        if self.console.is_terminal:
            self.console.print(Panel(Text(text), title=title, title_align="left", border_style=colour, expand=False))
        else:
            self.console.print(f"--- {title} ---\n{indent(text, '    ')}\n", soft_wrap=True)

    def turn(self, number: int, name: str, report: str) -> None:
        played = re.search(r"(?ms)^Played: (.*?)\n(?:\n|[A-Z][a-z ]+orders)", report)
        orders = " ".join(played[1].split()).split("; ") if played else []
        label = f"Turn {number}" if number else "Set-up"
        line = Text.assemble((f"{label:9}", "dim"), (f"{name}  ", COLOURS[name]))
        line.append("; ".join(order for order in orders if order != "end turn") or "nothing to do")
        self.console.print(line, soft_wrap=True)
        story = report.partition("== WHAT HAPPENED ==")[2].partition("\n==")[0]
        if losses := re.findall(r"(\S+)\s+(KILLED|ROUTED|WOUNDED|CAPTURED)\b", story):
            fates = ", ".join(f"{man} {fate.lower()}" for man, fate in losses)
            self.console.print(f"{'':14}{fates}", style="red", soft_wrap=True)


class Player:
    def __init__(self, name: str, imap: imaplib.IMAP4, smtp: smtplib.SMTP, screen: Screen) -> None:
        self.name, self.address = name, f"{name.lower()}@{DOMAIN}"
        self.imap, self.smtp, self.screen = imap, smtp, screen
        self.last, self.read = EmailMessage(), 0
        imap.login(self.address, "any")

    @property
    def status(self) -> str:
        return str(self.last["X-Referee-Status"])

    @property
    def turn(self) -> int:
        return int(self.last["X-Referee-Turn"])

    def send(self, text: str, *, shown: bool = True) -> None:
        """Reply to his last mail, if he has one, and wait for the answer."""
        mail = EmailMessage()
        mail["From"], mail["To"] = f"{self.name} <{self.address}>", self.last.get("Reply-To", ADDRESS)
        mail["Subject"], mail["Message-ID"] = self.last.get("Subject", "A game?"), make_msgid(domain=DOMAIN)
        mail.set_content(text)
        if shown:
            self.screen.mail(f"{self.name} to the referee", text, COLOURS[self.name])
        self.smtp.send_message(mail)
        self.receive()

    def receive(self) -> None:
        deadline = time.monotonic() + PATIENCE
        while int(self.imap.select(readonly=True)[1][0] or 0) <= self.read:
            if time.monotonic() > deadline:
                raise _give_up(f"no mail came for {self.name} in {PATIENCE} seconds.")
            time.sleep(0.02)
        self.read += 1
        fetched = self.imap.fetch(str(self.read), "(BODY.PEEK[])")[1][0]
        assert isinstance(fetched, tuple)
        self.last = email.message_from_bytes(fetched[1], EmailMessage, policy=email.policy.default)
        if self.status == "refused":
            raise _give_up(f"{self.name}'s mail was refused.\n\n{_text(self.last)}")

    def show(self) -> None:
        self.screen.mail(f"The referee to {self.name} ({self.status})", _text(self.last), "yellow")


def _play(ann: Player, bob: Player, screen: Screen) -> EmailMessage:
    """Returns the last mail."""
    screen.heading("Ann challenges Bob.")
    ann.send(f"challenge {bob.address} scenario A german vs american")
    ann.show()
    ann.send("yes")
    bob.receive()
    bob.show()
    bob.send("accept")
    ann.receive()
    screen.heading('Both reply "auto" to set up: the automatic player decides for them.')
    mover = _leave_to_auto(ann, bob, screen, until_turn=1)
    screen.heading(f"{mover.name} has the first turn, and copies an order from the report.")
    mover.show()
    order = re.search(r"(?m)^  ([A-D]: [^(\n]*|pass)", _text(mover.last))
    assert order
    mover.send(order[1].strip())
    mover.show()
    other = bob if mover is ann else ann
    other.receive()
    screen.heading('From here both reply "auto". Each line is one mail and its answer.')
    mover = _leave_to_auto(ann, bob, screen)
    screen.heading("The result.")
    mover.show()
    return mover.last


def _leave_to_auto(ann: Player, bob: Player, screen: Screen, until_turn: int | None = None) -> Player:
    """Returns whoever is to move in that turn, or who made the last move of the game."""
    mover, other = (ann, bob) if ann.status == "your-move" else (bob, ann)
    while mover.status != "finished" and mover.turn != until_turn:
        turn = mover.turn
        mover.send("auto", shown=False)
        screen.turn(turn, mover.name, _text(mover.last))
        if mover.status == "waiting":
            other.receive()
            mover, other = other, mover
    return mover


def _start_game(imap: Account, smtp: Account, screen: Screen) -> EmailMessage:
    with ExitStack() as stack:
        post = stack.enter_context(smtplib.SMTP(smtp.host, smtp.port, DOMAIN, PATIENCE))
        ann, bob = (
            Player(name, stack.enter_context(imaplib.IMAP4(imap.host, imap.port, PATIENCE)), post, screen)
            for name in COLOURS
        )
        return _play(ann, bob, screen)


async def _host(state: Path, screen: Screen) -> EmailMessage:
    async with running(state, (0, 0)) as (imap, smtp):
        screen.heading(f"The referee is {ADDRESS}, with SMTP at {smtp} and IMAP at {imap}.")
        return await asyncio.to_thread(_start_game, imap, smtp, screen)


def play_demo() -> None:
    """Exits non-zero unless the game ends and its audit file verifies."""
    screen = Screen()
    with TemporaryDirectory(prefix="referee-demo-") as folder:
        last = asyncio.run(_host(Path(folder, "state"), screen))
        attachment = next(each for each in last.iter_attachments() if str(each.get_filename()).endswith(".audit.json"))
        file = Path(folder, str(attachment.get_filename()))
        file.write_bytes(attachment.get_content())
        screen.heading(f"The last mail carries the whole log. Anyone can check it: referee verify {file.name}")
        verify([file])
