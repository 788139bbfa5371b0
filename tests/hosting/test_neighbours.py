"""The referee among other mail: its host's own, and that of machines which answer everything."""

import time
from datetime import UTC, datetime, timedelta

import pytest

from referee import audit
from referee.daemon.fetcher import HANDLED
from tests.daemon.tiny import mail, until
from tests.desk.post import TERMS
from tests.hosting.club import Club, Member

pytestmark = pytest.mark.slow
QUIET = 3  # seconds


def test_personal_mail_is_left_alone_while_the_host_plays_from_the_same_account(site):
    own, site.address = site.address, site.address.replace("@", "+referee@")
    site.environment |= {"REFEREE_ADDRESS": site.address, "REFEREE_HOST_ADDRESS": own}
    club = Club(site, [own])
    host, friend = club.members[0], Member(site.server, f"friend.{own}", site.address)
    challenge = f"challenge solo {TERMS}"

    def personal():
        """Each such mail by its folder, number and flags."""
        with host.imap() as imap:
            found = []
            for folder in "INBOX", "Junk", "Sent":
                imap.select(folder, readonly=True)
                uids = b",".join(imap.uid("SEARCH", "SUBJECT personal")[1][0].split())
                found += [(folder, line.partition(b"(")[2]) for line in imap.uid("FETCH", uids, "FLAGS")[1]]
        return [(folder, line.replace(b"\\Recent", b"").replace(b" )", b")")) for folder, line in found]

    host.put("INBOX", mail(friend.address, site.address, challenge, "personal"), datetime.now(UTC) - timedelta(hours=1))
    site.run("init")
    host.put("Junk", mail(friend.address, site.address, challenge, "personal"))
    host.put("Sent", mail(own, friend.address, challenge, "personal"))
    for to in own, own.replace("@", "+shop@"), own.replace("@", "+refereeing@"):
        friend.send(challenge, "personal", to)
    until(lambda: len(personal()) == 6)
    with host.imap() as imap:  # he has marked one for deletion, and may yet change his mind
        imap.select()
        imap.store("2", "+FLAGS", "\\Deleted")
    before = personal()
    site.serve()
    host.send(challenge)  # the mailbox's owner may play only solo
    club.play(lambda: club.moves >= 6)
    club.resigning = True
    club.play(lambda: club.results)
    ((log,),) = club.results.values()
    assert audit.verify(log).head.over
    until(lambda: all(letter["X-Referee-Status"] or letter["Subject"] == "personal" for letter in host.mails()))
    site.stop()
    assert personal() == before and not friend.subjects()
    assert sum("X-Referee-Status" in letter for letter in host.mails()) == len(host.box)
    assert len(host.subjects(HANDLED)) >= club.moves and "personal" not in host.subjects(HANDLED)


def until_quiet(count):
    """The count, once it has stood still."""
    last, since = count(), time.monotonic()
    while time.monotonic() - since < QUIET:
        if (now := count()) != last:
            last, since = now, time.monotonic()
        assert last < 100
        time.sleep(0.05)
    return last


def test_two_referees_set_on_each_other_fall_silent(sites):
    one, other = sites(), sites()
    boxes = [Member(site.server, site.address, site.address) for site in (one, other)]
    for site in one, other:
        site.run("init")
        site.serve()
    boxes[0].send("help", to=other.address)  # as if each had written to the other
    boxes[1].send(f"challenge solo {TERMS}", to=one.address)
    until(lambda: all(any("X-Referee-Status" in letter for letter in box.mails()) for box in boxes))
    assert until_quiet(lambda: sum(len(box.subjects()) + len(box.subjects(HANDLED)) for box in boxes)) == 4


@pytest.mark.rotated(quarter=3)
@pytest.mark.parametrize(("words", "invited"), [("I am away.", True), ("Thank you. Your ticket is {number}.", False)])
def test_a_responder_that_does_not_say_what_it_is_is_left_with_the_last_word(site, words, invited):
    site.run("init")
    site.serve()
    responder = Member(site.server, f"responder.{site.address}", site.address)
    if invited:
        club = Club(site)
        club.members[0].send(f"challenge {responder.address} {TERMS}")
        club.play(responder.subjects)
    else:
        responder.send("hello")
        responder.expect(1)

    def respond():
        for letter in responder.news():
            responder.reply(letter, words.format(number=len(responder.box)))
        return len(responder.box)

    assert 2 <= until_quiet(respond) <= 22
    site.settle()
