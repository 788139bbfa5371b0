import pytest

from tests.mail.written import read

DAEMON = "Mail Delivery <MAILER-DAEMON@home.test>"
RETURNED = "From: referee@club.test\nMessage-ID:\n <7.k7q2@club.test>\n\nWarning: your hand"


@pytest.mark.parametrize(
    "field",
    [
        "X-Referee-Status: info",
        "Auto-Submitted: auto-replied; owner=ann",
        "Precedence: bulk",
        "Precedence: auto_reply",
        "List-Id: <club.x.test>",
        "X-Autoreply: yes",
        "Return-Path: <>",
        "Subject: Automatic reply: Game 7",
        "Subject: Out of Office Re: Game 7",
        "Subject: =?utf-8?q?R=C3=A9ponse_automatique_:_Game_7?=",
        "Subject: Undeliverable: Game 7",
        "Subject: complaint about message from 192.0.2.7",
    ],
)
def test_machines_are_known(field):
    assert read("pass", field).automatic


@pytest.mark.parametrize(
    "field",
    [
        "Auto-Submitted: no",
        "Precedence: normal",
        "X-Auto-Response-Suppress: All",
        "List-Unsubscribe: <mailto:u@relay.test>",
        "Return-Path: <ann@home.test>",
        "Subject: auto",
        "Subject: Re: Automatic reply: Game 7",
        "Subject: Out of office next week, so here is my move",
    ],
)
@pytest.mark.parametrize("sender", ["ann@home.test", "postmaster@home.test"])
def test_a_person_is_never_taken_for_one(field, sender):
    assert not read("I am out of the office.\n> Auto-Submitted: auto-replied", field, sender=sender).automatic


@pytest.mark.parametrize(
    ("notice", "lasting"),
    [
        ("Action: failed\nStatus: 5.1.1", True),
        ("Action: delayed\nStatus: 4.4.1", False),
        ("Action: delivered\nStatus: 2.0.0", False),
        ("550 no such user", True),
        ("Delayed. This is not a permanent failure.", False),
    ],
)
def test_only_a_lasting_failure_has_bounced(notice, lasting):
    letter = read(f"{notice}\n\n{RETURNED}", sender=DAEMON)
    assert letter.automatic
    assert letter.bounced == (("<7.k7q2@club.test>",) if lasting else ())


def test_a_player_who_quotes_a_bounce_has_not_bounced():
    assert read(f"Action: failed\n\n{RETURNED}").bounced == ()


def test_a_postmasters_transcript_and_a_list_servers_notice_are_machines():
    assert read(
        "Sent: RCPT TO:<ann@home.test>\n550 unknown", "Subject: Re: Game 7", sender="postmaster@x.test"
    ).automatic
    assert read("Loop alert", "X-MLServer: fml").automatic
