"""The real desk behind the real daemon, with only smtplib and imaplib."""

import pytest

from referee import audit
from referee.daemon.serve import running
from tests.daemon.tiny import Player, in_background, mail, until
from tests.desk.post import Mail
from tests.servers import free_ports

ANSWERS = {"confirm": "yes", "invited": "accept", "your-move": "auto"}


class Script(Player):
    read, result = 0, None

    def answer(self):
        with self.imap() as imap:
            count = int(imap.select(readonly=True)[1][0])
            new = imap.fetch(f"{self.read + 1}:*", "(BODY.PEEK[])")[1] if count > self.read else []
        letters = [Mail(part[1], False) for part in new if isinstance(part, tuple)]
        self.read += len(letters)
        for letter in letters:
            assert letter.status in (*ANSWERS, "waiting", "finished"), letter
            if letter.status == "finished":
                self.result = letter.files[f"{letter.game}.audit.json"]
            elif letter.status in ANSWERS:
                self.post(mail(self.address, letter["Reply-To"], ANSWERS[letter.status]))


@pytest.mark.slow
def test_a_script_plays_a_whole_game_across_a_restart(tmp_path):
    port = free_ports(2)
    ann, ben = (Script(f"{name}@local.test", port, port + 1) for name in ("ann", "ben"))

    def both_answer(done):
        ann.answer()
        ben.answer()
        return done()

    with in_background(running(tmp_path, (port, port + 1))):
        ann.send("challenge ben@local.test scenario A german vs american")
        until(lambda: both_answer(lambda: ann.read > 8))
    with in_background(running(tmp_path, (port, port + 1))):
        until(lambda: both_answer(lambda: ann.result and ben.result), patience=240)
    assert ann.result == ben.result
    assert audit.verify(ann.result).head.over
