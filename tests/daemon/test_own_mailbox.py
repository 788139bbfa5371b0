"""The referee as a guest in someone's own mailbox."""

from datetime import timedelta

import pytest

from referee.daemon.fetcher import HANDLED
from referee.daemon.runtime import now
from referee.store import inbox
from tests.daemon.tiny import MARK, mail, until

FRIEND, HOST = "friend@local.test", "host@local.test"


@pytest.mark.parametrize(
    "settings",
    [{"address": "host+referee@local.test"}, {"address": HOST, "alias": "host+referee@local.test"}],
)
def test_personal_mail_is_left_alone_while_the_host_plays(site, settings):
    site.set(**settings)
    site.login, site.desk.address = HOST, settings["address"]
    host, friend = site.player("host", "host+referee@local.test"), site.player("friend")
    host.put("INBOX", mail(FRIEND, host.referee, "move", "old"), now() - timedelta(hours=1))
    host.put("Junk", mail(FRIEND, host.referee, "move", "pills"))
    host.put("Sent", mail(HOST, FRIEND, "move", "my own"))
    for to in (HOST, "host+shop@local.test", "host+refereeing@local.test"):
        friend.send("move", "dinner", to)
    flags = host.fetch(parts="(UID FLAGS)")
    with site.serving():
        host.send("one")
        host.expect(1, HANDLED)
        host.send("two", to="host+referee+g1@local.test")
        host.expect(2, HANDLED)
        host.send("three", f"Re: {MARK}", to=HOST)
        host.expect(3, HANDLED)
        until(lambda: len(site.desk.events) == 3)
    assert host.subjects() == ["old", "dinner", "dinner", "dinner", "1: one", "2: two", "3: three"]
    assert host.fetch(parts="(UID FLAGS)")[:4] == [line.replace(b"\\Recent", b"") for line in flags]
    assert (host.subjects("Junk"), host.subjects("Sent"), friend.subjects()) == (["pills"], ["my own"], [])


def test_marked_mail_is_rescued_from_spam(site):
    ann, referee = site.player("ann"), site.player("referee")
    with site.serving():
        referee.put("Junk", mail(ann.address, ann.referee, "unmarked"))
        referee.put("Junk", mail(ann.address, ann.referee, "marked", MARK))
        assert ann.expect(1) == ["1: marked"]
        until(lambda: referee.subjects("Junk") == ["hello"])


def test_sent_copies_are_filed_and_deleted_in_time(site):
    referee = site.player("referee")
    referee.put(HANDLED, mail(FRIEND, referee.address, "move", "31 days old"), now() - timedelta(days=31))
    referee.put(HANDLED, mail(FRIEND, referee.address, "move", "29 days old"), now() - timedelta(days=29))
    for to in (FRIEND, HOST):
        copy = mail(referee.address, to, "a hand", f"to {to}")
        copy["X-Referee-Status"] = "your-move"
        referee.put("Sent", copy)
    with site.serving():
        until(lambda: referee.subjects(HANDLED) == ["29 days old", f"to {FRIEND}"])
    assert referee.subjects("Sent") == [f"to {HOST}"]


def test_a_changed_uidvalidity_loses_nothing_repeats_nothing_and_moves_no_stranger(site):
    site.set(address="referee+game@local.test")
    ann, referee = site.player("ann", "referee+game@local.test"), site.player("referee")
    with site.serving():
        first = ann.send("one")
        referee.expect(1, HANDLED)
    with site.tx() as tx:
        inbox.note_unfiled(tx.session, "INBOX", inbox.cursors(tx.session)["INBOX"][0], 1)
        inbox.advance(tx.session, "INBOX", inbox.cursors(tx.session)["INBOX"][0], 50)
    with referee.imap() as imap:
        imap.rename("INBOX", "Former")
    ann.send("private", "dinner", referee.address)
    ann.post(first)
    ann.send("two")
    with site.serving():
        assert ann.expect(2) == ["1: one", "2: two"]
        referee.expect(3, HANDLED)
    assert referee.subjects() == ["dinner"]


def test_a_from_that_the_provider_rewrote_loses_no_reply_and_leaves_no_copy_in_sent(site):
    """Gmail sends as you@ what was written as you+referee@."""
    site.login = "you@local.test"
    site.set(address="you+referee@local.test", host_address=site.login)
    you, bob = site.player("you"), site.player("bob", writes_to=site.login)
    report = mail(site.login, bob.address, "your hand", f"report {MARK}")
    report["X-Referee-Status"] = "your-move"
    you.put("Sent", report)
    bob.send("move", f"Re: report {MARK}")
    with site.serving():
        assert bob.expect(1) == ["1: move"]
        you.expect(2, HANDLED)
    assert not you.subjects("Sent")
