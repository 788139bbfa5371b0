"""A player who costs next to nothing: he replies with the first orders that his report suggests, and quotes it."""

import binascii
import re
from email.utils import make_msgid
from urllib.parse import unquote

from referee.mail.message import CLOSING, OPENING


def header(raw: bytes, name: str) -> str:
    found = re.search(rb"(?m)^%b: (.*)" % name.encode(), raw)
    return found[1].decode().strip() if found else ""


def write(sender: str, to: str, subject: str, text: str) -> bytes:
    head = f"From: {sender}\nTo: {to}\nSubject: {subject}\nMessage-ID: {make_msgid(domain='player.test')}\n"
    return f"{head}Content-Type: text/plain; charset=utf-8\n\n{text}\n".replace("\n", "\r\n").encode()


def answer(raw: bytes) -> str:
    """`auto` only where the report suggests no action or discard, as in the set-up."""
    whole = binascii.a2b_qp(raw).decode(errors="replace").replace("\r\n", "\n")
    links = (unquote(link).replace("\r\n", "\n").replace("more\n", "") for link in re.findall(r'body=([^"]*)"', whole))
    orders = next((link for link in links if re.search("(?m)^([A-E]: |discard )", link)), "auto\n")
    report = whole[whole.index(OPENING) : whole.index(CLOSING) + len(CLOSING)]
    return f"{orders}\nOn Monday, the referee wrote:\n> " + report.replace("\n", "\n> ")
