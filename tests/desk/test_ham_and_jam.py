"""Ham and Jam by mail."""

import pytest

from referee.audit.campaign.verifier import verify_campaign
from referee.campaign import read_campaign_terms
from tests.desk.campaigning import start
from tests.desk.post import begin


def test_the_germans_win_the_campaign_by_winning_ham(post):
    british, german = start(post, "Ham and Jam british vs german")
    assert "Ham: scenario ham" in british.page and "ROSTER" not in british.page
    british.order("resign")
    assert german.page.status == "finished" and "You have won it" in german.page
    assert [battle.scenario for battle in verify_campaign(german.page.log).campaign.state.fought] == ["ham"]


@pytest.mark.parametrize("loser", [0, 1])
def test_otherwise_jam_decides(post, loser):
    players = start(post, "pegasus british vs german with gun")
    players[1].order("resign")
    assert "Gun50" in players[0].battle
    players[loser].order("resign")
    assert "You have won it" in players[1 - loser].page
    assert verify_campaign(players[0].page.log).campaign.winners == [1 - loser]


def test_it_is_asked_for_by_its_name(alice, bob):
    assert "and the last if the German side wins" in alice.ask("campaign Ham and Jam")
    alice.ask(f"challenge {bob.address} to the Ham and Jam campaign british vs german")
    assert "2 battles. An automatic referee" in " ".join(bob.last.text.split())
    assert len(read_campaign_terms("campaign ham and jam german vs british").plan.battles) == 2


def test_the_guards_choose_their_chits_before_the_british_form_up(alice, bob):
    begin(alice, bob, "scenario Ham british vs german")
    assert "at which range chit does each of B, C start?" in " ".join(bob.reply("deploy").text.split())
    assert bob.reply("chits B at 3, C at 3").status == "refused"
    bob.reply("B at 0 and C at 3")
    assert "Their C, chit 3" in alice.report
    alice.reply("deploy")
    assert "name the men who start unpinned" in bob.report
