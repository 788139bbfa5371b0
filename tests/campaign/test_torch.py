"""Torch to the Vichy: what each side may buy, the bids for roles, and the battle that is drawn."""

import pytest

from referee.campaign import Campaign, agree_campaign
from referee.campaign.plan import CAMPAIGNS
from referee.orders.errors import Unreadable
from referee.players.simulation import shuffler
from referee.rules.model.questions import Illegal
from referee.rules.shipped import CARDS

AMERICAN, FRENCH = 0, 1


def battle(number, shuffles=None):
    plan = CAMPAIGNS["torch"]
    plan = plan.model_copy(update={"battles": plan.battles[number - 1 : number]})
    return Campaign.start(agree_campaign(plan), shuffles or shuffler(number))


def budgets(campaign):
    return [(part.role, part.budget) for part in campaign.state.game.scenario.sides]


@pytest.mark.parametrize(
    ("number", "seat", "more", "barred"),
    [
        (3, AMERICAN, "radio", "radio"),
        (3, AMERICAN, "16", "flamethrower"),
        (3, AMERICAN, "11; buy after deck 1: 9, 10", "reinforcements"),
        (3, AMERICAN, "random deck 1", "reinforcements"),
        (3, FRENCH, "30", "guns"),
        (1, FRENCH, "35", "vehicles"),
    ],
)
def test_what_may_not_be_bought(number, seat, more, barred):
    with pytest.raises(Illegal, match=f'does not let you buy "{barred}"'):
        battle(number).check(seat, [f"buy 1, 2, 4, 5, {more}"])


def test_the_french_may_have_artillery_and_reinforcements():
    assert battle(3).check(FRENCH, ["buy 1, 2, 4, 5, radio", "buy after deck 1: 6, 7"])


@pytest.mark.parametrize(
    ("bids", "expected"),
    [  # Scenario L gives 516 and 317.
        (("bid 30 for attacker", "bid 50 to attack"), [("defender", 317 + 50), ("attacker", 516)]),
        (("bid 30 for defender", "Bid 10 points for the defence"), [("defender", 317), ("attacker", 516 + 30)]),
        (("bid 30 for attacker", "bid 50 for defender"), [("attacker", 516), ("defender", 317)]),
    ],
)
def test_the_higher_bid_has_its_role_and_the_other_gets_those_points(bids, expected):
    campaign = battle(4)
    campaign.answer(AMERICAN, [bids[0]])
    assert campaign.take_events() == []
    campaign = Campaign.resume(campaign.save(), shuffler(4))
    campaign.answer(FRENCH, [bids[1]])
    assert budgets(campaign) == expected


def test_a_bad_bid_is_refused():
    with pytest.raises(Unreadable, match="bid 0 for attacker"):
        battle(4).check(AMERICAN, ["bid 30"])
    with pytest.raises(Illegal, match="100 to 999"):
        battle(6).check(AMERICAN, ["bid 30"])


def test_the_lower_bid_attacks_a_defence_of_230_and_the_rest_is_drawn():
    def card(fits):
        return next(each.number for each in CARDS.values() if fits(each))

    tops = [
        card(lambda each: each.position(8) == 5),  # 43.33: take the Pillbox
        card(lambda each: each.red and each.rnc == 2),  # 43.34: four decks
        card(lambda each: each.red),  # no desert
        card(lambda each: not each.red),  # night
    ]
    campaign = battle(6, lambda number: [tops[number - 1]])
    campaign.answer(AMERICAN, ["bid 320"])
    campaign.answer(FRENCH, ["bid 290"])
    game = campaign.state.game
    assert budgets(campaign) == [("defender", 230), ("attacker", 290)]
    assert (game.scenario.name, game.scenario.decks, game.conditions) == ("Take the pillbox", 4, ("night",))
