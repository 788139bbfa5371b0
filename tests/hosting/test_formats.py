"""Every format that was ever released still opens, and all in it goes on from the mail that its players hold."""

import shutil
from contextlib import closing
from datetime import timedelta

import pytest

from referee import audit
from referee.audit.campaign.verifier import verify_campaign
from tests.desk.campaigning import Campaigner
from tests.desk.post import TERMS, Mail, Post, play
from tests.dice.counter import numbers, opened, save, verify
from tests.hosting.keep_format import FORMATS, NAMES, current

FOLDERS = sorted({current(), *FORMATS.glob("[0-9]*")})


def since(number, quick=None):
    """The folders from that one on. Beyond the first few, they may be left to the slow tests."""
    folders = [folder for folder in FOLDERS if int(folder.name) >= number]
    folders = [pytest.param(each, marks=[] if each in folders[:quick] else [pytest.mark.slow]) for each in folders]
    return pytest.mark.parametrize("post", folders, ids=lambda folder: folder.name, indirect=True)


@pytest.fixture
def post(request, tmp_path):
    folder = request.param
    assert folder.is_dir(), "run python -m tests.hosting.keep_format"
    with closing(Post(shutil.copytree(folder / "state", tmp_path / "state"))) as post:
        post.now += timedelta(days=1)
        for file in folder.glob("*.eml"):
            post.player(file.stem).box.append(Mail(file.read_bytes(), False))
        yield post


@since(1, quick=0)
def test_a_kept_game_is_played_to_its_result(post):
    players = [post.player(name) for name in NAMES]
    heads = [audit.find_heads(player.report.text)[-1] for player in players]
    play(*players)
    verdict = audit.verify(players[0].report.log)
    assert verdict.head.over and verdict.head.count > max(head.count for head in heads)
    assert all(head.signed_by(verdict.key) and verdict.entries[head.count - 1].hash == head.hash for head in heads)


@since(3)
def test_a_kept_game_keeps_its_house_rules(post):
    cat, dan = post.player("cat"), post.player("dan")
    verdict = audit.verify(play(cat, dan, until_turn=3).reply("resign").log)
    assert [rule.name for rule in audit.terms_of(verdict).house] == ["last turn", "no marsh"]
    assert audit.check_rulings(verdict).proved and verdict.entries[-1].turn == 3


@since(3)
def test_a_kept_ladder_takes_the_result_of_its_match(post):
    gus = post.player("gus")
    assert "Fay from 3 to 1" in gus.reply("resign")
    history = gus.write("ladder history")
    assert "Gus (German) beat Eve (American)" in history and "Fay (German) beat Gus (American)" in history
    assert "Eve" in gus.write("seeks") and gus.ask(f"challenge Eve {TERMS}").status == "waiting"


@since(3)
def test_kept_dice_roll_on_and_a_kept_envelope_opens(post, tmp_path):
    hal, ida = post.player("hal"), post.player("ida")
    assert numbers(ida.reply(f"roll d6 to {hal.address}")) == [2]
    hal.reply("open envelope")
    assert opened(ida.last) == {hal.address: "north"}
    assert verify(save(tmp_path / "saved", ida.box))[0] == 0


@since(3)
def test_kept_campaigns_go_on_from_held_choices_and_from_a_battle(post):
    jo, kim, lee = (Campaigner(post.player(name)) for name in ("jo", "kim", "lee"))
    kim.choose("ok")
    assert "Zander" in jo.battle
    assert lee.order("resign").status == "finished"
    campaign = verify_campaign(lee.choose("audit").log).campaign
    assert [list(battle.winners) for battle in campaign.state.fought] == [[1]]
