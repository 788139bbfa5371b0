import pytest

from referee.mail.message import CLOSING, OPENING
from tests.mail.written import FIELDS, REPORT, WROTE, marked, own, read

NOTATION = [
    "A: advance",
    "B: fire 3 + fire 1 at A",
    "+ fire 1 at A",
    "C: rally 2 Beck Schultz",
    "discard wire on B",
    "conceal -2",
    "-2",
    "#73",
    "PASS",
    "vacation until 2026-04-03",
    "challenge bob@local.test scenario A german vs american",
    "if their A has 2 pinned: B: advance, else B: fire 3 at A",
    "if their A has 2 pinned:",
    "On second thoughts:",
    "say On 3 May 2026 I am away",
]
ATTRIBUTIONS = [
    WROTE,
    "On 6 Mar 2026, at 09:15, Referee <r@club.test> wrote:",
    "On Fri, Mar 6, 2026 at 9:15 AM Referee <r@club.test>\nwrote:",
    "On Fri,\n6 Mar 2026 at 09:15, Referee <\nr@club.test> wrote:",
    "On 3/6/26 9:15 AM, Referee wrote:",
    "Am Fr., 6. März 2026 um 09:15 Uhr schrieb Referee <r@club.test>:",
    "Le ven. 6 mars 2026 à 09:15, Referee <r@club.test> a écrit\u00a0:",
    "El vie, 6 mar 2026 a las 9:15, Referee (<r@club.test>) escribió:",
    "Il giorno ven 6 mar 2026 alle ore 09:15 Referee <r@club.test> ha scritto:",
    "Op vr 6 mrt 2026 om 09:15 schreef Referee <r@club.test>:",
    "Em sex., 6 de mar. de 2026 às 09:15, Referee <r@club.test> escreveu:",
    "W dniu 6.03.2026 o 09:15, Referee pisze:",
    "пт, 6 мар. 2026 г. в 09:15, Referee <r@club.test>:",
    "2026年3月6日(金) 9:15 Referee <r@club.test>:",
]


@pytest.mark.parametrize(
    "below", ["", marked(REPORT), REPORT, f"{WROTE}\n{REPORT}", f"{FIELDS}\n{REPORT}"], ids=range(5)
)
@pytest.mark.parametrize("order", NOTATION)
def test_notation_is_never_damaged(order, below):
    letter = read(f"{order}\n{below}")
    assert (letter.lines, letter.doubtful) == ((order,), ())


@pytest.mark.parametrize("bullet", ["- ", "-", "* ", "•", "· ", "1. ", "12) ", "(3) ", "1.", "— ", "o\t"])
def test_bullets_and_numbers_go(bullet):
    assert read(f"{bullet}B: conceal −2").lines == ("B: conceal -2",)


def test_what_clients_add_to_a_line_goes():
    letter = read("*A: advance*\nchallenge b@x.test<mailto:b@x.test>\n[cid:image001.png@01D]\nsay “hi”")
    assert own(letter) == ("A: advance", "challenge b@x.test", 'say "hi"')


@pytest.mark.parametrize("quote", [marked(REPORT), REPORT], ids=["marked", "unmarked"])
@pytest.mark.parametrize("join", ["\n\n", "\n", " "])
@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
def test_an_attribution_is_nobodys_text(attribution, join, quote):
    letter = read(f"discard wire on B{join}{attribution}\n{quote}")
    assert (letter.lines, letter.doubtful) == (("discard wire on B",), ())


@pytest.mark.parametrize(
    "header",
    [
        "Referee <r@club.test> schrieb am Fr., 6. März 2026, 09:15:",
        "Referee <r@club.test> writes:",
        "Referee wrote:",
        "Saatja: Referee <r@club.test>\nSaadetud: reede\nTeema: Game 7",
    ],
)
def test_a_header_with_no_sure_start_is_doubtful(header):
    letter = read(f"say hello\n{header}\n{marked(REPORT)}\npass")
    assert own(letter) == ("say hello", "pass")
    assert letter.doubtful == tuple(header.split("\n"))


def test_invisible_characters_go_but_an_emoji_stays_whole():
    letter = read("\x1b[32mpa\u200dss\x1b[0m\nsay \U0001f469\u200d\U0001f4bb")
    assert letter.lines == ("pass", "say \U0001f469\u200d\U0001f4bb")


@pytest.mark.parametrize("fields", [FIELDS.replace("\n", "\n\n"), "**From:** R <r@x.test>\n**Sent:** 09:15\n"])
def test_spaced_or_bold_fields_are_a_header(fields):
    letter = read(f"pass\n{fields}{REPORT}")
    assert (letter.lines, letter.doubtful) == (("pass",), ())


def test_dashes_and_on_are_not_the_end():
    letter = read("A: advance\n-----\nOn reflection I wrote too soon.\nFrom: here on\nB: advance")
    assert letter.lines == (
        "A: advance",
        "",
        "On reflection I wrote too soon.",
        "From: here on",
        "B: advance",
    )


def test_a_quote_leaves_a_gap_so_that_say_cannot_run_on():
    assert read("say hello\n> Sniper\npass").lines == ("say hello", "", "pass")


@pytest.mark.parametrize(
    "text",
    [
        "-- \nB: advance",
        "CONFIDENTIALITY NOTICE\nB: advance",
        f"{FIELDS}\n{REPORT}\nB: advance",
        f"{FIELDS}\nB: advance\n{REPORT}",
        f"{WROTE}\nB: advance",
        "On Friday, the referee wrote:\nB: advance",
        marked(f"{WROTE}\nB: advance\n{REPORT}"),
        f"On 3 May 2026 at 10:00 I fly\nB: advance\nas you wrote:\n{marked(REPORT)}",
    ],
    ids=range(8),
)
def test_what_is_set_aside_is_not_lost(text):
    letter = read(f"A: advance\n{text}")
    assert letter.lines == ("A: advance",)
    assert "B: advance" in letter.doubtful
    assert "D: entrench" not in letter.doubtful


def test_orders_below_a_phones_tagline_count():
    letter = read("Sent from my iPhone\npass")
    assert (letter.lines, letter.doubtful) == (("pass",), ("Sent from my iPhone",))


def test_typing_inside_an_unmarked_quote_is_handed_on():
    letter = read(FIELDS + "\n" + REPORT.replace("D: entrench", "- D: entrench\nB: advance"))
    assert (letter.lines, letter.doubtful) == ((), ())
    assert letter.unmarked_quote == ("Your hand: #12 Sniper, #98 Woods", "D: entrench", "B: advance")


def test_a_quote_that_lost_its_opening_is_doubtful():
    headless = REPORT.replace(OPENING, "")
    assert read(f"pass\n{headless}").lines == ()
    assert "pass" in read(f"pass\n{headless}").doubtful
    assert read(f"pass\n{FIELDS}{headless}").lines == ("pass",)


def test_a_quote_marked_on_its_first_line_only_is_doubtful():
    assert read(f"> {REPORT}").lines == ()


def test_a_false_closing_does_not_end_the_quote():
    letter = read("pass\n" + REPORT.replace("Your hand", f"{CLOSING}\nYour hand"))
    assert (letter.lines, letter.doubtful) == (("pass",), ())


def test_the_overflow_of_a_rewrapped_quote_is_doubtful():
    full = "> Your hand: #98 Woods, #40 Brush, #41 Brush, #73 Movement, #75 Movement, #12"
    letter = read(f"> {OPENING}\n{full}\nSniper\n> Short\npass\n> {CLOSING}")
    assert (letter.lines, letter.doubtful) == (("pass",), ("Sniper",))
    flowed = read(f"{full}\npass\n> {CLOSING}", "Content-Type: text/plain; format=flowed")
    assert flowed.lines == ("pass",)


def test_a_line_that_a_mail_program_escaped_is_no_quote():
    text = ">From the hill, B fires at A.\n\nOn Monday, the referee wrote:\n>Your hand\n>From the deck\n>Fire 3"
    assert own(read(text)) == ("From the hill, B fires at A.",)
