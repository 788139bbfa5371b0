"""Seeded fuzzing of the reader. FUZZ_SECONDS sets how long it runs; a failure names its case."""

import base64
import html
import os
import quopri
import random
import textwrap
import time
from dataclasses import astuple, replace
from itertools import count

import pytest

from referee.mail.message import CLOSING, OPENING
from referee.mail.parse.read import UNEXPECTED, read_envelope, read_letter, seed_fields
from tests.games import swept
from tests.mail.written import FIELDS, LETTERS, ORDERS, WROTE, mail, marked

SAMPLES = [path.read_bytes() for path in LETTERS]
SPLINTERS = [
    *'\n\r \t\0:;="()<>@\\*-\u00a0\u2028\u200b',
    *("\n\n", "\n> ", "\n-- \n", "=\n", "--mixed\n", "=?utf-7?q?+2AA-?=", "=?utf-16?b?", " wrote:"),
    *("<blockquote>", "</blockquote>", "<pre>", "<table>", "<!--", "&#xD800;", "On 1/2/26 "),
    *("<s>", "</s>", "<a>", "<b hidden>", '<div name="quote">', '<p style="border-left:1px">', "pfptBannerStart"),
    *("pfptBannerEnd", "=?utf-8?b?a?=", "\\u12", "*=x'y'%ff", "@müller.test", "Cheers,"),
    *("; charset=utf-7", "; format=flowed", "Content-Type: text/html\n", OPENING, CLOSING, WROTE, FIELDS),
]
HEADERS = [
    "",
    WROTE,
    FIELDS,
    f"-----Original Message-----\n{FIELDS}",
    "Am 06.03.26 um 09:15 schrieb Referee:",
]
SECRET = "Sniper"


def mutate(dice, data, splinters):
    for _ in range(dice.randint(1, 8)):
        at, other = dice.randint(0, len(data)), dice.randint(0, len(data))
        piece = dice.choice([dice.choice(splinters), dice.choice(splinters) * 30, data[other : other + 80], data[:0]])
        data = data[:at] + piece + data[at + dice.choice([0, 0, 1, 20]) :]
    return data


def damaged_mail(dice):
    """Any bytes at all must give a letter."""
    splinters = [text.encode() for text in SPLINTERS] + [dice.randbytes(3) for _ in range(9)]
    raw = mutate(dice, dice.choice(SAMPLES), splinters)
    letter = read_letter(raw)
    assert letter.fault != UNEXPECTED
    assert read_envelope(raw).sender == letter.sender
    assert seed_fields(letter)[0] == letter.message_id
    for value in astuple(replace(letter, raw=(), bounce_cause=(), own_breaks=(), overflows=sum(letter.overflows, ()))):
        for text in [value] if isinstance(value, str) else value:
            assert len(text.encode().splitlines()) <= 1
            assert "\0" not in text


def quote(dice):
    """A report with mangled contents, as some client might quote it, and whether it has marks."""
    inside = mutate(dice, f"Your hand: {SECRET}\nD: entrench\n" * 4, SPLINTERS)
    lines = f"{OPENING}\n{inside}\n{SECRET}".splitlines()
    if CLOSING not in inside and dice.random() < 0.2:
        return "\n".join(lines), False
    report = "\n".join([*lines, CLOSING])
    if dice.random() < 0.5:
        report = textwrap.fill(report, dice.choice([9, 30, 72, 5000]))
    return (marked(report), True) if dice.random() < 0.5 else (report, False)


def encode(dice, text):
    kind = dice.choice(["plain", "html"])
    if kind == "html":
        text = "".join(f"<div>{html.escape(line) or '<br>'}</div>" for line in text.split("\n"))
    charset = dice.choice(["utf-8", "utf-16", "gb18030"])
    name, encoder = dice.choice([("base64", base64.encodebytes), ("quoted-printable", quopri.encodestring)])
    data = text.encode(charset if name == "base64" else (charset := "utf-8"))
    return mail(encoder(data), f"Content-Type: text/{kind}; charset={charset}", f"Content-Transfer-Encoding: {name}")


def mangled_reply(dice):
    """However it is quoted, the hand is never the writer's text, and his orders are never lost."""
    quoted, has_marks = quote(dice)
    header = dice.choice(HEADERS)
    joins = ["\n", "\n\n"] if has_marks else ["\n", "\n\n", " ", ""]
    order = dice.choice(ORDERS)
    above = dice.choice(["\n", "\n\n", " "] if header else ["\n"])
    letter = read_letter(encode(dice, f"{order}{above}{header}{dice.choice(joins)}{quoted}"))
    assert letter.lines == (order,)
    noise = mutate(dice, f"{order}\n{header}", SPLINTERS)
    letter = read_letter(encode(dice, f"{noise.replace(SECRET, '')}\n\n{quoted}"))
    assert letter.fault != UNEXPECTED
    assert SECRET not in "".join(letter.lines)


def combed_reply(dice):
    """A quote that was marked and then wrapped, so that the end of each long line has no mark."""
    width = dice.randint(30, 132)
    hand = [" ".join(dice.choices([SECRET, "#12", "Movement,"], k=dice.randint(40, 60))) for _ in range(3)]
    quoted = marked("\n".join([OPENING, *hand, "", "D: entrench", CLOSING])).splitlines()
    text = "\n".join(textwrap.fill(line, width) for line in quoted)
    assert read_letter(mail(f"{ORDERS[0]}\n{text}\n{ORDERS[1]}")).lines == (ORDERS[0], "", ORDERS[1])


@pytest.mark.parametrize("first", swept(range(0, 400, 100)))
def test_fuzz(first):
    seconds = float(os.environ.get("FUZZ_SECONDS", 0))
    deadline = time.monotonic() + seconds
    for case in count(first) if seconds else range(first, first + 100):
        try:
            damaged_mail(random.Random(case))
            mangled_reply(random.Random(case))
            combed_reply(random.Random(case))
        except Exception as error:
            error.add_note(f"case {case}")
            raise
        if seconds and time.monotonic() > deadline:
            break
    print(f"{case + 1 - first} cases")
