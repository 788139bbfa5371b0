"""Telling players of the rulings that have been corrected during their game."""

from collections.abc import Iterable
from typing import get_args

from referee.campaign import CampaignTerms
from referee.desk.games.stored_game import StoredGame
from referee.desk.upfront.campaigns.stored_campaign import campaign_of
from referee.rules.corrections import Topic, corrected_between
from referee.rules.model.forces import Soldier
from referee.rules.model.game_data import GameData
from referee.rules.model.terms import Terms
from referee.rules.variants.campaign.armoured_relief import ArmouredRelief
from referee.rules.variants.campaign.fire_support import Barrages
from referee.rules.variants.common.random_reinforcements import RandomReinforcements

# Rule objects that bring cards, or secondary weapons, that the terms do not list.
ANY_CARD = {RandomReinforcements.name, ArmouredRelief.name}
ANY_GEAR = {RandomReinforcements.name, Barrages.name}


def tell_corrections(game: StoredGame, version: int, terms: Terms | CampaignTerms) -> None:
    """Put those up to this version of the rules into each player's next mail, once, if they can touch his game."""
    if not (corrections := corrected_between(int(game.state.version), version)):
        return
    game.state.version = str(version)
    if isinstance(terms, Terms) and (stored := campaign_of(game)):
        terms = stored.begun.terms  # the battles to come will not tell him again
    topics = game_topics(terms) if isinstance(terms, Terms) else campaign_topics(terms)
    if corrections := [each for each in corrections if not each.topics or topics.intersection(each.topics)]:
        for seat in game.people:
            seat.state.news.append(game.context.words("game.new_rules_below"))
            seat.state.small_print.append(game.context.words("game.new_rules", corrections=corrections))


def game_topics(terms: Terms) -> set[str]:
    """What can turn up in a game."""
    if terms.design:
        return set(get_args(Topic))  # its forces are not settled
    scenario, topics = terms.scenario, set(terms.conditions)
    for part, army in zip(scenario.sides, terms.armies, strict=True):
        rules = {clause.name for clause in (*scenario.specials, *part.specials, *terms.specials, *army.specials)}
        if rules & ANY_CARD:
            topics |= rules | _topics(terms.data, army.nation, terms.data.roster[army.nation].values())
        topics |= _topics(terms.data, army.nation, army.men.values())
        if rules & ANY_GEAR or any(draft.gear for draft in (army.force, *army.force.later)):
            topics.add("secondary weapon")
        if "desert" in topics or "minefield" not in (*scenario.cower, *part.cower):  # 52.11
            topics.add("mines")
    return topics


def campaign_topics(terms: CampaignTerms) -> set[str]:
    """What can turn up in any of a campaign's battles, whose forces may be bought and whose men may be promoted."""
    topics = {"secondary weapon", "mines", *(f"{nation} staff sergeant" for nation in terms.nations)}
    for nation, cards in zip(terms.nations, terms.cards, strict=True):
        topics |= _topics(terms.data, nation, cards.values())
    for battle in terms.plan.battles:
        scenario = terms.scenarios[battle.scenario]
        topics |= {*battle.conditions, *scenario.conditions}
        clauses = [*scenario.specials, *battle.specials, *terms.plan.specials]
        clauses += [each for part in scenario.sides for each in part.specials]
        clauses += [each for change in (*battle.sides, *terms.plan.sides) for each in change.specials]
        topics |= {clause.name for clause in clauses}
        if battle.rebuy or any(part.troops == "partisan" for part in scenario.sides):  # forces may be bought
            topics.add(RandomReinforcements.name)
    return topics


def _topics(data: GameData, nation: str, cards: Iterable[Soldier]) -> set[str]:
    topics = {nation}
    for card in cards:
        if card.machine:
            topics |= {"gun"} if card.machine.towed else {"vehicle", f"{nation} vehicle"}
        elif weapon := data.weapons.get(card.weapon):
            traits = {
                "crew": weapon.bracketed is not None,
                "mortar": weapon.lobs,
                "anti-tank rifle": weapon.piercing,
                "flamethrower": weapon.flame,
                f"{nation} staff sergeant": card.rank == "SSG",
            }
            topics |= {topic for topic, has in traits.items() if has}
    return topics
