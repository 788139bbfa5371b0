"""`rule 20.3` and `rule Bailey Bridge 2`: what stands behind a citation in a report or a refusal.

Rules from outside the rulebook are cited in words. A house rule is found by its name or an alias, and a scenario or
a campaign by its id or some words of its name; so a new one needs nothing here.
"""

import re
from collections.abc import Iterator, Sequence

from referee.desk.intake.commands import command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.desk.upfront import scenario_commands
from referee.desk.upfront.campaigns import commands
from referee.desk.upfront.scenario_library import load_library
from referee.rules.loading.house_rules import HOUSE_RULES
from referee.rules.model.terms import name_words
from referee.rules.variants.campaign.letters import LETTERS, clauses

TOPICS = {  # the help on each article that is no house rule, scenario or campaign
    "coin tosses": "choosing",
    "cold front": "winter",
    **dict.fromkeys(("chinese", "dalley", "minor powers", "nisei", "no pasaron"), "nations"),
    **dict.fromkeys(("grist", "iron horses", "midnight oil"), "equipment"),
    "historical": "campaigns",
    "ladder": "ladder",
    "nagel": "solo",
    "patrols": "choosing",
    "short campaign": "campaigns",
}
_PART = r"\d{1,2}(?:\.\d{1,3})?"
_SHIPPED = load_library(None)
_NAMES = [
    *TOPICS,
    *(name for each in HOUSE_RULES.values() for name in (each.name, *each.aliases)),
    *(name for each in _SHIPPED.scenarios.values() for name in each.names),
    *_SHIPPED.campaigns,
]
_KNOWN = "|".join(r"\W{1,2}".join(name_words(name)) for name in _NAMES)
# Any other words after "rule" may be talk.
_CITATION = rf"(?:{_KNOWN})(?: \w+)?|[a-z][\w':-]*(?: [a-z][\w':-]*){{0,2}} {_PART}(?:, {_PART})*"


def _page(request: Request, name: str, **values: object) -> str:
    return request.context.words.page(name, address=request.context.config.address, **values)


@command("rule 20.3", r"rule (\d{1,2})(\.\d{1,3}[a-c]?)?", proof=False, look_up=True)
def rule(request: Request, section: str, part: str) -> None:
    """Quote a rule, with those under it: 20.3 with 20.31."""
    title, *lines = _page(request, f"rules/{int(section):02}.txt").split("\n")
    number = f"{int(section)}{part.lower()}"
    found = [line for line in lines if line.startswith(number)]
    if not found:
        raise MailRefused("help.no_rule", number=number, section=int(section) if title else 0)
    request.reply.notice("help.rule", title=title, lines=found)


@command("rule Fischer 3", rf"rule [\[(]?({_CITATION})[\])]?\??", proof=False, look_up=True)
def rule_in_words(request: Request, citation: str) -> None:
    words = name_words(citation)
    if rules := [each for each in HOUSE_RULES.values() if words in map(name_words, (each.name, *each.aliases))]:
        request.reply.notice("help.house_rules", rules=rules)
    elif words[0] == "historical" and words[1:] and (codes := _lettered(words[1])):
        request.reply.notice("help.lettered", rules={code: clauses([code]) for code in codes})
    elif words[0] == "ladder" and (lines := _ladder_rules(request, words[1:])):
        request.reply.notice("help.rule", title=lines[0], lines=lines[1:])
    elif not any(_describe(request, source, citation) for source in _beginnings(words)):
        raise MailRefused("help.no_rule", number=citation, section=0)


def _lettered(code: str) -> list[str]:
    """The codes that begin so, as J does all its weathers; but not those that act only between battles."""
    return [each for each, parts in LETTERS.items() if parts and each.lower().startswith(code)]


def _ladder_rules(request: Request, numbers: Sequence[str]) -> list[str]:
    """The title and these rules, with this club's figures; empty if none has such a number."""
    title, *lines = _page(request, "club/rules.txt", **request.context.config.ladder.model_dump()).split("\n")
    found = [line for line in lines if not numbers or line.split()[0] in numbers]
    return [title, *found] if found else []


def _beginnings(words: list[str]) -> Iterator[list[str]]:
    """Ever shorter beginnings of a citation: "Iwo Jima terrain 3" comes down to "Iwo Jima"."""
    named = [word for word in words if not re.fullmatch(r"\d+|the|of|at|in|an?", word)]
    return (named[:length] for length in range(len(named), 0, -1))


def _describe(request: Request, source: list[str], citation: str) -> bool:
    found, name = load_library(request.context.config.scenarios), " ".join(source)
    plans = [each.id for each in found.campaigns.values() if source in map(name_words, (each.id, each.name))]
    scenarios = [each.id for each in found.scenarios.values() if each.id == name] or [
        each.id for each in found.scenarios.values() if any(set(source) <= set(name_words(n)) for n in each.names)
    ]
    if not (name in TOPICS or plans or scenarios):
        return False
    request.reply.notice("help.covered", citation=citation)
    if name in TOPICS:
        request.reply.notices.append(_page(request, f"help/{TOPICS[name]}.txt"))
    elif plans:
        commands.campaign(request, plans[0])
    else:
        scenario_commands.scenario(request, scenarios[0])
    return True
