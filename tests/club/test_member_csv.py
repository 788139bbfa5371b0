import os
import time
from contextlib import suppress
from dataclasses import astuple
from random import Random

import pytest

from referee.club.member_csv import BadMemberList, read_members
from referee.mail.parse.headers import is_address

PLAIN = 'Rung,Name,Email,AREA\n1,Zoë Müller,zoe@a.test,1650\n2,"Ray, Bob",bob@a.test,\n,Cy,cy@a.test,\n'
MEMBERS = [("zoe@a.test", "Zoë Müller", 1, 1650), ("bob@a.test", "Ray, Bob", 2, 0), ("cy@a.test", "Cy", 0, 0)]
SEMICOLONS = "Rung;Name;Email;AREA\r\n1,0;Zoë Müller;zoe@a.test;1.650\r\n2;Ray, Bob;bob@a.test;\r\n;Cy;cy@a.test;\r\n"
SAVED = {
    "plain": PLAIN.encode(),
    "Excel's UTF-8": PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
    "a German Excel": SEMICOLONS.encode("cp1252"),
    "sep line": f"sep=;\r\n{SEMICOLONS}".encode(),
    "Unicode text": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "old Mac": PLAIN.replace("\n", "\r").encode(),
    "titled": f"Our ladder,,,\n,,,\n{PLAIN},,,\nTotal,3,,\nUpdated in May\n".encode(),
    "scientific": PLAIN.replace("1650", "1.65E+03").replace("\n2,", "\n２,").encode(),
    "other words": """E-Mail Address, Notes ,PLAYER,Position,AREA rating,
        Zoë <ZOE@a.test>,"two
        lines",Zoe\u0308\u00a0Müller,1st,"1,650",
        mailto:bob@a.test,,"Ray, Bob",2.0,n/a,
        cy@a.test ,,Cy,-""".encode(),
}


def read(text):
    return read_members(text.encode(), is_address)


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_list_reads_the_same_however_it_was_saved(content):
    assert [astuple(entry)[1:5] for entry in read_members(content, is_address).entries] == MEMBERS


def test_further_columns_and_what_is_passed_over():
    members = read(
        "First name,Surname,Email,Status,Banzai!,Desert War,Phone\nAnn,Lee,a@a.test,Inactive,yes,FALSE,1\nThe end"
    )
    (entry,) = members.entries
    assert (entry.name, entry.active, entry.lacks) == ("Ann Lee", False, ("desert war",))
    assert "Phone" in members.notes[0] and "Line 3" in members.notes[1]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "Rung,Name,Email"),
        ("Ann,ann@a.test", "column Email"),
        ("Email\n", "nobody"),
        ("PK\x03\x04", "workbook"),
        ("Name,Email\nAnn,\nBob,bob@a.test", "Line 2: it has no email address"),
        ("Name,Email\nAnn,ann at a.test", 'Line 2: "ann at a.test"'),
        ("Email\na@a.test b@a.test", "not one email address"),
        ("Email,Rung\na@a.test,1.5\nb@a.test,0", r'(?s)Line 2.*"1.5".*Line 3'),
        ("Email,Rung\na@a.test,1\nb@a.test,1", "Line 3: its rung is also that of line 2"),
        ("Email\na@a.test\nA@a.test", "its address"),
        ("Email,Name\na@a.test,Zoe\nb@a.test,zoë", "its name"),
        ("Email,Name\na@a.test,Ray, Bob", "quotes"),
        ("Email,Rung,Rank\na@a.test,1,2", "Rung and Rank"),
        ("Email,Status\na@a.test,asleep", "active or inactive"),
        ('Email,Name\na@a.test,"Ann\nb@a.test,Bob\n', "quote"),
    ],
)
def test_a_fault_is_named(text, words):
    with pytest.raises(BadMemberList, match=words):
        read(text)


def test_fuzz():
    random, rounds, until = Random(1), 0, time.monotonic() + float(os.environ.get("FUZZ_SECONDS", 0))
    while (rounds := rounds + 1) < 400 or time.monotonic() < until:
        content = bytearray(random.choice(list(SAVED.values())))
        for _ in range(random.randint(1, 4)):
            at = random.randrange(len(content))
            content[at : at + random.randint(0, 3)] = bytes([random.choice(b"\",;\t\r\n\0@'=#9.\xff\x81 ")])
        with suppress(BadMemberList):
            addresses = [entry.address for entry in read_members(bytes(content), is_address).entries]
            assert all(map(is_address, addresses)) and len(set(addresses)) == len(addresses)
