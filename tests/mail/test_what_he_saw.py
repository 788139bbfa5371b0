"""Styles, banners, signed mail, and what the reader says about each line."""

import textwrap

import pytest

from referee.mail.message import CLOSING, OPENING
from referee.mail.parse.headers import normal_address
from referee.mail.parse.read import read_letter
from tests.mail.odd_mail import PGP_SIGNED, signed, smime
from tests.mail.written import FIELDS, REPORT, WROTE, alternative, marked, own, read

HTML = "Content-Type: text/html"
QUOTED = REPORT.replace("\n", "<br>")


def test_breaks_come_from_the_html_when_the_plain_text_has_lost_them():
    letter = read_letter(
        alternative("say Hidiscard #94Sent from my Galaxy", "say Hi<br>discard #94<p>Sent from my Galaxy")
    )
    assert (letter.lines, letter.own_breaks) == (("say Hi", "discard #94"), True)


def test_only_html_and_flowed_text_show_his_own_breaks():
    assert not read("pass").own_breaks
    assert read("pass", "Content-Type: text/plain; format=flowed").own_breaks


@pytest.mark.parametrize(
    "gone",
    [
        "<strike>resign</strike>",
        "<s><div>resign</div></s>",
        "<del>resign</del>",
        '<b style="text-decoration-line: line-through">resign</b>',
        '<span style="color:red; DISPLAY : none">resign<b>!</b></span>',
        "<p hidden>resign</p>",
        '<div style="font-size:0px">resign</div>',
    ],
)
def test_struck_and_hidden_text_is_not_his(gone):
    assert own(read_letter(alternative("resign\npass", f"<div>{gone}</div><div>pass</div>"))) == ("pass",)
    assert own(read_letter(alternative("resign", gone))) == ()


@pytest.mark.parametrize(
    "shown",
    [
        '<div style="overflow: hidden" aria-hidden="false">pass</div>',
        '<div style="font-size:0"><span style="font-size:0.9em">pass</span></div>',
        '<div style="opacity:0.8;border-left:2px solid">pass</div>',
        "<s><b>x</s>pass",
        "p<span>as</span><s>t</s>s",
    ],
)
def test_other_styles_hide_nothing(shown):
    assert own(read(shown, HTML)) == ("pass",)


@pytest.mark.parametrize(
    "quote",
    [
        f'<div name="quote" style="border-left:2px solid #C3D9E5">{FIELDS.replace(chr(10), "<br>")}{QUOTED}</div>',
        f'<div class="ydp3yahoo_quoted"><div>On Friday, 6 May 2026, 09:15:00, Referee wrote:</div>{QUOTED}</div>',
        f'<div style="border:none;border-left:solid blue 1.5pt">{QUOTED}</div>',
    ],
    ids=["GMX", "Yahoo", "a bar"],
)
def test_text_below_a_quote_drawn_by_style_is_his_and_text_inside_is_handed_on(quote):
    letter = read(f"A: advance{quote}pass", HTML)
    assert (own(letter), letter.doubtful) == (("A: advance", "pass"), ())
    assert letter.unmarked_quote == ("Your hand: #12 Sniper, #98 Woods", "D: entrench")


def test_a_quote_in_an_unknown_style_is_known_by_the_plain_texts_marks():
    assert own(read_letter(alternative("> D: entrench\n\npass", '<p class="q">D: entrench<p>pass'))) == ("pass",)


def test_a_gateways_repeat_of_our_text_is_not_counted_twice():
    text = "Your move in game 7, against Bob Ray. You could write:\nD: entrench\nA: advance"
    repeat = textwrap.fill(f"{OPENING} {text}"[:-4], 40)
    letter = read(f"pass\n{FIELDS}\n{repeat}\nBe careful\nB: advance\n{OPENING}\n{text}\n{CLOSING}")
    assert letter.unmarked_quote == ("Be careful", "B: advance", *text.split("\n"))


def test_a_banner_on_his_own_mail_goes_with_its_repeat():
    banner = "ZjQcmQRYFpfptBannerStart\nThis Message Is From an External Sender\nZjQcmQRYFpfptBannerEnd"
    assert own(read(f"A: advance pa\n{banner}\nA: advance\npass")) == ("A: advance", "pass")
    assert own(read(f"A: advance\n{banner}\npass")) == ("A: advance", "pass")


def test_a_line_that_may_be_a_narrow_quotes_overflow_is_handed_on_with_it():
    letter = read("> Hand\n" * 9 + "> You could write: discard\nwire\n> Or:\npass")
    assert letter.overflows == (("wire", "> You could write: discard wire"),)


def test_zohos_header():
    letter = read(f"pass\n---- On Fri, 06 Mar 2026 09:15:00 +0000 Referee <r@club.test> wrote ---\n{REPORT}")
    assert (letter.lines, letter.doubtful) == (("pass",), ())


def test_signed_mail_is_read_and_encrypted_mail_is_called_that():
    assert read_letter(signed(b"Content-Type: text/html\r\n\r\n<p>pass")).lines == ("pass",)
    assert read(PGP_SIGNED.format("- -2\npass")).lines == ("-2", "pass")
    sealed = {"content_type": "data", "content_encryption_algorithm": {"algorithm": "aes128_cbc"}}
    raw = smime("enveloped_data", {"version": "v0", "recipient_infos": [], "encrypted_content_info": sealed})
    assert "encrypted" in read_letter(raw).fault


@pytest.mark.parametrize(
    "signature",
    [
        "Cheers,\nFrank",
        "Kind regards, Frank Ray\n\nHistory Department",
        "Ann\nBuilding 4, Room 12",
        "~ Ed",
        "E: jo@example.org",
        "\nJo Smith\nGroup Finance\nT: +44 20 7946 0000",
        "-- \nGroup Finance",
        "Unsubscribe <https://x.test/u>",
        "CAUTION: This email originated from outside the organisation.",
        f"{FIELDS}\n{REPORT}\nBuilding 2, Mill Park",
        f"{WROTE}\n{marked(REPORT)}\nBuilding 2, Mill Park",
    ],
    ids=range(11),
)
def test_signatures_and_footers_are_known(signature):
    letter = read(f"A: advance\npass\n{signature}")
    assert letter.signature == {*own(letter), *letter.doubtful} - {"A: advance", "pass"} != set()


def test_a_links_text_is_a_footer():
    assert read('accept, <a href="x">Bob</a><p>[<a href="x">Unsubscribe</a>]', HTML).signature == {"[Unsubscribe]"}


@pytest.mark.parametrize("text", ["Thanks!\nA: advance", f"{marked(REPORT)}\npass", "pass\nBest to wait\nA: advance"])
def test_his_orders_are_no_signature(text):
    assert read(text).signature == set()


def test_a_postscript_ends_the_signature():
    assert read("pass\nCheers, Al\nPS: B fires at A").signature == {"Cheers, Al"}


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ("Jo\u0308rg@Müller.test", "jörg@xn--mller-kva.test"),
        ("\u212aim@x.test", ""),
        ("a b@x.test", ""),
        ("a@ü..test", ""),
    ],
)
def test_an_address_has_one_stored_form(written, stored):
    assert normal_address(written) == stored
