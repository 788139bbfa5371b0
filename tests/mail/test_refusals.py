"""Whose trouble a refusal is. The wording follows what each provider is reported to say."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.mail import simplify
from referee.mail.compose import compose
from referee.mail.message import OPENING, Attachment, OutgoingMail
from referee.mail.refusals import Cause, cause_of
from referee.mail.transport.account import Account, LoginRefused
from tests.desk.post import Mail
from tests.mail.written import read

DAEMON = "mailer-daemon@provider.test"
OURS = "<7.k7q2@club.test>"


@pytest.mark.parametrize(
    ("refusal", "cause"),
    [
        ("5.2.0 STOREDRV.Submission.Exception:OutboundSpamException; Actual verdict is RefuseQuota", Cause.QUOTA),
        ("5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException", Cause.QUOTA),
        ("5.7.1 You have sent over 2000 messages per day", Cause.QUOTA),
        ("5.4.5 Daily user sending limit exceeded", Cause.QUOTA),
        ("5.7.1 Not authorised to send from this header address", Cause.AUTHORITY),
        ("5.7.1 <bob@a.test>: Relay access denied", Cause.AUTHORITY),
        ("5.1.8 Access denied, bad outbound sender", Cause.BLOCKED),
        ("5.7.0 This message was blocked because its content presents a potential security issue", Cause.CONTENT),
        ("5.3.4 Message too big", Cause.CONTENT),
        ("5.7.1 Refused by local policy", Cause.UNCLEAR),
        ("5.1.1 <spf.spam@content.test>: no", Cause.RECIPIENT),
        ("5.2.2 The user is over quota", Cause.RECIPIENT),
        ("5.7.1 <bob@a.test>: Recipient address rejected: Access denied", Cause.RECIPIENT),
    ],
)
def test_the_cause_of_a_refusal(refusal, cause):
    assert cause_of(refusal, None) is cause


@pytest.mark.parametrize(
    ("notice", "cause"),
    [
        ("You have reached a limit for sending mail. Your message was not sent.", Cause.QUOTA),
        (
            "Action: failed\nStatus: 5.7.1\nDiagnostic-Code: smtp; Message rejected.\n See /mail/answer/69585",
            Cause.BLOCKED,
        ),
        ("Perhaps it was spam.\n\nAction: failed\nStatus: 5.0.0\nDiagnostic-Code: smtp; 550 Who?", Cause.RECIPIENT),
        ("550 Never heard of him", Cause.RECIPIENT),
    ],
)
def test_a_bounce_is_judged_by_its_own_words(notice, cause):
    returned = f"Subject: sending limit v. virus\nMessage-ID: {OURS}\n\nStatus: 5.4.5 says Bob"
    letter = read(f"{notice}\n\n{returned}", sender=DAEMON)
    assert (letter.bounced, letter.bounce_cause) == ((OURS,), cause)


def test_our_message_id_is_found_where_outlook_moves_it():
    returned = f"Message-ID: <AM0PR@outlook.test>\nX-Microsoft-Original-Message-ID:\n {OURS}\n"
    assert OURS in read(f"Action: failed\nStatus: 5.1.1\n\n{returned}", sender=DAEMON).bounced


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(["Status:", "\n", "\n ", "=", "=\n", "5.1.1", "From:", "@", "é"]) | st.text("a.5 ")))
def test_fuzz_any_report_has_a_cause(pieces):
    letter = read("".join(pieces), sender=DAEMON)
    assert letter.automatic and letter.bounce_cause in Cause


@pytest.mark.parametrize(
    ("answer", "words", "lasting"),
    [
        ("535 5.7.139 Authentication unsuccessful, SmtpClientAuthentication is disabled", "Authenticated SMTP", True),
        ("535 5.7.139 Authentication unsuccessful, basic authentication is disabled", "--oauth", True),
        ("535 5.7.8 Username and Password not accepted", "Check the password", True),
        ("454 4.7.0 Too many login attempts, please try again later", "passes by itself", False),
        ("[UNAVAILABLE] Temporary authentication failure", "passes by itself", False),
    ],
)
def test_a_refused_login_is_explained(answer, words, lasting):
    error = Account("a.test", 1, "ann", "", "tls").refused_login(answer, by_token=False)
    assert words in str(error) and isinstance(error, LoginRefused) is lasting


def test_a_blocked_mail_gets_plainer_and_stays_in_its_thread():
    files, status = (Attachment("a.json", "application/json", b"{}"),), {"X-Referee-Status": "your-move"}
    draft = OutgoingMail("bob@a.test", "Zoë [x]", "Hand: é", OURS, "<p>é</p>", "r+x@c.test", ("<a@b>",), status, files)
    forms = [Mail(compose(draft, "r@c.test", "Réf, the", datetime(2030, 1, 1, tzinfo=UTC)), False)]
    while form := simplify.next_form(forms[-1].raw):
        forms.append(Mail(simplify.simplified(forms[-1].raw, form, "Blocked."), False))
    whole, text, notice = forms
    assert "Blocked. Hand: é" in text and text.text.count(OPENING) == 1 and not (text.html or text.files)
    assert "Hand" not in notice and (text.status, notice.status) == ("your-move", "info")
    for name in ("From", "To", "Reply-To", "Subject", "Message-ID", "In-Reply-To", "Date"):
        assert whole[name] == text[name] == notice[name]
