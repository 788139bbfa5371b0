"""Mail in shapes that have broken other systems, through one running referee. The mails are model-written."""

import email
import email.policy
import html
import imaplib
import textwrap
from email.utils import make_msgid
from itertools import count

import pytest

from tests.e2e.outside import HOST, PATIENCE, Mail, Player, Server, begin, play, until
from tests.mail.odd_mail import PGP_SIGNED, signed

TERMS = "scenario A german vs american"
TALK = "say That was a lucky shot and you know it as well as I do"
FIELDS = "From: Referee <referee@local.test>\nSent: Monday, March 2, 2026 9:00 AM\nTo: You\nSubject: Up Front"
NAMES = (f"player{number}" for number in count())


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("mail")).running() as running:
        yield running


class Table:
    """A game that the tests share, and the player whose turn it is."""

    def __init__(self, server):
        self.mover, self.other = play(*begin(server, next(NAMES), next(NAMES)), until_turn=1)

    @property
    def order(self):
        """A turn that changes nothing on the table."""
        card = next(mail.hand[0] for mail in reversed(self.mover.box) if mail.hand)
        return f"discard #{card.rpartition('#')[2]}"

    def draft(self, text, rich=None):
        message = self.mover.draft("", self.mover.last)
        message.set_content(text)
        if rich:
            message.add_alternative(rich, subtype="html")
        return message

    def plays(self, message):
        """Send the turn. Returns the answer, and the talk that the opponent got."""
        mover, other, turn = self.mover, self.other, self.mover.last.turn
        answer = mover.send(message)
        assert answer.status == "waiting" and answer.turn == turn + 1, answer
        heard = ""
        while other.receive().status == "info":
            heard += other.last.text
        self.mover, self.other = other, mover
        return answer, " ".join(heard.split())


@pytest.fixture(scope="module")
def table(server):
    return Table(server)


def known(server):
    """A player who has a mail from the referee to reply to."""
    player = Player(server, next(NAMES))
    player.send(player.draft("games"))
    player.reply("yes")
    return player


def lines_as_html(text):
    return "".join(f"<div>{html.escape(line) or '<br>'}</div>" for line in text.split("\n"))


SIGNATURES = [
    "Cheers,\nFrank",
    "Ed",
    "E: jo@example.org",
    "History Department",
    "Building 4, Room 12",
    "Best regards\nFrank Ray\nHistory\nSay hello to our new brochure\nAdvance Auto Parts\n12 Hill Street",
    "-- \nGroup Finance",
]


@pytest.mark.parametrize("signature", SIGNATURES)
def test_a_signature_sinks_no_turn(table, signature):
    assert not table.plays(table.mover.draft(f"{table.order}\n\n{signature}", table.mover.last))[1]


def test_a_signature_sinks_no_challenge_acceptance_or_roll(server):
    signature = "\n\n" + "\n".join(SIGNATURES[1:5])
    one, other = known(server), Player(server, next(NAMES))
    assert one.reply(f"challenge {other.address} {TERMS}{signature}").status == "waiting"
    other.receive()
    assert other.reply(f"accept{signature}").status == "waiting"
    roller = known(server)
    assert "2d6: [" in roller.reply(f"roll 2d6 to {other.address}{signature}").text


def test_an_order_below_a_sign_off_is_not_lost(table):
    assert "Good luck" in table.plays(table.draft(f"Hello\nCheers, Al\n{table.order}\nPS: say Good luck"))[1]


@pytest.mark.parametrize("above", ["Cheers, Al\nPS:", "Cheers,\nAl\n", "-- \nAl\n"])
def test_an_order_in_his_own_words_below_a_sign_off_holds_the_turn(table, above):
    answer = table.mover.send(table.draft(f"{table.order}\n{above} B fires at D"))
    assert answer.status == "refused" and "B fires at D" in answer.text


def test_a_footer_below_outlooks_quote(table):
    table.plays(table.draft(f"{table.order}\n\n{FIELDS}\n\n{table.mover.last.text}\nAcme Ltd\nBuilding 2, Mill Park"))


def test_a_footers_link_is_not_obeyed(server):
    one, other = known(server), Player(server, next(NAMES))
    message = one.draft("", one.last)
    message.set_content(f'<p>challenge {other.address} {TERMS}<p><a href="https://x.test">Unsubscribe</a>', "html")
    assert one.send(message).status == "waiting" and other.receive().status == "invited"


@pytest.mark.parametrize("private", ["Reminder for me: keep the sniper", "555 0100 1234"])
@pytest.mark.parametrize("form", ["plain", "html"])
def test_a_private_line_is_not_joined_to_talk(table, private, form):
    text = f"{table.order}\n{TALK}\n{private}"
    answer, heard = table.plays(table.draft(text, lines_as_html(text) if form == "html" else None))
    assert 'as well as I do"' in heard and private not in heard
    assert private in answer.text


def test_a_misspelt_setting_is_not_joined_to_talk(table):
    table.mover.send(table.draft(f"{TALK}\naks conceal at 5"))
    assert "aks" not in table.plays(table.draft(table.order))[1]


def test_a_private_line_is_not_joined_to_a_rolls_purpose(server):
    one, other = known(server), Player(server, next(NAMES))
    answer = one.reply(f"roll 2d6 to {other.address} for the attack on the bridge\nReminder for me: keep the sniper")
    assert "keep the sniper" in answer.text
    assert "on the bridge" in other.receive().text and "sniper" not in other.last.text


def test_line_breaks_that_only_the_html_has(table):
    rich = f"<div>say Good luck</div><div>{table.order}</div><div>Sent from my Galaxy</div>"
    assert '"Good luck"' in table.plays(table.draft(f"say Good luck{table.order}Sent from my Galaxy", rich))[1]


def test_struck_text(table):
    rich = f"<div><strike>A: entrench</strike></div><div>{table.order}</div>"
    assert "A: entrench" not in table.plays(table.draft(f"A: entrench\n{table.order}", rich))[0].section(
        "WHAT HAPPENED"
    )


@pytest.mark.parametrize("style", ['name="quote" style="border-left:2px solid #C3D9E5"', 'class="yahoo_quoted"'])
def test_a_quote_drawn_by_style(table, style):
    quoted = table.mover.last.message.get_body(("html",)).get_content()
    message = table.draft("")
    message.set_content(f"<div {style}>{lines_as_html(FIELDS)}{quoted}</div><div>{table.order}</div>", "html")
    table.plays(message)


@pytest.mark.parametrize("width", [20, 33, 47, 60, 72])
def test_a_quote_wrapped_at_any_width(table, width):
    quote = "\n".join(textwrap.fill(f"> {line}", width) for line in table.mover.last.text.split("\n"))
    table.plays(table.draft(f"{table.order}\n\nOn Monday, the referee wrote:\n{quote}"))


def test_a_gateways_repeat_of_the_report(table):
    report = table.mover.last.text
    banner = f"{' '.join(report.split())[:250]}\n\nThis Message Is From an External Sender"
    table.plays(table.draft(f"{table.order}\n\n{FIELDS}\n\n{banner}\n\n{report}"))


def test_a_commands_neighbour(server):
    one, other = known(server), next(NAMES)
    answer = one.reply(f"Roll 2d6 to {other}@local.test\nThen roll 1d6 to {other}@local.test\nand one for luck")
    assert "2d6: [" in answer.text and "1d6: [" in answer.text and "one for luck" in answer.text


def test_a_late_mail(table):
    player = table.mover
    refusal = player.reply("A: fire 9 at Q")
    assert refusal.status == "refused"
    order = table.order
    table.plays(player.draft(order, refusal))
    table.plays(table.draft(f"{table.order}\nsay Your go"))
    talk = player.box[-2]
    assert "current report" in player.send(player.draft(order, refusal)).text
    table.plays(table.draft(table.order))
    table.plays(table.draft(table.order))
    assert player.send(player.draft(table.order, talk)).status == "refused"


@pytest.mark.parametrize(("invited_as", "writes_as"), [("bobray", "bob.ray"), ("cy+games", "cy")])
def test_two_spellings_are_linked_by_one_confirmation(server, invited_as, writes_as):
    one, reader, writer = known(server), Player(server, invited_as), Player(server, writes_as)
    one.reply(f"challenge {reader.address} {TERMS}")
    server.post(writer.draft("accept", reader.receive()))
    assert reader.receive().status == "confirm"
    server.post(writer.draft("yes", reader.last))
    assert reader.receive().status == "waiting" and one.receive().status == "your-move"
    server.post(writer.draft("status", reader.last))
    assert reader.receive().status == "info"


def test_an_address_that_is_not_ascii(server):
    one = known(server)
    one.reply(f"challenge jörg@local.test {TERMS}")
    with imaplib.IMAP4(HOST, server.imap_port, PATIENCE) as imap:
        imap.authenticate("PLAIN", lambda _: "\0jörg@local.test\0any".encode())
        until(lambda: int(imap.select(readonly=True)[1][0]))
        invitation = Mail(imap.fetch("1", "(BODY.PEEK[])")[1][0][1])
    server.post(Player(server, "jörg").draft("accept", invitation))
    assert one.receive().status == "your-move"
    one.reply(f"challenge bob@müller.test {TERMS}")  # a domain that this server does not have
    assert "could not be delivered" in one.receive().text


def test_signed_and_encrypted_mail(table):
    encrypted = table.draft("-----BEGIN PGP MESSAGE-----\n\nhQEMA\n-----END PGP MESSAGE-----")
    assert "is encrypted" in table.mover.send(encrypted).text
    table.plays(table.draft(PGP_SIGNED.format(table.order)))
    message = table.draft("")
    wrapper = email.message_from_bytes(signed(f"\r\n{table.order}\r\n".encode()), policy=email.policy.default)
    message.set_content(wrapper.get_content(), "application", "pkcs7-mime", filename="smime.p7m")
    table.plays(message)


@pytest.mark.parametrize(
    ("name", "field", "text"),
    [
        ("post_master", "X-Mailer", "550 no such user here\n  RCPT TO: 000@x.test"),
        ("neko-admin", "X-MLServer", "Duplicated Message-ID"),
    ],
)
def test_a_machine_gets_silence(server, name, field, text):
    machine = Player(server, name)
    notice = machine.draft(text)
    notice[field] = make_msgid()
    server.post(notice)
    assert (
        "challenge solo scenario B" in machine.send(machine.draft("challenge solo scenario B german vs american")).text
    )
