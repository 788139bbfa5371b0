"""Checking that the terms that were begun are those of the invitation, and comparing them with the shipped ones."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from referee.audit.log.chain import LogEntry
from referee.audit.log.encoding import AuditError, field, quoted
from referee.rules.dyo.tables import UNNAMED
from referee.rules.loading.corrections_file import corrections_in_words
from referee.rules.loading.house_rules import HOUSE_RULES
from referee.rules.model.events import Event, Facts
from referee.rules.model.game_data import GameData
from referee.rules.model.terms import SCENARIOS, BadTerms, Terms, agree
from referee.rules.sequence.setup import new_game
from referee.rules.variants.common.events import ForceDeclaredEvent

_MOST_SHOWN = 20
_SET_BY_A_CAMPAIGN = ("sides", "forces", "remove", "conditions")  # its own audit checks these


def offered(terms: Terms) -> Facts:
    """What an invitation says of the terms."""
    armies = [[army.nation, army.troops] for army in terms.armies]
    extras = {
        "design": terms.design and terms.design.model_dump(mode="json"),
        "house": [rule.model_dump(mode="json") for rule in terms.house],
        "added": [[seat, clause.model_dump(mode="json")] for seat, clause in terms.added()],
        "figures": terms.figures,
    }
    return {
        "scenario": terms.scenario.id,
        "armies": armies,
        "conditions": list(terms.conditions),
    } | {key: value for key, value in extras.items() if value}


def terms_begun(invitation: LogEntry, begin: LogEntry) -> Terms:
    try:
        written = field(begin.event.facts, "terms", dict)
        refuse_spans(written)
        terms = Terms.model_validate(written)
        new_game(terms)  # which needs its figures
    except Exception:  # they are a stranger's
        raise AuditError("its scenario and men cannot be read", begin.index, begin.turn) from None
    facts = invitation.event.facts
    begun = offered(terms)
    agreed = all(facts["terms"].get(key) == begun.get(key) for key in (*begun, "design", "house", "added", "figures"))
    if not agreed or not len(facts["seats"]) == len(terms.armies) == len(terms.scenario.sides):
        raise AuditError("the scenario, sides or conditions are not those of the invitation", begin.index, begin.turn)
    return terms


def headline(terms: Terms, events: Iterable[Event]) -> Terms:
    """What to call a game that was settled after it began: its scenario's name, conditions, nations and troops.

    The men and the rules in these terms are still those that were begun.
    """
    events = list(events)
    try:
        # A secret force says what its troops are only as it sets up.
        declared = {event.seat: event.troops for event in ForceDeclaredEvent.all_in(events)}
        for facts in (event.facts for event in events if event.kind == "design"):
            if facts["step"] == "chosen":
                named = dict(terms.scenario) | {"id": facts["id"], "name": facts["name"]}
                terms = Terms.model_validate(dict(terms) | {"scenario": named, "conditions": facts["conditions"]})
            elif facts["step"] == "settled":
                pairs = enumerate(zip(terms.armies, facts["armies"], strict=True))
                armies = [
                    dict(army) | {"nation": nation, "troops": troops or declared.get(seat, army.troops)}
                    for seat, (army, (nation, troops)) in pairs
                ]
                terms = Terms.model_validate(dict(terms) | {"armies": armies})
    except (KeyError, TypeError, ValueError):
        raise AuditError("the game that was settled on cannot be read") from None
    return terms


def refuse_spans(value: Any) -> None:
    """Refuse men that are written as a range, as a scenario file may have them: a huge one would fill the memory."""
    if isinstance(value, dict):
        if any(isinstance(value.get(key), str) for key in ("men", "add", "drop")):
            raise AuditError("the men are not listed")
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        refuse_spans(each)


def from_rosters(terms: Terms) -> bool:
    """Whether it is a battle of a campaign."""
    return any(clause.name == "campaign" for clause in terms.specials)


def departures(terms: Terms) -> list[str]:
    """Where the game's own copy is not what this release ships."""
    changed = [rule.name for rule in terms.house if HOUSE_RULES.get(rule.name) != rule]
    said = [f"This release does not ship the house rule {quoted(name)} as this game has it." for name in changed]
    return said + corrected_figures(terms.data) + _from_scenario(terms)


def corrected_figures(data: GameData) -> list[str]:
    """A remark that lists the differing figures, unless the game has this release's or the first's."""
    found = corrections_in_words(data) if data.figures else []
    more = f"; and {len(found) - _MOST_SHOWN} more" * (len(found) > _MOST_SHOWN)
    said = f"The invitation set figures that differ from this release's: {'; '.join(found[:_MOST_SHOWN])}{more}."
    return [said] * bool(found)


def _from_scenario(terms: Terms) -> list[str]:
    name = f"scenario {quoted(terms.scenario.id)}"
    if (terms.design and terms.design.form in UNNAMED) or (from_rosters(terms) and terms.scenario.id == "DYO"):
        return []  # its scenario comes of draws or choices that are in the log
    if terms.scenario.id not in SCENARIOS:
        return [f"This release does not ship {name}: ask the host for it, and compare it with the begin entry."]
    nations, troops = zip(*((army.nation, army.troops) for army in terms.armies), strict=True)
    printed = SCENARIOS[terms.scenario.id]
    if printed.sides[0].role != terms.scenario.sides[0].role:
        printed = printed.turned()
    offered = {option.name for option in printed.options}
    with suppress(BadTerms):  # options that cannot be applied are reported below, as a difference
        printed = printed.with_options(offered.intersection(terms.scenario.chosen))
    printed = printed.model_copy(update={"options": terms.scenario.options})  # what was not chosen does not matter
    if from_rosters(terms):
        found = [
            key for key, value in printed if key not in _SET_BY_A_CAMPAIGN and getattr(terms.scenario, key) != value
        ]
        return _differing(name, [f"its {key}" for key in found])
    try:
        shipped = agree(printed, nations, troops, terms.conditions, terms.data)
    except BadTerms:
        return [f"As this release ships it, {name} is not played by these sides or in these conditions."]
    found = [f"its {key}" for key, value in shipped.scenario if getattr(terms.scenario, key) != value]
    for ours, theirs in zip(shipped.armies, terms.armies, strict=True):
        found += [f"the {ours.nation} force"] * (ours.force != theirs.force)
        found += [f"{ours.nation} man {n}" for n, man in ours.men.items() if theirs.men.get(n, man) != man]
    return _differing(name, found)


def _differing(name: str, found: list[str]) -> list[str]:
    if not found:
        return []
    return [
        f"This game's copy of {name} differs from the one shipped in: {', '.join(found)}. "
        "The data may have been corrected since, or the host changed it: ask him."
    ]
