import smtplib
from contextlib import contextmanager

import pytest

from referee.mail.local_server.server import local_server
from referee.mail.parse.read import read_letter
from referee.mail.transport.account import MailError
from tests.daemon.tiny import Player, in_background, mail


@contextmanager
def ann_on(kept=None):
    with in_background(local_server(kept=kept)) as server:
        yield Player("ann@local.test", server.smtp_port, server.imap_port)


def test_tags_and_capitals_reach_the_inbox_with_or_without_a_login():
    with ann_on() as ann, smtplib.SMTP("127.0.0.1", ann.smtp_port, "player.test") as smtp:
        smtp.send_message(mail("bob@local.test", "Ann+g1@Local.Test", "text", "one"))
        smtp.login("bob@local.test", "anything")
        smtp.sendmail("bob@local.test", [ann.address], b"Subject: two\r\n\r\n" + b"long " * 1000)
        with pytest.raises(smtplib.SMTPRecipientsRefused):
            smtp.send_message(mail("bob@local.test", "ann@elsewhere.test", "text"))
        assert ann.subjects() == ["one", "two"]


def test_two_like_mails_with_no_id_can_be_told_apart():
    with ann_on() as ann, smtplib.SMTP("127.0.0.1", ann.smtp_port, "player.test") as smtp, ann.imap() as imap:
        for _ in range(2):
            smtp.sendmail("bob@local.test", [ann.address], b"From: bob@local.test\r\n\r\nauto")
        imap.select()
        assert len({read_letter(imap.fetch(n, "(BODY.PEEK[])")[1][0][1]).fingerprint for n in "12"}) == 2


def test_mail_flags_folders_and_uids_outlast_the_server(tmp_path):
    kept = tmp_path / "mail.db", b"k" * 32
    with ann_on(kept) as ann, ann.imap() as imap:
        for subject in ("first", "second", "third"):
            ann.send("Rally 3", subject, ann.address)
        imap.create("Old")
        imap.select()
        imap.uid("STORE", "2", "+FLAGS", "\\Seen")
        imap.uid("MOVE", "3", "Old")
        imap.rename("Old", "Older")
        status = imap.status("INBOX", "(UIDVALIDITY UIDNEXT UNSEEN)")
        before = ann.fetch(parts="(UID INTERNALDATE BODY.PEEK[])")
    with ann_on(kept) as ann, ann.imap() as imap:
        assert imap.status("INBOX", "(UIDVALIDITY UIDNEXT UNSEEN)") == status
        assert ann.fetch(parts="(UID INTERNALDATE BODY.PEEK[])") == before
        assert (ann.subjects(), ann.subjects("Older")) == (["first", "second"], ["third"])
    assert b"Rally" not in kept[0].read_bytes()


async def test_a_port_in_use_is_explained():
    async with local_server() as server:
        with pytest.raises(MailError, match="Choose another port"):
            await local_server(server.smtp_port).__aenter__()
