"""Making a campaign's terms from a challenge: campaign moscow german vs russian with personal."""

import re
from collections.abc import Iterable, Mapping

from referee.campaign.bidding import scenario_for
from referee.campaign.plan import CAMPAIGNS, Battle, Change, Plan
from referee.campaign.setting import check_battle
from referee.campaign.terms import (
    MOST_WINS,
    NAMESAKES,
    PERSONAL,
    POOL,
    CampaignTerms,
    find_campaign,
    options,
    roster_cards,
    with_ids,
)
from referee.orders.house import read_house, split_house
from referee.orders.terms import read_side
from referee.orders.words import fold
from referee.rules.data.derived import parent_of
from referee.rules.model.game_data import SHIPPED
from referee.rules.model.terms import SCENARIOS, BadTerms, HouseRule, Scenario

EXAMPLE = "campaign standard german vs american"


def agree_campaign(
    plan: Plan,
    nations: tuple[str, ...] = (),
    chosen: Iterable[str] = (),
    house: tuple[HouseRule, ...] = (),
    scenarios: Mapping[str, Scenario] = SCENARIOS,
) -> CampaignTerms:
    """Raises BadTerms, whose message says what would work."""
    nations, chosen = nations or plan.nations or (), set(chosen)
    if len(nations) != 2 or nations[0] == nations[1]:
        raise BadTerms(f"name two different nations, like this: campaign {plan.id} german vs american")
    if plan.nations and set(nations) != set(plan.nations):
        raise BadTerms(f"the campaign {plan.id} is fought between {' and '.join(plan.nations)} troops")
    if unknown := sorted(chosen - set(options(plan))):
        raise BadTerms(
            f'the campaign {plan.id} has no option "{unknown[0][:40]}": choose from {", ".join(options(plan))}'
        )
    if PERSONAL in chosen and not set(nations) <= set(NAMESAKES):
        raise BadTerms(f"the personal campaign (42.9) has figures only for these nations: {', '.join(NAMESAKES)}")
    battles = [each for each in plan.battles if each.only_with in ("", *chosen) and each.not_with not in chosen]
    if not battles:
        raise BadTerms(f"with those options the campaign {plan.id} has no battle")
    pooled = POOL in plan.scorings and POOL in chosen
    if pooled and chosen & {MOST_WINS, PERSONAL}:
        raise BadTerms(f'a campaign with "{POOL}" has no rosters, and is won on points: leave out the other option')
    battles = [_as_chosen(each, chosen, pooled) for each in battles]
    sides = (*(each for each in plan.sides if each.holds_with(chosen)), *[Change(apart=True)] * pooled)
    fought = {each.scenario: scenario_for(each, scenarios) for each in battles}
    first, second = (roster_cards(nation, fought.values(), SHIPPED) for nation in nations)
    terms = CampaignTerms(
        plan=plan.model_copy(update={"battles": tuple(battles), "sides": sides}),
        nations=(nations[0], nations[1]),
        options=tuple(name for name in options(plan) if name in chosen),
        house=house,
        scenarios=fought,
        cards=(first, second),
        figures=SHIPPED.figures,
    )
    for battle in battles:
        check_battle(terms, battle)
    return terms.model_copy(
        update={"scenarios": {name: _only(each, nations) for name, each in terms.scenarios.items()}}
    )


def _as_chosen(battle: Battle, chosen: set[str], pooled: bool) -> Battle:
    """With only the changes that hold under these options. It is the same object if nothing differs."""
    sides = tuple(each for each in battle.sides if each.holds_with(chosen))
    same = sides == battle.sides and not pooled
    return battle if same else battle.model_copy(update={"sides": sides, "rebuy": battle.rebuy or pooled})


def _only(scenario: Scenario, nations: tuple[str, ...]) -> Scenario:
    """Without the forces of other nations."""
    nations = (*nations, *map(parent_of, nations))
    sides = [
        part.model_copy(update={"forces": {n: f for n, f in scenario.forces_of(seat).items() if n in nations}})
        for seat, part in enumerate(scenario.sides)
    ]
    return scenario.model_copy(update={"sides": tuple(sides), "forces": {}})


def read_campaign_terms(
    text: str, campaigns: Mapping[str, Plan] = CAMPAIGNS, scenarios: Mapping[str, Scenario] = SCENARIOS
) -> CampaignTerms:
    """The challenger's nation comes first. Raises BadTerms, whose message says what would work."""
    text, house = split_house(text)
    head, _, tail = fold(with_ids(text, campaigns)).rstrip(" .,").partition(" with ")
    words = [word for word in re.split(r"[ ,]+", head) if word not in ("the", "as")]
    if "campaign" not in words[:2] or len(words) < 2:
        raise BadTerms(f"name the campaign and the nations, like this: {EXAMPLE}")
    words.remove("campaign")
    name, rest = ("standard", words) if words[1:2] in (["vs"], ["v"], ["versus"]) else (words[0], words[1:])
    plan = find_campaign(name, campaigns)
    sides = [read_side(part) for part in re.split(r" (?:vs\.?|v|versus|against) ", " ".join(rest)) if part]
    if any(troops for _, troops in sides):
        raise BadTerms("in a campaign each battle sets the kind of troops: name only the nations")
    chosen = [each.strip() for each in re.split(r",| and ", tail) if each.strip()]
    return agree_campaign(plan, tuple(nation for nation, _ in sides), chosen, read_house(house), scenarios)
