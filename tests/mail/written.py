"""Mail for the reader's tests. Every file in letters/ gives ORDERS, and quotes a hand with a Sniper."""

from pathlib import Path

from referee.mail.message import CLOSING, OPENING
from referee.mail.parse.read import read_letter

LETTERS = sorted((Path(__file__).parent / "letters").glob("*.eml"))
ORDERS = ("A: advance", "B: fire 3 + fire 1 at A", "say Schüssel won't run")
REPORT = f"{OPENING}\n\nYour hand: #12 Sniper, #98 Woods\nD: entrench\n\n{CLOSING}\n"
WROTE = "On Fri, Mar 6, 2026 at 9:15 AM Referee <referee+k7q2@club.test> wrote:"
FIELDS = "From: Referee <referee+k7q2@club.test>\nSent: 6 March 2026 09:15\nTo: Ann\nSubject: Game 7\n"


def marked(text):
    return "".join(f"> {line}\n" for line in text.splitlines())


def mail(body="", *fields, sender="Ann <ann@home.test>"):
    head = "".join(f"{field}\n" for field in (f"From: {sender}", *fields))
    return f"{head}\n".encode() + (body if isinstance(body, bytes) else body.encode())


def read(body="", *fields, **sender):
    return read_letter(mail(body, *fields, **sender))


def own(letter):
    return tuple(line for line in letter.lines if line)


def alternative(plain, html):
    parts = f"--b\n\n{plain}\n--b\nContent-Type: text/html\n\n{html}\n--b--\n"
    return mail(parts, "Content-Type: multipart/alternative; boundary=b")
