"""A name server that does not answer holds up only the mail that needs it."""

from datetime import UTC, datetime
from types import SimpleNamespace

import dns.asyncresolver
import dns.exception
import dns.resolver
import pytest

from referee.daemon.account import dkim_keys
from referee.mail.parse.sender_auth import signed
from tests.daemon.tiny import mail, until
from tests.games import swept
from tests.mail import test_authentic


@pytest.mark.parametrize("end", swept(["answer", "no such name", "silence"]))
def test_a_time_out_defers_the_mail_and_others_go_on(site, monkeypatch, end):
    asked, handled, name_server = [], [], SimpleNamespace(state="silence")

    async def resolve(name, kind, lifetime):
        asked.append(name.to_text())
        if name_server.state == "answer":
            return [SimpleNamespace(strings=[test_authentic.dns(name)])]
        raise dns.exception.Timeout if name_server.state == "silence" else dns.resolver.NXDOMAIN

    def handle(tx, letter, raw, arrived):
        handled.append((letter.lines[0], signed(raw, letter.sender, datetime.now(UTC), dkim_keys.known_key)))

    monkeypatch.setattr(dns.asyncresolver, "resolve", resolve)
    monkeypatch.setattr(dkim_keys, "_ANSWERS", {})
    monkeypatch.setattr(dkim_keys, "RETRY", 0.02)
    monkeypatch.setattr(dkim_keys, "PATIENCE", 1 if end == "silence" else 600)
    site.set(sender_check="dkim")
    site.desk.handle = handle
    order = test_authentic.sign(mail("ann@home.test", site.login, "order", "[g1]").as_bytes())
    with site.player("referee").imap() as imap:
        imap.append("INBOX", None, None, order)
    for sender, text, subject in [("bob", "claim", "[g1]"), ("cy", "help", "hello"), ("cy", "move", "[g2]")]:
        site.player(sender).send(text, subject)
    with site.serving():
        until(lambda: len(handled) >= 2 and len(asked) > 2)
        name_server.state = end
        until(lambda: len(handled) == 4)
    assert set(asked) == {"s._domainkey.home.test."}
    assert handled == [("help", False), ("move", False), ("order", end == "answer"), ("claim", False)]
