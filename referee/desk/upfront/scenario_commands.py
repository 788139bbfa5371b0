"""`scenarios` and `scenario H`: what can be played."""

from collections import Counter

from referee.desk.intake.commands import command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.desk.upfront.lookups import scenario_choice
from referee.desk.upfront.scenario_library import load_library
from referee.desk.upfront.stored_match import stored_match
from referee.orders.terms import DRAWN, FORM_OF
from referee.rules.model.terms import SCENARIOS, BadTerms, Draft, Scenario, name_words
from referee.rules.shipped import WEAPONS


def _spelling(name: str) -> str:
    """A shipped name, or its first words. Any other words after "scenario" may be talk."""
    first, *rest = name_words(name)
    return first + "".join(rf"(?:\W+{word})" + "?" * bool(at) for at, word in enumerate(rest))


_NAMES = "|".join(_spelling(name) for each in SCENARIOS.values() for name in each.names)


_TRAITS = "|".join(scenario_choice.TRAIT_OF)


def _outside_a_game(request: Request) -> bool:
    """In a game's mail, a sentence that begins with the word is a remark."""
    return not request.seat


@command("scenarios", rf"(?:list )?((?:(?:{_TRAITS}) ){{0,3}})scenarios\??", proof=False, everyday=True)
@command(
    "scenarios",
    r"(?:list )?scenarios:? ([\w ,'-]{1,60})\??",
    applies=_outside_a_game,
    name="scenarios WORDS",
    proof=False,
    everyday=True,
)
def scenarios(request: Request, words: str) -> None:
    every = load_library(request.context.config.scenarios).scenarios.values()
    request.reply.notice(
        "scenarios.listed",
        found=scenario_choice.narrowed(every, words),
        words=words.strip(),
        of=len(every),
        nations=scenario_choice.own_nations,
    )


@command("scenario H", rf"scenario ([a-z0-9-]{{1,12}}|\W?(?:{_NAMES})\W*?)\??", proof=False, everyday=True)
def scenario(request: Request, name: str) -> None:
    if name.lower() in FORM_OF:
        topic = "design" if name.lower() == DRAWN else "choosing"
        request.reply.notices.append(request.context.words.templates.render(f"help/{topic}.txt").strip())
        return
    try:
        found = _own_copy(request, name) or load_library(request.context.config.scenarios).find(name)
    except BadTerms as bad:
        raise MailRefused("scenarios.unknown", why=str(bad)) from None
    request.reply.notice("scenarios.described", scenario=found, arms=_arms)


def _own_copy(request: Request, name: str) -> Scenario | None:
    """The scenario as his game has it, if the mail answers a game of that scenario."""
    stored = stored_match(request.seat.game) if request.seat and request.seat.row.live else None
    terms = stored.terms if stored else None
    return terms.scenario if terms and terms.scenario.id.lower() == name.lower() else None


def _arms(nation: str, draft: Draft) -> tuple[int, Counter[str]]:
    """How many men, and all that they bring besides their rifles and pistols."""
    cards = draft.cards(nation).values()
    weapons = [WEAPONS[card.weapon] for card in cards if not card.machine]
    heavy = [weapon.name for weapon in weapons if not weapon.kind.endswith(("rifle", "pistol", "carbine"))]
    return len(weapons), Counter([*heavy, *(card.machine.title for card in cards if card.machine), *draft.gear])
