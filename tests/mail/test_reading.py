import base64

import pytest

from referee import limits
from referee.mail.parse import read as reading
from referee.mail.parse.read import read_envelope, read_letter
from tests.mail.written import LETTERS, ORDERS, REPORT, mail, own, read

HTML = "Content-Type: text/html"
MIXED = "Content-Type: multipart/mixed; boundary=b"


def parts(*bodies):
    return "".join(f"--b\n{body}\n" for body in bodies) + "--b--\n"


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("path", LETTERS, ids=lambda path: path.stem)
def test_every_shape_of_reply_gives_its_orders_and_nothing_quoted(path, line_end):
    letter = read_letter(path.read_bytes().replace(b"\n", line_end))
    assert own(letter) == ORDERS
    assert (letter.sender, letter.automatic, letter.fault) == ("ann@home.test", "", "")
    assert letter.doubtful == () or path.stem == "signature-and-footer"


def test_envelope():
    raw = mail(
        "pass",
        'To: "Ref, The" <Referee+K7@club.test>, friends: bob@x.test (Bob);',
        "Cc: cy@x.test",
        "Delivered-To: host@club.test",
        "Subject: =?utf-8?q?Sch=C3?=\n =?utf-8?q?=BCssel?= and =?x-unheard-of?b?TPxja2U=?=",
        "Message-ID: bare@home.test",
        "In-Reply-To: <3@c>",
        "References: <1@c> <2\n @c> <3@c>",
        sender="=?iso-8859-1?q?M=FCller=2C=0AAnn?= <ANN@Home.Test>",
    )
    letter = read_envelope(raw)
    assert (letter.name, letter.sender) == ("Müller, Ann", "ann@home.test")
    assert letter.recipients == ("referee+k7@club.test", "bob@x.test", "cy@x.test")
    assert letter.delivered_to == ("host@club.test",)
    assert letter.subject == "Schüssel and Lücke"
    assert (letter.message_id, letter.replies_to) == ("<bare@home.test>", ("<3@c>", "<2@c>", "<1@c>"))
    assert letter.lines == ()


@pytest.mark.parametrize(
    ("field", "sender"),
    [
        ('"bob@x.test" <ann@home.test>', "ann@home.test"),
        ("=?utf-8?q?=3Cbob=40x.test=3E?= <ann@home.test>", "ann@home.test"),
        ("Smith, Ann <ann@home.test>", "ann@home.test"),
        ("ann@home.test (Ann)", "ann@home.test"),
        ("ann@home.test, bob@x.test", ""),
        ("ann@home.test\nFrom: bob@x.test", ""),
        ("Ann", ""),
        ("(" * 5000, ""),
    ],
    ids=range(8),
)
def test_the_sender_is_one_address_or_none(field, sender):
    assert read(sender=field).sender == sender


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("iso-8859-8-i", "iso8859_8", "שלום"),
        ("windows-874", "cp874", "ไทย"),
        ("koi8-r", "koi8_r", "привет"),
        ("ISO-2022-JP", "iso2022_jp", "前進"),
        ("us-ascii", "utf-8", "Schüssel"),
        ("utf-8", "cp1252", "Schüssel"),
        ("unicode", "utf-16", "Schüssel"),
        ("zlib", "utf-8", "Schüssel"),
    ],
)
def test_any_charset(label, codec, text):
    assert read(f"say {text}".encode(codec), f"Content-Type: text/plain; charset={label}").lines == (f"say {text}",)


@pytest.mark.parametrize(
    ("html", "lines"),
    [
        ("<pre>A: advance\npass</pre>", ("A: advance", "pass")),
        ('<div style="white-space: pre-wrap">A: advance\npass</div>', ("A: advance", "pass")),
        ("<table><tr><td>A:<td>advance<tr><td>pass</table>", ("A: advance", "pass")),
        ('<p title="a>b">say 1 < 2 &lt;b&gt;<!-- <p>resign --><script>resign</script>', ("say 1 < 2 <b>",)),
        (f"<blockquote>{'word ' * 20}</blockquote>pass<blockquote>x</blockquote>", ("pass",)),
        ("<b><div>" * 400 + "pass", ("pass",)),
    ],
    ids=range(6),
)
def test_html_keeps_the_lines_that_the_writer_saw(html, lines):
    assert read(html, HTML).lines == lines


def test_one_mail_delivered_twice_has_one_fingerprint():
    date = "Date: Fri, 6 Mar 2026 10:00:00 +0000"
    first = read("pass\n", date, "Received: by a")
    again = read("cGFzcw0K", "Received: by b", date, "Content-Transfer-Encoding: base64")
    assert first.fingerprint == again.fingerprint
    others = [
        read("pass\n", date.replace("10:", "11:")),
        read("resign\n", date),
        read("pass\n", date, "Message-ID: <1@home.test>"),
        read("pass\n", date, "In-Reply-To: <2@club.test>"),
        read("pass\n", date, sender="bob@x.test"),
    ]
    assert len({letter.fingerprint for letter in [first, *others]}) == 6


def test_a_phone_photo_is_ordinary():
    photo = base64.encodebytes(bytes(9_000_000)).decode()
    attached = f"Content-Type: image/jpeg\nContent-Transfer-Encoding: base64\n\n{photo}"
    assert read(parts("\npass", attached), MIXED).lines == ("pass",)
    assert read(f'<img src="data:image/jpeg;base64,{photo}">pass', HTML).lines == ("pass",)


def test_orders_in_an_attached_text_file_are_doubtful():
    letter = read(parts("\npass", f"Content-Disposition: attachment\n\nB: advance\n{REPORT}"), MIXED)
    assert (letter.lines, letter.doubtful) == (("pass",), ("B: advance",))


NESTED = "".join(f"--{n}\nContent-Type: multipart/mixed; boundary={n + 1}\n\n" for n in range(2000))
FAULTS = {
    "bytes": lambda: mail(b"x" * limits.MAX_BYTES),
    "bytes of headers": lambda: mail("pass", "X-Long: " + "x" * limits.MAX_HEADER_BYTES),
    "levels of parts": lambda: mail(NESTED, "Content-Type: multipart/mixed; boundary=0"),
    "parts": lambda: mail(parts(*["\npass"] * limits.MAX_PARTS), MIXED),
    "characters of text": lambda: mail("x" * (limits.MAX_TEXT + 1)),
    "bytes of text and HTML": lambda: mail("x" * (limits.MAX_MARKUP + 1), HTML),
    "levels of HTML": lambda: mail("<div>" * (limits.MAX_NESTING + 1), HTML),
    "HTML tags": lambda: mail("<div>" * (limits.MAX_TAGS + 1), HTML),
    "lines": lambda: mail("x\n" * limits.MAX_LINES),
    "characters in a line": lambda: mail("x" * (limits.MAX_LINE + 1)),
    "damaged": lambda: mail("pass", MIXED),
    "only attachments": lambda: mail("x", "Content-Type: application/pdf"),
    "lines in all": lambda: mail(b"\r" * limits.MAX_RAW_LINES),
    "cannot be opened": lambda: mail("x", "Content-Type: application/pkcs7-mime"),
    "encrypted": lambda: mail("-----BEGIN PGP MESSAGE-----\n\nhQEMA\n-----END PGP MESSAGE-----"),
    "winmail.dat": lambda: mail(b"\x78\x9f\x3e\x22\1\0", "Content-Type: application/ms-tnef"),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_names_its_cause_and_can_still_be_answered(cause):
    letter = read_letter(FAULTS[cause]())
    assert cause in letter.fault
    assert (letter.sender, letter.lines, len(letter.fingerprint)) == ("ann@home.test", (), 64)


def test_a_failure_of_the_reader_is_a_fault_and_logs_no_text(monkeypatch, caplog):
    monkeypatch.setattr(reading, "read_body", lambda part: {}["Sniper"])
    assert read("pass").fault == reading.UNEXPECTED
    assert "KeyError" in caplog.text
    assert "Sniper" not in caplog.text
