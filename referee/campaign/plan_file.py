"""Reading a campaign that a host wrote, and saying on which line it is wrong. See docs/campaign-files.md."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from itertools import permutations
from unicodedata import category

from referee.campaign.bidding import DRAWN, scenario_for
from referee.campaign.challenge import agree_campaign
from referee.campaign.plan import Battle, Change, ForceSwap, Plan
from referee.campaign.setting import Unfit
from referee.campaign.terms import PERSONAL, options
from referee.rules.loading.scenario_file import GEAR, Fault, Place, check_clause, check_nation, located
from referee.rules.model.forces import NATIONS
from referee.rules.model.terms import BadTerms, Clause, Scenario, two_climates
from referee.rules.shipped import CARDS
from referee.rules.variants.campaign.letters import clauses
from referee.rules.variants.registry import SPECIALS


def is_campaign(text: str) -> bool:
    """It has battles, or at least nations, as no scenario has."""
    return bool(re.search(r"(?mi)^[ \t]*(?:\[+ *battles?\b|(?:battles?|nations)\s*=)", text))


def read_campaign(text: str, others: Mapping[str, Plan], scenarios: Mapping[str, Scenario]) -> Plan:
    """Raises BadScenario at the first fault."""
    with located(text, Plan):
        plan = Plan.model_validate(tomllib.loads(text))
        _check_head(plan, others)
        _check_rules((), plan, plan.specials, plan.sides)
        for at, battle in enumerate(plan.battles):
            _check_battle(("battles", at), plan, battle, scenarios)
        _check_for_all(plan, scenarios)
        _check_forces(plan, scenarios)
    return plan


def _check_head(plan: Plan, others: Mapping[str, Plan]) -> None:
    if not re.fullmatch(r"[A-Za-z0-9-]{1,12}", plan.id) or plan.id.casefold() in ("the", "as", "with", "campaign"):
        raise Fault(("id",), "an id is one word, of up to 12 letters, digits and hyphens, and no word of a challenge")
    for other in others.values():
        if plan.id.casefold() in (other.id.casefold(), other.name.casefold()):
            raise Fault(("id",), f'the id {plan.id} is taken, by "{other.name}"')
    _check_name((), plan.name)
    for nation in plan.nations or ():
        check_nation(("nations",), nation)
    if plan.nations and len(set(plan.nations)) < 2:
        raise Fault(("nations",), "a campaign is fought by two different nations")
    if plan.rules == "historical" and not plan.year:
        raise Fault(("rules",), 'a historical campaign needs the "year" in which it starts, for the starting points')


def _check_name(place: Place, name: str) -> None:
    if not 0 < len(name) <= 80 or "\n" in name:
        raise Fault((*place, "name"), "a name is one line, of 1 to 80 characters")
    for mark in (mark for mark in name if not mark.isprintable() and category(mark) != "Zs"):
        raise Fault((*place, "name"), f"this name has an invisible character, U+{ord(mark):04X}: type it afresh")


def _check_named(place: Place, plan: Plan, nation: str) -> None:
    if nation and not plan.nations:
        raise Fault(place, f'to name the {nation} side here, give the campaign its two "nations"')
    if nation and plan.nations and nation not in plan.nations:
        raise Fault(place, f'"{nation}" is not a side of this campaign: choose from {", ".join(plan.nations)}')


def _check_rules(place: Place, plan: Plan, shared: tuple[Clause, ...], sides: tuple[Change, ...]) -> None:
    for at, clause in enumerate(shared):
        check_clause((*place, "specials", at), clause)
        if SPECIALS[clause.name].holds == "side":
            raise Fault((*place, "specials", at), f'the rule "{clause.name}" belongs to one side: put it under "sides"')
    for index, change in enumerate(sides):
        here = (*place, "sides", index)
        _check_named((*here, "nation"), plan, change.nation)
        for at, clause in enumerate(change.specials):
            check_clause((*here, "specials", at), clause)
            if SPECIALS[clause.name].holds == "all":
                raise Fault((*here, "specials", at), f'the rule "{clause.name}" holds for all: take it out of "sides"')
    for here, swap in _swaps(place, sides):
        for at, item in enumerate(swap.gear):
            if item not in GEAR:
                raise Fault((*here, "gear", at), f'there is no gear "{item}": choose from {", ".join(GEAR)}')


def _swaps(place: Place, sides: tuple[Change, ...]) -> Iterator[tuple[Place, ForceSwap]]:
    for index, change in enumerate(sides):
        yield (*place, "sides", index), change
        yield from (((*place, "sides", index, "one_of", at), swap) for at, swap in enumerate(change.one_of))


def _check_without(place: Place, sides: tuple[Change, ...], scenarios: list[Scenario]) -> None:
    held = sorted({clause.name for scenario in scenarios for part in scenario.sides for clause in part.specials})
    where = f"scenario {' or '.join(dict.fromkeys(scenario.id for scenario in scenarios))}"
    for at, change in enumerate(sides):
        for name in (name for name in change.without if name not in held):
            fault = f'no side of {where} has the rule "{name}": they have {", ".join(held) or "none"}'
            raise Fault((*place, "sides", at, "without"), fault)


def _check_for_all(plan: Plan, scenarios: Mapping[str, Scenario]) -> None:
    _check_without((), plan.sides, [scenario_for(battle, scenarios) for battle in plan.battles])
    changes = [*plan.sides, *(change for battle in plan.battles for change in battle.sides)]
    if plan.remnants and not any(change.apart for change in changes):
        raise Fault(("remnants",), 'remnants come from another squad: give a side "apart = true" in some battle')


def _check_battle(place: Place, plan: Plan, battle: Battle, scenarios: Mapping[str, Scenario]) -> None:
    try:
        scenario = scenario_for(battle, scenarios)
    except BadTerms as refusal:
        raise Fault((*place, "scenario"), str(refusal)) from None
    _check_name(place, battle.name or "-")
    _check_named((*place, "attacker"), plan, battle.attacker)
    _check_named((*place, "last_if_won_by"), plan, battle.last_if_won_by)
    if battle.last_if_won_by and plan.rules != "linked":
        raise Fault((*place, "last_if_won_by"), 'only a campaign with rules = "linked" can end early')
    if plan.rules == "linked" and (battle.rebuy or (not battle.attacker and any(part.role for part in scenario.sides))):
        raise Fault(place, 'a linked campaign has no rosters or points: name the "attacker", and leave out "rebuy"')
    if battle.bids and (battle.attacker or not battle.rebuy or not scenario.sides[0].role):
        raise Fault((*place, "bids"), 'bids need a scenario with an attacker, "rebuy = true", and no named "attacker"')
    if battle.scenario == DRAWN and not (battle.rebuy and battle.budget):
        raise Fault((*place, "scenario"), f'scenario {DRAWN} lists no forces: give it "rebuy = true" and a "budget"')
    if both := two_climates({*battle.maybe, *battle.conditions, *scenario.conditions}):
        raise Fault((*place, "maybe" if battle.maybe else "conditions"), f"a battle is {both}")
    try:
        clauses(battle.letters)
    except BadTerms as refusal:
        raise Fault((*place, "letters"), str(refusal)) from None
    _check_rules(place, plan, battle.specials, battle.sides)
    if not battle.attacker and not any(part.role for part in scenario.sides):
        for key in "entrenched", "letters", "sides":
            if any(each.role for each in battle.sides) if key == "sides" else getattr(battle, key):
                raise Fault((*place, key), f'scenario {scenario.id} has no attacker, so this needs an "attacker"')
    _check_without(place, battle.sides, [scenario])
    for at, change in enumerate(battle.sides):
        role = "attacker" if change.nation == battle.attacker else "defender"
        if battle.attacker and change.nation and change.role not in ("", role):
            fault = f'the {change.nation} side is the {role} here, so this would never hold: leave out "role"'
            raise Fault((*place, "sides", at, "role"), fault)
    for kind, count in (battle.remove or {}).items():
        if not 1 <= count <= (most := sum(card.faces[0].kind == kind for card in CARDS.values())):
            raise Fault((*place, "remove"), f"remove 1 to {most} {kind} cards")
    for key in "only_with", "not_with":
        if (name := getattr(battle, key)) and (not re.fullmatch(r"[a-z]{1,20}", name) or name in ("and", PERSONAL)):
            raise Fault((*place, key), f'an option is one word in small letters, other than "{PERSONAL}"')
    if battle.only_with and battle.only_with == battle.not_with:
        raise Fault((*place, "not_with"), 'this battle would never be fought: keep "only_with" or "not_with"')


def _refusals(plan: Plan, nations: tuple[str, ...], scenarios: Mapping[str, Scenario]) -> Iterator[Fault]:
    for at, battle in enumerate(plan.battles):
        alone = plan.model_copy(update={"battles": (battle,)})
        try:
            agree_campaign(alone, nations, [name for name in options(alone) if name == battle.only_with], (), scenarios)
        except Unfit as refusal:
            parts = [*_swaps((), plan.sides), *_swaps(("battles", at), battle.sides)]
            place = next((place for place, part in parts if part is refusal.part), ("battles", at))
            whose = f"in battle {at + 1}, " * (place[0] == "sides")  # a change for every battle
            yield Fault((*place, refusal.key), f"{whose}{refusal}")
        except BadTerms as refusal:
            yield Fault(("battles", at), str(refusal))


def pairings(plan: Plan, scenarios: Mapping[str, Scenario]) -> Iterator[tuple[str, ...]]:
    """The nations that can fight every battle of it."""
    every = [plan.nations] if plan.nations else [pair for pair in permutations(NATIONS, 2) if pair[0] < pair[1]]
    return (nations for nations in every if not next(_refusals(plan, nations, scenarios), None))


def _check_forces(plan: Plan, scenarios: Mapping[str, Scenario]) -> None:
    if not next(pairings(plan, scenarios), None):
        fault = next(_refusals(plan, plan.nations or ("german", "american"), scenarios))
        lead = "no two nations can fight every battle. For german vs american, " * (not plan.nations)
        raise Fault(fault.place, lead + fault.fault)
    if all(battle.only_with for battle in plan.battles):
        raise Fault(("battles",), 'at least one battle must be without "only_with"')
