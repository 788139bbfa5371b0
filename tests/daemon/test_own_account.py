"""Trouble with the referee's own account is not blamed on a player."""

import asyncio
import urllib.error
import urllib.request
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from referee.daemon import runtime, sender
from referee.daemon.account import alarm, unsent
from referee.mail.compose import compose
from referee.mail.message import OutgoingMail
from referee.mail.transport.account import LoginRefused
from referee.store import outbox, sent_mail
from tests.daemon.test_sending import queue, relay  # noqa: F401
from tests.daemon.tiny import mail, until
from tests.servers import free_ports

pytestmark = pytest.mark.slow  # most of them wait for a running daemon to try again
QUOTA_NOTICE = "You have reached a limit for sending mail. Your message was not sent."


@pytest.fixture
def health(site, monkeypatch):
    monkeypatch.setattr(alarm, "POLL", 0.05)
    site.set(metrics_port=(port := free_ports()))

    def ask():
        try:
            with urllib.request.urlopen(f"http://127.0.0.1:{port}/health") as answer:
                return answer.read().decode()
        except urllib.error.HTTPError as error:
            return f"{error.code} {error.read().decode()}"

    return ask


def queue_report(site, name, text="Your hand"):
    draft = OutgoingMail("a@a.test", name, text, f"<{name}@local.test>", f"<p>{text}</p>")
    with site.tx() as tx:
        tx.queue(draft.to, compose(draft, site.login, "Referee", datetime.now(UTC)), tag=name, lane="g1")


def bounce(site, name, notice, message_id="Message-ID"):
    text = f"{notice}\n\n{message_id}: <{name}@local.test>\n"
    site.player("referee").put("INBOX", mail("mailer-daemon@local.test", site.login, text, "Failure"))


@pytest.mark.parametrize(
    ("stage", "refusal"),
    [
        ("at_data", "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException; Actual verdict is RefuseQuota"),
        ("at_data", "551 5.7.1 Not authorised to send from this header address"),
        ("at_rcpt", "554 5.7.1 You may send 100 messages per day"),
        ("at_data", "550 5.4.5 Daily user sending limit exceeded"),
        ("at_data", "554 Nein"),
    ],
)
def test_a_refusal_of_our_account_keeps_the_mail_and_warns_the_host(site, relay, health, monkeypatch, stage, refusal):  # noqa: F811
    monkeypatch.setattr(sender, "MOST_ATTEMPTS", 0)
    monkeypatch.setattr(sender, "LONGEST_RETRY", timedelta(seconds=0.1))
    delayed = []
    site.desk.delayed = lambda tx, lane, recipient, *_: delayed.append(recipient) or ""
    setattr(relay, stage, {who: [refusal] * 10_000 for who in ("a@a.test", "host@local.test")})
    queue(site, "a1 a2")
    with site.serving():
        assert site.player("referee").expect(1) == ["Referee: mail is not getting out"]
        assert health().startswith("503 mail account: The provider refuses mail (SMTP 55")
        assert not site.desk.events and "a@a.test" in delayed
        setattr(relay, stage, {})
        until(lambda: len(relay.taken) == 3 and health() == "ok\n")
    assert site.desk.events == [("sent", "lobby", "a1"), ("sent", "lobby", "a2")]


@pytest.mark.parametrize("refusal", ["552 5.7.0 Its content presents a potential security issue", "554 5.7.1 No"])
@pytest.mark.parametrize("times", [1, 2, 3])
def test_a_mail_blocked_for_its_content_holds_up_no_other(site, relay, monkeypatch, refusal, times):  # noqa: F811
    handle, forms = relay.handle_DATA, ["text/html", "Your hand", "<one@"][:times]

    async def filtering(server, session, envelope):
        text = envelope.content.decode()
        if "<one@" in text and any(form in text for form in forms):
            queue(site, "b")
            return refusal
        return await handle(server, session, envelope)

    relay.handle_DATA = filtering
    queue_report(site, "one")
    queue_report(site, "two")
    with site.serving():
        until(lambda: ("sent", "g1", "two") in site.desk.events and any("for its content" in m for m in relay.taken))
    forms = [text for text in relay.taken if "<one@" in text]
    assert ["Your hand" in text for text in forms] == [[True], [False], []][times - 1]
    assert (("sent", "g1", "one") in site.desk.events) is (times == 1)
    assert {event[0] for event in site.desk.events} == {"sent"}


@pytest.mark.parametrize("field", ["Message-ID", "X-Microsoft-Original-Message-ID"])
def test_a_mail_that_bounces_for_our_quota_is_sent_again(site, relay, health, field):  # noqa: F811
    handled = []
    site.desk.handle = lambda tx, letter, *_: handled.append(letter.bounced)
    queue_report(site, "one")
    with site.serving():
        until(lambda: site.desk.events)
        for _ in range(2):
            bounce(site, "one", QUOTA_NOTICE, field)
        until(lambda: "quota is spent" in health() and "not getting out" in relay.taken[-1])
        assert health().startswith("503")
        queue_report(site, "two")
        with site.tx() as tx:
            (waiting,) = sent_mail.to_resend(tx.session)
            assert waiting.resend_at > datetime.now(UTC) + timedelta(minutes=10)
    with site.tx() as tx:
        sent_mail.to_resend(tx.session)[0].resend_at = datetime.now(UTC)
    with site.serving():
        until(lambda: len(site.desk.events) == 3 and health() == "ok\n")
        bounce(site, "one", "550 5.1.1 user unknown", field)
        until(lambda: handled)
    assert relay.taken.count(relay.taken[0]) == 2 and handled == [("<one@local.test>",)]


def test_a_mail_that_bounces_for_its_content_is_sent_as_text(site, relay):  # noqa: F811
    queue_report(site, "one")
    with site.serving():
        until(lambda: site.desk.events)
        bounce(site, "one", "552 5.7.0 blocked for its content")
        until(lambda: len(site.desk.events) == 2)
    assert "its text alone" in relay.taken[-1] + relay.taken[-2]


def test_bounces_stop_no_clock_for_ever_and_old_copies_go(site):
    start, report = datetime(2030, 1, 1, tzinfo=UTC), outbox.Outgoing(recipient="a@a.test", lane="g", tag="", low=False)
    letter = SimpleNamespace(bounced=["<x>"], bounce_cause=unsent.Cause.QUOTA)
    daemon = SimpleNamespace(desk=site.desk, mails=SimpleNamespace(labels=lambda _: SimpleNamespace(inc=int)))
    with site.tx() as tx:
        taken = []
        for day in range(32):
            moment = start + timedelta(days=day)
            unsent.resend_due(tx, moment)
            sent_mail.keep(tx.session, tx.keys, report, "<x>", b"text", moment)
            sent_mail.expire(tx.session, moment)
            taken.append(unsent.take_back(daemon, tx, letter, moment))
        sent_mail.expire(tx.session, moment + timedelta(days=3))
        assert taken == [True] * 31 + [False] and not sent_mail.sendings(tx.session, tx.keys, ["<x>"])


async def test_a_wrong_password_is_tried_ever_more_seldom(monkeypatch):
    pauses, daemon = [], runtime.Runtime.__new__(runtime.Runtime)
    daemon.troubles = {}

    async def note(seconds):
        pauses.append(seconds)

    async def log_in():
        if len(pauses) < 6:
            raise LoginRefused("refused")

    monkeypatch.setattr(asyncio, "sleep", note)
    await daemon.keep_trying("fetcher", log_in)
    assert pauses == [2, 300, 900, 3600, 3600, 3600]
