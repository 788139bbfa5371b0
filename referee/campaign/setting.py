"""One battle's scenario, forces and rules as the plan lists them, before any roster is looked at."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, product, takewhile
from math import prod
from typing import TypeVar

from referee.campaign.plan import Battle, Change, ForceSwap
from referee.campaign.terms import CampaignTerms, attackers
from referee.rules.loading.playable import check_force
from referee.rules.model.forces import troop_types, usual_troops
from referee.rules.model.questions import Illegal
from referee.rules.model.terms import (
    CONDITIONS,
    Army,
    BadTerms,
    Clause,
    Draft,
    Force,
    Scenario,
    Terms,
    fielded,
    native_conditions,
    two_climates,
)
from referee.rules.variants.campaign.letters import with_letters

Lot = Callable[[int, Sequence[ForceSwap]], ForceSwap]  # picks one of a seat's alternative forces

D = TypeVar("D", bound=Draft)

MOST_DRAWS = 64  # ways in which the forces of one battle can fall out


class Unfit(BadTerms):
    """It knows which key of the plan is at fault, and of which battle or change."""

    def __init__(self, why: str, part: Battle | ForceSwap, key: str) -> None:
        super().__init__(why)
        self.part, self.key = part, key


def clause(name: str, **figures: object) -> Clause:
    return Clause.model_validate({"name": name, **figures})


def role_of(seat: int, attacker: int | None) -> str:
    return "" if attacker is None else "attacker" if seat == attacker else "defender"


def changes(terms: CampaignTerms, battle: Battle, seat: int, attacker: int | None) -> list[Change]:
    return [
        each for each in (*terms.plan.sides, *battle.sides) if each.fits(terms.nations[seat], role_of(seat, attacker))
    ]


def _scenario(terms: CampaignTerms, battle: Battle, attacker: int | None) -> Scenario:
    scenario = terms.scenarios[battle.scenario].with_options(battle.options)
    if battle.budget:
        sides = tuple(part.model_copy(update={"budget": battle.budget}) for part in scenario.sides)
        scenario = scenario.model_copy(update={"sides": sides})
    return scenario.turned() if attacker is not None and scenario.sides[attacker].role == "defender" else scenario


def named_troops(terms: CampaignTerms, battle: Battle, seat: int, attacker: int | None) -> str:
    return next((each.troops for each in changes(terms, battle, seat, attacker)[::-1] if each.troops), "")


def partisans(terms: CampaignTerms, battle: Battle, seat: int, attacker: int | None) -> bool:
    """Whether this seat plays the irregulars of a historical campaign."""
    troops = named_troops(terms, battle, seat, attacker) or _scenario(terms, battle, attacker).sides[seat].troops
    return terms.historical and troops == "partisan"


def apart(terms: CampaignTerms, battle: Battle, seat: int, attacker: int | None) -> bool:
    return partisans(terms, battle, seat, attacker) or any(
        each.apart for each in changes(terms, battle, seat, attacker)
    )


def _unlisted_partisans(terms: CampaignTerms, battle: Battle, attacker: int | None) -> bool:
    """The partisan scenario lists forces only for Germans and some of their enemies. Any others go by points."""
    scenario = _scenario(terms, battle, attacker)
    listed = all(scenario.fields(seat, nation) for seat, nation in enumerate(terms.nations))
    return not listed and any(partisans(terms, battle, seat, attacker) for seat in (0, 1))


def buys(terms: CampaignTerms, battle: Battle, seat: int, attacker: int | None) -> bool:
    if _unlisted_partisans(terms, battle, attacker):
        return partisans(terms, battle, seat, attacker)
    return battle.rebuy


def budget(scenario: Scenario, seat: int) -> int:
    return scenario.sides[seat].budget or scenario.budget


def setting(terms: CampaignTerms, battle: Battle, attacker: int | None, lot: Lot, fog: int = 0) -> Terms:
    scenario, conditions = _scenario(terms, battle, attacker), set[str](battle.conditions)
    if len(scenario.sides) != 2:
        raise Unfit(
            f"scenario {scenario.id} has {len(scenario.sides)} sides, and a campaign has two", battle, "scenario"
        )
    if "winter" not in conditions and any(set(pairing) == set(terms.nations) for pairing in scenario.jungle_for):
        scenario = scenario.model_copy(update={"remove": {}, "conditions": (*scenario.conditions, "jungle")})
    conditions |= {*scenario.conditions, *native_conditions(terms.nations)}
    if both := two_climates(conditions):
        raise Unfit(f"a battle is {both}", battle, "conditions")
    sides = []
    for seat, part in enumerate(scenario.sides):
        dropped = [name for each in changes(terms, battle, seat, attacker) for name in each.without]
        sides.append(part.model_copy(update={"specials": tuple(c for c in part.specials if c.name not in dropped)}))
    remove = scenario.remove if battle.remove is None else battle.remove
    scenario = scenario.model_copy(update={"sides": tuple(sides), "remove": remove})
    pursuit = clause("pursuit", red_six=True) if terms.short else clause("pursuit")  # Short Campaign 3
    own = [clause("campaign", rosters=False)] if terms.linked else [clause("campaign"), clause("elan"), pursuit]
    own += [clause("fog", level=fog)] * bool(fog)
    own += [clause("year", year=terms.plan.year)] * bool(terms.plan.year and "winter" in conditions)
    game = Terms(
        scenario=scenario,
        armies=tuple(_army(terms, battle, scenario, seat, attacker, lot) for seat in (0, 1)),
        conditions=tuple(each for each in CONDITIONS if each in conditions),
        specials=(*own, *terms.plan.specials, *battle.specials),
        house=terms.house,
        figures=terms.figures,
    )
    if battle.letters and attacker is None:
        raise BadTerms(f"scenario {scenario.id} has no attacker, so name one for the special rules")
    return with_letters(game, battle.letters, attacker or 0, terms.plan.winter) if battle.letters else game


def _listed(terms: CampaignTerms, battle: Battle, scenario: Scenario, seat: int, attacker: int | None) -> Force:
    cards, nation = terms.cards[seat], terms.nations[seat]
    unlisted = _unlisted_partisans(terms, battle, attacker)
    if (unlisted or battle.rebuy) and not budget(scenario, seat):
        raise Unfit(f"scenario {scenario.id} has no budget with which to buy a force", battle, "rebuy")
    if buys(terms, battle, seat, attacker):
        return Force(men=())
    if unlisted:
        sums = accumulate(cards[number].points for number in sorted(cards))
        within = list(takewhile(lambda total: total <= budget(scenario, seat), sums))
        return Force(men=tuple(sorted(cards)[: len(within)]), points=within[-1] if within else 0)
    if not (force := scenario.listed_for(seat, nation)):
        role, able = scenario.sides[seat].role, ", ".join(scenario.forces_of(seat))
        why = f"scenario {scenario.id} has no {nation} force{f' for the {role}' * bool(role)}, only {able}"
        raise Unfit(
            why + ", and either side may come to attack" * bool(role and not battle.attacker), battle, "scenario"
        )
    force = force.against.get(terms.nations[1 - seat], force)
    if not terms.linked and any(
        not (blank.printed or blank.for_sale) for draft in (force, *force.later) for blank in draft.blanks
    ):
        raise Unfit(f"scenario {scenario.id} has {nation} men on blank cards, who are on no roster", battle, "scenario")
    return force.model_copy(update={"against": {}})


def _army(terms: CampaignTerms, battle: Battle, scenario: Scenario, seat: int, attacker: int | None, lot: Lot) -> Army:
    nation, cards, part = terms.nations[seat], terms.cards[seat], scenario.sides[seat]
    force, specials = _listed(terms, battle, scenario, seat, attacker), list[Clause]()
    for change in changes(terms, battle, seat, attacker):
        specials += change.specials
        if not buys(terms, battle, seat, attacker):
            for swap in change, *([lot(seat, change.one_of)] if change.one_of else []):
                force = _swapped(terms, seat, force, swap)
    troops = named_troops(terms, battle, seat, attacker) or usual_troops(nation, part.troops)
    if troops == "partisan" and troops not in troop_types(nation) and terms.historical:
        troops, specials = "line", [*specials, clause("partisans")]
    if troops not in troop_types(nation):
        named = [each for each in changes(terms, battle, seat, attacker) if each.troops]
        why = f"there are no {nation} {troops} troops: choose from {', '.join(troop_types(nation))}"
        raise Unfit(why, named[-1], "troops") if named else Unfit(why, battle, "scenario")
    if battle.entrenched and attacker == 1 - seat and all(each.name != "dug in" for each in part.specials):
        specials.append(clause("dug in", untouchable=False))
    if not buys(terms, battle, seat, attacker):
        force = fielded(scenario, seat, nation, troops, force, terms.data)
        own = tuple(each for each in force.specials if all(each.name != other.name for other in specials))
        force = force.model_copy(update={"specials": own})
    cards = cards | force.all_cards(nation, terms.data) if terms.linked else cards
    men = {number: cards[number] for draft in (force, *force.later) for number in draft.men}
    return Army(nation=nation, troops=troops, force=force, men=men, specials=tuple(specials))


def _swapped(terms: CampaignTerms, seat: int, force: Force, swap: ForceSwap) -> Force:
    nation, cards = terms.nations[seat], terms.cards[seat]
    held = [number for draft in (force, *force.later) for number in draft.men]
    for number in swap.drop:
        if number not in held:
            why = f"{nation} card {number} is not in this force, which has {', '.join(map(str, held))}"
            raise Unfit(why, swap, "drop")
        held.remove(number)
    for number in swap.add:
        if number not in cards or number in held:
            free = ", ".join(str(each) for each in sorted(cards) if each not in held)
            why = f"{nation} card {number} {'is in the force already' if number in held else 'does not exist'}"
            raise Unfit(f"{why}: choose from {free}", swap, "add")
        held.append(number)
    radio = any(item.startswith("radio") for item in swap.gear)
    gear = [item for item in force.gear if not (radio and item.startswith("radio"))]
    later = [each.model_copy(update={"men": tuple(n for n in each.men if n not in swap.drop)}) for each in force.later]
    if swap.later and not later:
        raise Unfit("this force has no reinforcements", swap, "later")
    start = Draft(men=tuple(number for number in force.men if number not in swap.drop), gear=tuple(gear))
    if swap.later:
        later[0] = _joined(later[0], swap)
    else:
        start = _joined(start, swap)
    worth = sum(cards[n].points for n in swap.add) - sum(cards[n].points for n in swap.drop if n in cards)
    return Force(
        men=tuple(sorted(start.men)),
        gear=start.gear,
        blanks=force.blanks,
        points=force.points + worth,
        later=tuple(party for party in later if party.men),
        specials=force.specials,
    )


def _joined(party: D, swap: ForceSwap) -> D:
    gear = list(party.gear)
    for item in swap.shed:
        if item not in gear:
            raise Unfit(f"there is no {item} to shed: they have {', '.join(gear) or 'nothing'}", swap, "shed")
        gear.remove(item)
    return party.model_copy(update={"men": (*party.men, *swap.add), "gear": (*gear, *swap.gear)})


def check_battle(terms: CampaignTerms, battle: Battle) -> None:
    """Raises BadTerms unless it can be fought, whoever attacks and whichever forces are drawn."""
    draws = [change.one_of for change in (*terms.plan.sides, *battle.sides) if change.one_of]
    if prod(map(len, draws)) > MOST_DRAWS:
        raise Unfit(f'the "one_of" lists of a battle may fall out in {MOST_DRAWS} ways at most', battle, "sides")
    for attacker in attackers(battle, terms.scenarios[battle.scenario], terms.nations):
        for drawn in product(*draws):
            game = setting(terms, battle, attacker, partial(_drawn, dict(zip(map(id, draws), drawn, strict=True))))
            for seat in (seat for seat in (0, 1) if not buys(terms, battle, seat, attacker)):
                try:
                    check_force(game, seat)
                except Illegal as refusal:
                    why = f"in scenario {game.scenario.id}, for the {terms.nations[seat]} side, {refusal}"
                    raise BadTerms(why) from None
            _check_changes(terms, battle, attacker, game)


def _drawn(drawn: dict[int, ForceSwap], seat: int, swaps: Sequence[ForceSwap]) -> ForceSwap:
    return drawn[id(swaps)]


def _check_changes(terms: CampaignTerms, battle: Battle, attacker: int | None, game: Terms) -> None:
    pillboxes = 0
    for seat, army in enumerate(game.armies):
        rules = [each.name for each in (*game.scenario.sides[seat].specials, *army.specials)]
        if (pillboxes := pillboxes + rules.count("pillbox")) > 1:
            raise Unfit("there is only one Pillbox card: give it to one side", battle, "sides")
        if "hold the pillbox" in rules and "pillbox" not in rules:
            raise Unfit(
                'the rule "hold the pillbox" goes with the rule "pillbox": have both or neither', battle, "sides"
            )
        for change in changes(terms, battle, seat, attacker):
            if terms.historical and change.troops == "partisan" and seat == attacker:
                raise Unfit(
                    'under the historical rules partisans defend: name the other side as "attacker"', change, "troops"
                )
            added = {number for swap in (change, *change.one_of) for number in swap.add}
            for post in "SL", "ASL":
                leaders = [number for number, card in army.men.items() if card.leads == post]
                if leaders[1:] and added.intersection(leaders):
                    why = f"a force has one {post} (42.1): drop all but one of cards {', '.join(map(str, leaders))}"
                    raise Unfit(why, change, "add")
