"""The Ham and Jam campaign by mail."""

import pytest

from referee.audit.campaign.verifier import verify_campaign
from referee.campaign import read_campaign_terms
from tests.desk.campaigning import start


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
