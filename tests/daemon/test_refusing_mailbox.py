"""A mailbox that refuses to move a mail, or hands over an empty header."""

import re
import time

from referee.daemon.fetcher import HANDLED
from referee.mail.transport import imap
from referee.mail.transport.imap import Imap, ImapRefused
from tests.daemon.tiny import mail, until


def test_one_refused_move_holds_up_neither_filing_nor_purging(site, monkeypatch, caplog):
    ann, own, move, stuck = site.player("ann"), site.player("referee"), Imap.move, []

    async def refusing(self, uids, folder):
        stuck[:] = stuck or uids[:1]
        if stuck[0] in uids:
            raise ImapRefused("refused MOVE")
        await move(self, uids, folder)

    monkeypatch.setattr(Imap, "move", refusing)
    own.put(HANDLED, mail(ann.address, own.address, "old", "old"), time.time() - 40 * 86400)
    for subject in ("one", "two", "three"):
        ann.send("move", subject)
    with site.serving():
        until(lambda: own.subjects(HANDLED) == ["two", "three"] and "move that mail by hand" in caplog.text)
        stuck[0] = 0
        until(lambda: not own.subjects())
    assert own.subjects(HANDLED) == ["two", "three", "one"]


def test_an_order_whose_header_comes_empty_is_fetched_again(site, monkeypatch):
    ann, fetched, empty = site.player("ann"), imap._fetched, [True] * 3

    def without_header(lines):
        for attributes, content in fetched(lines):
            yield attributes, b"" if re.search(rb"BODY\[HEADER", attributes) and empty and empty.pop() else content

    monkeypatch.setattr(imap, "_fetched", without_header)
    ann.send("move")
    with site.serving():
        assert ann.expect(1) == ["1: move"]
    assert not empty
