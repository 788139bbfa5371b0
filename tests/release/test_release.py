"""What the release wrote still verifies, and what it stored still opens and goes on by mail."""

import json
import re
from contextlib import closing

import pytest
from typer.testing import CliRunner

import verify_audit
from referee import audit
from referee.audit.campaign.verifier import verify_campaign
from referee.cli import app
from referee.rules.model.terms import SCENARIOS
from tests.club.clubhouse import Club
from tests.desk.post import Post
from tests.dice.counter import numbers, opened, save, verify
from tests.games import SWEEP
from tests.release.kept import FOLDER, bundle, hand_out, open_save, position, reports

INDEX = [line.split() for line in (FOLDER / "index.txt").read_text().splitlines()]
FILES = [(name, label) for kind, name, label in INDEX if kind == "files"]
SAVES = [(name, label) for kind, name, label in INDEX if kind == "saves"]


def cases(pairs):
    return pytest.mark.parametrize(("name", "label"), list(pairs))


def verified(content):
    """The verdict on each log in an audit file, by game, and what could not be checked."""
    holds, why = verify_audit.check(content)
    assert holds, why
    if json.loads(content)["format"] == "upfront-campaign":
        found = verify_campaign(content)
        return {each.head.game: each for each in (found.log, *found.games)}, found.findings.unchecked
    verdict = audit.verify(content)
    findings = audit.check_rulings(verdict)
    assert not [remark for remark in findings.remarks if remark.startswith("Entry")], "an order is read otherwise today"
    return {verdict.head.game: verdict}, findings.unchecked


def beyond(unchecked, allowed):
    return [sentence for sentence in unchecked if not any(words in sentence for words in allowed)]


def send(player, game, text):
    before = len(player.box)
    player.reply(text, reports(player)[game], quote=False)
    assert player.box[before:] and all(mail.status != "refused" for mail in player.box[before:]), player.last


class Resumed:
    """Some players with the reports that they held, and the game or campaign that these are about."""

    def __init__(self, post, names, game):
        self.players, self.game = [post.player(name) for name in names], game
        self.heads = [head for each in self.players for mail in each.box for head in audit.find_heads(mail.text)]
        self.campaign = "winners" in (position(post, game) or ())

    def play(self, mails):
        for _ in range(mails):
            latest = [(player, mail) for player in self.players for mail in reports(player).values()]
            if not (due := [(player, mail.game) for player, mail in latest if mail.status == "your-move"]):
                return
            player, game = due[0]
            send(player, game, "ok" if self.campaign and game == self.game else "auto")

    @property
    def over(self):
        return reports(self.players[0])[self.game].status == "finished"

    def resign(self):
        for player in self.players:
            if not self.over:  # one of three may be out already, and is then refused
                player.reply("resign campaign" if self.campaign else "resign", reports(player)[self.game], quote=False)

    def check(self):
        """It verifies from its first entry to its last, and each head that the release signed is in the chain."""
        assert self.over
        verdicts, unchecked = verified(reports(self.players[0])[self.game].log)
        assert not beyond(unchecked, ("automatic player",))
        assert all(verdict.head.over for verdict in verdicts.values()) and self.heads
        for head in self.heads:
            verdict = verdicts[head.game]
            assert head.signed_by(verdict.key) and verdict.entries[head.count - 1].hash == head.hash


@pytest.fixture
def resumed(name, label, tmp_path):
    """The save is as the release showed it, both at once and after the answer for which its held lines wait."""
    kept = bundle(name)["saves"][label]
    with closing(open_save(kept, tmp_path / "state")) as post:
        assert {game: position(post, game) for game in kept["positions"]} == kept["positions"]
        resumed = Resumed(post, kept["mail"], kept["game"])
        for sender, text in kept["first"]:
            send(post.player(sender), kept["game"], text)
        if "then" in kept:
            assert position(post, kept["game"]) == kept["then"]
        yield resumed


def test_each_scenario_of_the_release_is_kept_and_still_offered():
    kept = {name.partition("-")[2] for name, _ in SAVES if name.startswith(("official-", "newsletter-"))}
    assert len(kept) == 40 and kept <= {name.lower() for name in SCENARIOS}


@cases(FILES)
def test_an_audit_file_verifies(name, label):
    kept = bundle(name)["files"][label]
    verdicts, unchecked = verified(kept["content"].encode())
    assert all(verdict.head.over == (label == "finished") for verdict in verdicts.values())
    assert not beyond(unchecked, kept["unchecked"] or ())


def turn(label):
    return int(found[1]) if (found := re.match(r"turn(\d+)", label)) else 0


# The last mail of a long game is slow to make, so only each bundle's earliest save is resigned, if it is early.
EARLIEST = dict(sorted(SAVES, key=lambda pair: -turn(pair[1])))
EARLY = sorted((name, label) for name, label in EARLIEST.items() if turn(label) < 10)


@cases(pytest.param(name, label, marks=() if EARLIEST[name] == label else pytest.mark.slow) for name, label in SAVES)
def test_a_save_opens_and_goes_on(name, label, resumed):
    assert resumed.heads and not resumed.over
    if EARLIEST[name] == label:
        resumed.play(1)


@cases(pytest.param(*pair, marks=SWEEP if at % 8 else ()) for at, pair in enumerate(EARLY))
def test_an_early_save_goes_on_is_resigned_and_verifies(resumed):
    resumed.play(2)
    resumed.resign()
    resumed.check()


@cases([("official-a", max((label for name, label in SAVES if name == "official-a"), key=turn))])
@pytest.mark.slow
def test_a_game_begun_under_the_release_can_have_an_undo(resumed):
    first, second = resumed.players
    assert "before this referee had" in first.reply("undo")
    resumed.play(6)
    send(first, resumed.game, "undo")
    send(second, resumed.game, "allow undo")
    assert "was taken back" in first.last
    resumed.play(2)
    resumed.resign()
    resumed.check()


@pytest.mark.slow
@pytest.mark.rotated
@cases(SAVES)
def test_a_save_is_played_to_its_end(name, resumed):
    if resumed.campaign and name != "campaign-short":  # all its battles would take minutes
        resumed.play(80)
        resumed.resign()
    resumed.play(5000)
    resumed.check()


@pytest.fixture
def restored(tmp_path):
    state, kept = tmp_path / "state", bundle("backup")
    result = CliRunner().invoke(app, ["restore", str(FOLDER / "backup.zip"), "--state", str(state)])
    assert result.exit_code == 0, result.output
    with closing(hand_out(Post(state, scenarios=state / "scenarios"), kept)) as post:
        assert {game: position(post, game) for game in kept["positions"]} == kept["positions"]
        yield post


@pytest.mark.parametrize("mails", [2, pytest.param(80, marks=SWEEP)])
@pytest.mark.parametrize("names", [("alice", "bob"), ("jo", "kim")], ids=["own scenario", "campaign"])
def test_a_backup_is_restored_and_played_on(restored, names, mails):
    resumed = Resumed(restored, names, next(iter(reports(restored.player(names[0])))))
    resumed.play(mails)
    resumed.resign()
    resumed.check()


def test_a_backup_brings_back_the_ladder_and_the_hosts_scenario(restored):
    gus = restored.player("gus")
    assert "Fay from 3 to 1" in gus.reply("resign")
    assert not verified(gus.report.log)[1]
    assert "Gus (German) beat Eve (American)" in gus.ask("ladder history")
    assert gus.ask("challenge solo scenario ford german vs russian").status == "your-move"


@pytest.mark.slow
def test_a_ladder_match_that_the_release_finished_can_be_annulled(tmp_path):
    state = tmp_path / "state"
    assert CliRunner().invoke(app, ["restore", str(FOLDER / "backup.zip"), "--state", str(state)]).exit_code == 0
    with closing(hand_out(Club(state, scenarios=state / "scenarios"), bundle("backup"))) as club:
        eve, game = club.player("eve"), "gr3ih3"
        assert "won 0, lost 1" in eve.ask("record") and len(club.book.results) == 1
        assert "is annulled" in club.player("host").ask(f"host annul {game}: a slip")
        assert "The rungs stay as they are" in eve.last and (club.rungs, club.book.results) == ("Gus Eve Fay", [])
        assert "annulled afterwards" in verified(eve.reply("audit", eve.last).log)[0][game].summary()
        assert "No rated game" in eve.ask("record")
        assert "Fay from 3 to 1" in club.player("gus").reply("resign", reports(club.player("gus"))["xt7cz5"])


def test_an_open_challenge_can_still_be_taken(restored):
    """The backup has none, so here is a row as the release wrote it."""
    row = "eve@players.test", "by Ano ", "by Ano, 2 days a turn", "2026-04-01 09:05:40.000000", ""
    with restored.database.engine.begin() as connection:
        connection.exec_driver_sql("INSERT INTO seek (address, terms, about, until, game) VALUES (?, ?, ?, ?, ?)", row)
    hal = restored.player("hal")
    assert "Eve" in hal.ask("seeks") and hal.ask("seek take Eve").status == "invited"


def test_the_slips_verify_and_the_dice_and_the_sealed_envelope_go_on(restored, tmp_path):
    hal, ida = restored.player("hal"), restored.player("ida")
    assert verify(save(tmp_path / "before", ida.box))[0] == 0
    assert numbers(ida.reply(f"roll d6 to {hal.address}", ida.box[0]))[-1] == 4
    ida.reply(f"seal to {hal.address} for spring, open when all have deposited:\nsouth\nend seal")
    assert opened(ida.last) == {hal.address: "north", ida.address: "south"}
    assert verify(save(tmp_path / "after", ida.box))[0] == 0
