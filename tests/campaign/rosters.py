"""Campaigns whose battles are made up rather than played, which is quick and much bloodier."""

from random import Random

from referee.campaign import CAMPAIGNS, Campaign, Plan, read_campaign_terms
from referee.campaign.simulation import haphazard
from referee.players.simulation import shuffler
from referee.rules.model.game_data import SHIPPED
from referee.rules.variants.campaign.battle_result import Came, Debrief, Squad, at_stake

HARD = Plan.model_validate({
    "id": "hard", "name": "Hard", "rules": "historical", "year": 1942, "nations": ["italian", "british"],
    "battles": [
        {"scenario": "A", "rebuy": True}, {"scenario": "H", "letters": "R"}, {"scenario": "I", "attacker": "british"},
        {"scenario": "C"}, {"scenario": "L", "rebuy": True}, {"scenario": "K"}, {"scenario": "F"},
    ],
})  # fmt: skip
LONG = Plan.model_validate({
    "id": "long", "name": "Long", "rules": "historical", "year": 1944,
    "battles": [{"scenario": name, "rebuy": name == "E"} for name in "ABDEFGHCL" * 2],
})  # fmt: skip
PLANS = CAMPAIGNS | {"hard": HARD, "long": LONG}
WORDS = [
    "standard german vs american with personal",
    "standard russian vs italian",
    "standard french vs japanese",
    "jungle american vs japanese with random substitutes, manpower costs",
    "jungle japanese vs british",
    "ardennes with paid assault rifles and quick",
    "berlin with extended, other gunner",
    "moscow with personal",
    "thaw with personal",
    "hard",
    "long american vs russian",
]


def terms_of(words):
    return read_campaign_terms(f"campaign {words}", PLANS)


def made_up(game, chance, deadly):
    def came(number, card):
        fate = chance.choices(["", "killed", "routed", "captured"], [1 - deadly, deadly / 2, deadly / 3, deadly / 6])[0]
        return Came(
            number=number, name=card.name, fate=fate, wounded=chance.random() < deadly / 4, unpinned=not fate,
            elan=(("Hero", 3, "42.43"),) * (chance.random() < 0.2),
            cost=at_stake(SHIPPED, card.machine, card.weapon) if card.machine else 0,
        )  # fmt: skip

    squads = [
        Squad(cards=[came(*each) for each in army.men.items()], broken=chance.random() < 0.7) for army in game.armies
    ]
    return Debrief(winners=chance.choice([[0], [1], [0], [1], []]), squads=squads)


def made_up_campaign(words, seed):
    """The campaign at each stop, with the debriefs so far; and last, when it is over."""
    campaign, chance, debriefs = Campaign.start(terms_of(words), shuffler(seed)), Random(seed), []
    deadly = chance.choice([0.1, 0.4, 0.8])
    while campaign.winners is None:
        yield campaign, debriefs
        if campaign.waiting:
            seat = chance.choice(campaign.waiting)
            campaign.answer(seat, haphazard(campaign, seat, chance) if chance.random() < 0.7 else [])
        else:
            debriefs.append(made_up(campaign.game, chance, deadly))
            campaign.report(debriefs[-1])
    yield campaign, debriefs
