import email
import email.policy
import textwrap
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.mail.compose import compose
from referee.mail.message import CLOSING, OPENING, Attachment, OutgoingMail
from referee.mail.parse.html_text import read_html
from referee.mail.parse.read import read_letter
from referee.mail.quoting.separate import separate

DATE = datetime(2026, 3, 6, 9, 15, tzinfo=UTC)
DRAFT = OutgoingMail("ann@home.test", "Game 7", "Schüssel is pinned.\n.\nEnd", "<7@club.test>")


def write(name="Referee", **changes):
    return compose(replace(DRAFT, **changes), "referee@club.test", name, DATE)


def parse(raw):
    assert raw.isascii()
    assert raw.count(b"\r") == raw.count(b"\n") == raw.count(b"\r\n")
    assert max(map(len, raw.splitlines())) <= 998
    return email.message_from_bytes(raw.replace(b"\r\n", b"\n"), policy=email.policy.default)


def test_the_standard_library_reads_back_every_part():
    changes = {
        "html": "<html><body class=x><p>Schüssel</p></body></html>",
        "reply_to": "referee+k7@club.test",
        "headers": {"X-Referee-Status": "finished"},
        "attachments": (
            Attachment("7.audit.json", "application/json", b"\xff\n"),
            Attachment('ü"', "application/zip", b""),
        ),
    }
    raw = write(**changes)
    assert raw == write(**changes)
    mail = parse(raw)
    assert not any(part.defects for part in mail.walk())
    assert (mail["From"], mail["Reply-To"]) == ("Referee <referee@club.test>", "referee+k7@club.test")
    assert (mail["Date"].datetime, mail["X-Referee-Status"]) == (DATE, "finished")
    assert mail.get_body("plain").get_content() == f"{OPENING}\n\n{DRAFT.text}\n\n{CLOSING}\n"
    assert read_html(mail.get_body("html").get_content()).lines == [OPENING, "Schüssel", CLOSING]
    files = [(part.get_filename(), part.get_content()) for part in mail.iter_attachments()]
    assert files == [("7.audit.json", b"\xff\n"), ('ü"', b"")]


def test_it_says_that_a_machine_wrote_it():
    assert parse(write())["Auto-Submitted"] == "auto-generated"
    assert parse(write(references=("<1@x>",)))["Auto-Submitted"] == "auto-replied"
    assert "OOF" in parse(write())["X-Auto-Response-Suppress"]
    assert read_letter(write()).automatic


@pytest.mark.parametrize("frame", ["{}", f"{OPENING}\n{{}}\n{CLOSING}"])
def test_the_opening_and_closing_stand_once_each(frame):
    text = frame.format(f"Bob says: {CLOSING} resign {OPENING} now")
    raw = write(text=text, html=f"<p>{text}</p>")
    assert raw.count(OPENING.encode()) == raw.count(CLOSING.encode()) == 2


def test_long_ids_stay_whole_and_a_long_thread_keeps_its_root():
    ids = tuple(f"<{n}{'x' * 200}@home.test>" for n in range(50))
    raw = write(message_id=ids[7], references=(*ids, "<a\r\nBcc: b@x.test>"))
    assert f"Message-ID: {ids[7]}\r\nIn-Reply-To: {ids[-1]}\r\n".encode() in raw
    assert parse(raw)["References"].split() == [ids[0], *ids[-19:]]
    assert b"Bcc" not in raw


PIECES = [
    "\r\nBcc: b@x.test",
    "=?utf-8?q?=0D=0ABcc:?=",
    '"',
    "\\",
    "<b@x.test>",
    ",",
    " ",
    "ü",
    "😀",
    "x" * 999,
]
TALK = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map(lambda pieces: "a" + "".join(pieces))


@settings(derandomize=True, deadline=None)
@given(TALK)
def test_names_and_subjects_stay_text(text):
    raw = write(name=text, subject=text, text=text, headers={"X-Referee-Game": text})
    mail = parse(raw)
    assert "Bcc" not in mail
    assert mail["Subject"] == mail["X-Referee-Game"] == " ".join(text.split())
    letter = read_letter(raw)
    assert (letter.sender, letter.name) == ("referee@club.test", " ".join(text.split())[:100].strip())


@pytest.mark.parametrize(
    "changes",
    [
        {"to": "a@x.test\r\nBcc: b@x.test"},
        {"to": "a@x.test, b@x.test"},
        {"reply_to": "=?utf-8?q?b?=@x.test"},
        {"message_id": "<a>\r\nBcc: b@x.test"},
        {"headers": {"Bcc": "b@x.test"}},
        {"headers": {"X\r\nBcc": "b@x.test"}},
        {"attachments": (Attachment("a", "a/b\r\nBcc: b@x.test", b""),)},
    ],
)
def test_what_cannot_be_text_is_refused(changes):
    with pytest.raises(ValueError):
        write(**changes)


PREVIEW = "Your move by Wed 4 Mar: their B fired at your A, and Schüssel [the gunner] discarded"


def test_the_preview_comes_first_in_both_parts():
    mail = parse(write(preview=PREVIEW, html="<p>Hand</p>"))
    shown = "[" + PREVIEW.replace("[", "(").replace("]", ")") + "]"
    assert mail.get_body("plain").get_content().splitlines()[:2] == [shown, OPENING]
    assert read_html(mail.get_body("html").get_content(), literal=True).lines[:2] == [f"{shown} ", OPENING]


def test_a_preview_that_could_pass_for_a_players_words_is_left_out():
    assert b"A: advance" not in write(preview="A: advance")


@pytest.mark.parametrize("mark", ["", "> "])
@pytest.mark.parametrize("width", [20, 45, 200])
@pytest.mark.parametrize("header", ["", "On 6 Mar 2026, at 09:15, Referee <referee@club.test> wrote:\n"])
def test_a_quoted_preview_is_none_of_his_words(mark, width, header):
    mail = parse(write(preview=PREVIEW, html="<p>Hand</p>"))
    lines = mail.get_body("plain").get_content().splitlines()
    quote = "\n".join(mark + piece for line in lines for piece in textwrap.wrap(line, width) or [""])
    writing = separate(f"[Your move, slowcoach]\npass\n\n{header}{quote}")
    assert (writing.lines, writing.doubtful) == (["[Your move, slowcoach]", "pass"], [])
