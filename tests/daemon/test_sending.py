import asyncio
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import pytest
from aiosmtpd.smtp import SMTP

from referee.daemon import sender
from referee.daemon.send_quota import Quota
from referee.mail.transport.account import Account
from referee.store import outbox
from tests.daemon.tiny import in_background, until

NOON, DAY = datetime(2030, 1, 1, 12, tzinfo=UTC), timedelta(days=1)


class Relay:
    """An SMTP server that gives each recipient the replies listed for him, and then takes his mail."""

    def __init__(self):
        self.at_rcpt, self.at_data, self.taken, self.connections = {}, {}, [], 0

    async def handle_RCPT(self, server, session, envelope, address, options):
        if replies := self.at_rcpt.get(address):
            return replies.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if replies := self.at_data.get(envelope.rcpt_tos[0]):
            return replies.pop(0)
        self.taken.append(envelope.content.decode().strip())
        return "250 OK"

    def session(self):
        self.connections += 1
        return SMTP(self, hostname="relay.test")

    @asynccontextmanager
    async def listening(self):
        async with await asyncio.get_running_loop().create_server(self.session, "127.0.0.1", 0) as server:
            yield server.sockets[0].getsockname()[1]


@pytest.fixture
def relay(site, monkeypatch):
    monkeypatch.setattr(sender, "FIRST_RETRY", timedelta(seconds=0.1))
    relay = Relay()
    with in_background(relay.listening()) as port:
        site.smtp = Account("127.0.0.1", port, "", "", "none")
        yield relay


def queue(site, tags):
    with site.tx() as tx:
        for tag in tags.split():
            tx.queue(f"{tag[0]}@a.test", tag.encode(), tag=tag, low="solo" in tag)


def test_a_bad_recipient_holds_up_nobody_and_a_slow_one_keeps_his_order(site, relay):
    relay.at_rcpt = {"a@a.test": ["450 4.2.0 Greylisted"] * 2, "b@a.test": ["550 5.1.1 No such user"]}
    queue(site, "a1 a2 b1 c1")
    with site.serving():
        until(lambda: len(site.desk.events) == 4)
    assert relay.taken == ["c1", "a1", "a2"]
    assert ("undeliverable", "b1", "b@a.test") in site.desk.events
    assert relay.connections == 1


def test_mail_put_off_too_often_is_given_up(site, relay, monkeypatch):
    monkeypatch.setattr(sender, "MOST_ATTEMPTS", 1)
    relay.at_rcpt = {"a@a.test": ["452 4.2.2 Mailbox full"] * 2}
    queue(site, "a1")
    with site.serving():
        until(lambda: site.desk.events)
    assert site.desk.events == [("undeliverable", "a1", "a@a.test")]


def test_the_providers_own_quota_is_not_the_recipients_fault(site, relay):
    relay.at_data = {"a@a.test": ["550 5.4.5 Daily user sending limit exceeded"] * 2}
    queue(site, "a1")
    with site.serving():
        until(lambda: site.desk.events)
    assert site.desk.events == [("sent", "lobby", "a1")]


def test_a_desk_that_fails_on_hearing_of_a_mail_does_not_repeat_it(site, relay):
    site.desk.sent = lambda *_: 1 / 0
    queue(site, "a1")
    with site.serving():
        until(lambda: len(relay.taken) == 2)
    assert relay.taken[0] == "a1" and "ZeroDivisionError" in relay.taken[1]


def test_the_last_of_the_quota_is_shared_and_remembered(site, relay):
    site.set(send_limit="8/day")
    queue(site, "a1 a2 a3 a4 a5 a6 a7 a8 s1-solo")
    with site.serving():
        until(lambda: len(relay.taken) == 7)
    assert relay.taken[:6] == ["a1", "a2", "a3", "a4", "a5", "a6"] and "sent 6 of the 8" in relay.taken[6]
    queue(site, "b1 c1")
    with site.serving():
        until(lambda: len(relay.taken) == 8)
    with site.tx() as tx:
        assert (relay.taken[7:], outbox.count(tx.session)) == (["b1"], 4)


def test_the_quota_comes_back_mail_by_mail():
    quota = Quota(DAY, 2, [(NOON, "a"), (NOON + DAY / 2, "b")])
    assert quota.spent_until(NOON + DAY / 2) == NOON + DAY
    assert quota.must_wait("c", True, NOON + DAY / 2)
    assert quota.spent_until(NOON + DAY) is None
    assert not quota.must_wait("c", True, NOON + DAY)
