"""A host who takes no backups loses his state folder at random moments, and gets it back from the mailbox."""

import json
import re
import shutil
import time
from collections import defaultdict
from contextlib import closing
from random import Random

import pytest

from referee import audit
from referee.audit.campaign.verifier import verify_campaign
from referee.store import games
from referee.store.database import Database
from referee.store.dice import RoundRow
from tests.desk.campaigning import THREE
from tests.desk.post import TERMS
from tests.dice.counter import entries, heading, save, verify
from tests.games import sized
from tests.hosting.club import Club
from tests.rules.written import FORD

pytestmark = pytest.mark.slow
LOSSES = sized(6, 30)


class BusyClub(Club):
    """Two plain games, one of the host's scenario, his campaign and a ladder match; and a roll now and then."""

    def __init__(self, site):
        super().__init__(site)
        self.campaign, self.rolls, self.games = "", 0, 4

    def letters(self):
        return [letter for member in self.members for letter in member.box.values()]

    def ask(self, member, text, answered):
        before = len(member.box)
        member.send(text)
        self.play(lambda: any(map(answered, list(member.box.values())[before:])))

    def open(self):
        ann, ben, cy = self.members
        for member in self.members:
            self.ask(member, "ladder join", lambda letter: "(you)" in letter)
        self.personal = list(ann.box.values())[-1]
        cy.send(f"ladder challenge {ben.address.partition('@')[0]} {TERMS}")
        ann.send(f"challenge {ben.address} {TERMS}")
        ben.send(f"challenge {cy.address} {TERMS}")
        cy.send(f"challenge {ann.address} scenario ford german vs russian")
        ben.send(f"challenge {ann.address} campaign three german vs american")

    def _move(self, member, letter):
        if "Three Patrols" in letter["Subject"] and ", battle " not in letter["Subject"]:
            self.campaign = letter.game
            member.reply(letter, "ok")
        elif ", battle " in letter["Subject"] and int(letter["X-Referee-Turn"]) >= 4:
            member.reply(letter, "resign")
        else:
            super()._move(member, letter)
            if self.moves % 5 == 0 and not self.resigning:
                self.rolls += 1
                self.members[0].reply(self.personal, f"roll d1000 to {self.members[1].address} for move {self.moves}")

    def of_the_hosts_scenario(self):
        return {
            letter.game for letter in self.letters() if letter.status == "invited" and "ford" in letter.text.lower()
        }

    def slips(self):
        return [
            letter for letter in self.members[0].box.values() if any(name.startswith("dice") for name in letter.files)
        ]

    def check_nothing_sent_is_lost(self):
        """Every signed head and every roll that anyone holds is in the restored store."""
        logs = defaultdict(list)
        url = self.site.environment.get("REFEREE_DATABASE_URL")
        with closing(Database.open(self.site.state, url)) as database, database.reading() as session:
            for letter in self.letters():
                if letter.game and not logs[letter.game]:
                    assert session.get(games.GameRow, letter.game)
                    for page in games.pages(session, letter.game):
                        lines = database.keys.open(page.entries, "log", letter.game, page.first).splitlines()
                        logs[letter.game] += [json.loads(line)["check"] for line in lines]
                for head in audit.find_heads(letter.text):
                    assert head.hash.startswith(logs[letter.game][head.count - 1])
            for letter in self.slips():
                assert session.get(RoundRow, heading(letter)["id"]).count >= entries(letter)[-1]["number"]


@pytest.mark.rotated
@pytest.mark.parametrize("seed", sized(range(4), [0]))
def test_nothing_that_was_sent_is_lost_with_the_state_folder(site, workers, seed, request):
    chance, club = Random(seed), BusyClub(site)
    key = site.run("init").split()[-1]
    site.serve(workers)
    club.play(site.has_started)
    (site.state / "scenarios").mkdir()
    for name, text in ("ford", FORD), ("three", THREE):
        (site.state / "scenarios" / f"{name}.toml").write_text(text)
    club.open()
    site.environment = {"SSL_CERT_FILE": site.environment["SSL_CERT_FILE"]}
    recovery = {"REFEREE_IMAP_URL": site.server.settings(site.address)["REFEREE_IMAP_URL"], "REFEREE_RECOVERY_KEY": key}
    for _ in range(LOSSES):
        if chance.random() < 0.9:  # else it may die while starting
            club.play(site.has_started)
            club.play_on(chance.randint(1, 5))
        time.sleep(chance.uniform(0, 0.3))
        for worker in list(site.workers):
            site.kill(worker)
        shutil.rmtree(site.state)
        if workers > 1:
            site.environment["REFEREE_DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        site.environment |= recovery
        assert "pause" not in site.run("restore", "--from-mailbox")
        site.environment = {name: value for name, value in site.environment.items() if name not in recovery}
        club.play(lambda: True)
        club.check_nothing_sent_is_lost()
        site.serve(workers)
    club.play(club.of_the_hosts_scenario)
    club.resigning, club.to_the_end = True, club.of_the_hosts_scenario()
    club.play(lambda: club.over == club.games + 4, patience=600)  # with the campaign and its three battles
    club.play(lambda: len(club.slips()) == club.rolls)
    site.settle()
    club.play(lambda: not club._missing())
    assert "not exact" not in site.log and not club.to_the_end & club.resigned
    for game, (file, _) in club.results.items():
        if game == club.campaign:
            assert verify_campaign(file).campaign.winners is not None
        else:
            club._check(game)
    assert all(letter.raw == each.box[letter["Message-ID"]].raw for each in club.members for letter in each.repeats)
    assert sorted(entries(letter)[0]["number"] for letter in club.slips()) == list(range(1, club.rolls + 1))
    assert verify(save(site.folder / "slips", club.slips()))[0] == 0
    assert len(re.findall(r"(?m)^ *\d\b", site.run("ladder", "show"))) == 3
    site.stop()
    print(f"orders: {club.moves}, rolls: {club.rolls}, repeated: {sum(len(each.repeats) for each in club.members)}")
