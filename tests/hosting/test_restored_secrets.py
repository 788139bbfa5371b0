import pytest

from tests.daemon.tiny import until
from tests.dice.counter import entries, save, verify
from tests.hosting.club import Club


@pytest.mark.slow
def test_a_secret_roll_a_plot_and_parts_come_back_from_the_mailbox(site, tmp_path):
    def told(member, words):
        until(lambda: any(words in letter for letter in [*member.news(), *member.box.values()]))
        return next(letter for letter in member.box.values() if words in letter)

    key = site.run("init").split()[-1]
    site.serve()
    ann, ben, _ = Club(site).members
    ann.send(f"secret roll d1000 to {ben.address}\n\nplot to {ben.address}:\nC4, C5\nend plot")
    until(lambda: list(ann.news()))
    ann.reply(*ann.box.values(), "yes")
    rolled = told(ann, "Only you see the result")
    ann.reply(rolled, f"seal in parts to {ben.address}, up to 2 parts:\nKursk: go\nOrel: stay\nMinsk: wait\nend seal")
    ben.reply(told(ben, "an envelope in parts"), "open part Kursk")
    asked = told(ben, "| go")
    site.stop()
    site.state, site.environment["REFEREE_RECOVERY_KEY"] = site.folder / "restored", key
    site.run("restore", "--from-mailbox")
    site.serve()
    ann.reply(rolled, "reveal roll 1")
    (shown,), (made,) = (entries(each, "secret roll") for each in (told(ben, "reveals secret roll"), rolled))
    assert shown["proof"] == made["proof"]
    ben.reply(asked, f"open part Orel\n\nplot to {ann.address}:\nC5, C6\nend plot")
    assert told(ben, "| stay") and told(ben, "nowhere else: | C5 ")
    ben.reply(asked, "open part Minsk")
    assert told(ben, "allowed only 2") and verify(save(tmp_path / "mail", ben.box.values()))[0] == 0
