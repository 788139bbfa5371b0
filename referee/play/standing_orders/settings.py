"""Reading the lines that change standing orders."""

import re
from collections.abc import Callable

from referee.orders.errors import Unreadable
from referee.orders.names import find_men
from referee.orders.words import LETTER, MEN, tidy
from referee.play.standing_orders.model import ANY, BY_ODDS, NEVER, Standing, usual

# How a standing answer is written, the question that it answers, and how that question's choice begins.
PREFERENCES = {
    "kill": ("capture", "kill"),
    "capture": ("capture", "capture"),
    "stay": ("stay", "stay"),
    "come back": ("stay", "come back"),
    "take prisoners": ("prisoner", "take prisoner"),
    "let him go": ("prisoner", "let him go"),
    "take weapon": ("spoils", "take "),
    "destroy weapon": ("spoils", "destroy "),
    "leave weapon": ("spoils", "leave it"),
    "take terrain": ("terrain capture", "take terrain"),
    "leave terrain": ("terrain capture", "leave terrain"),
    "bring infiltrators": ("join", "bring "),
    "leave infiltrators": ("join", "leave "),
    "drop it": ("redirect", "drop it"),
    "drop radio": ("portage", "drop radio"),
    "drop demo charge": ("portage", "drop demo charge"),
    "issue demo charge": ("equip", "issue demo charge"),
    "issue nothing": ("equip", "issue nothing"),
}
QUESTIONS = (
    "conceal", "hero", "press", "capture", "lead", "stay", "spoils", "prisoner", "guard", "terrain capture", "join",
    "berserk", "portage", "redirect", "casualty", "sentry", "equip",
)  # fmt: skip
EXAMPLES = ["standing conceal at 4", "standing conceal at 2 for B", "standing hero Beck", "ask conceal at 5"]
_LEVEL = r"(?:(?:at )?(-?\d{1,2})|(never|always))"


def is_setting(line: str) -> bool:
    words = tidy(line).replace(":", "").split()
    return words[:1] == ["standing"] or (
        words[:1] == ["ask"] and (len(words) < 3 or words[1] in " ".join(QUESTIONS).split())
    )


def _level(number: str | None, word: str | None) -> int:
    return int(number) if number else NEVER if word == "never" else ANY


def change(standing: Standing, line: str, roll: dict[int, str], defaults: Callable[[], Standing] = usual) -> None:
    verb, _, rest = tidy(line).replace(":", "").partition(" ")
    rest = rest.removeprefix("orders").removeprefix("order").strip()
    if verb == "ask":
        _ask(standing, rest)
    elif match := re.fullmatch(r"conceal(?:ed)? (never|always) in (?:close )?combat", rest):
        standing.conceal_in_combat = match[1] == "always"
    elif match := re.fullmatch(rf"conceal(?:ed)? {_LEVEL}(?: for ({LETTER}))?", rest):
        standing.conceal[(match[3] or "").upper()] = _level(match[1], match[2])
    elif match := re.fullmatch(rf"conceal(?:ed)? by (?:the )?odds(?: for ({LETTER}))?", rest):
        standing.conceal[(match[1] or "").upper()] = BY_ODDS
    elif re.fullmatch(r"press by (?:the )?odds", rest):
        standing.press = BY_ODDS
    elif match := re.fullmatch(rf"hero (?:saves )?({MEN})", rest):
        _hero(standing, match[1], roll)
    elif match := re.fullmatch(rf"press (?:{_LEVEL}|as usual)", rest):
        standing.press = _level(match[1], match[2]) if match[1] or match[2] else None
    elif rest in PREFERENCES:
        standing.prefer[PREFERENCES[rest][0]] = rest
    elif match := re.fullmatch(rf"(guard|lead|sentry) ({MEN})", rest):
        standing.prefer[match[1]] = f"{match[1]} {', '.join(roll[man] for man in find_men(match[2], roll))}"
    elif match := re.fullmatch(rf"(attack|aim at) ({LETTER})", rest):
        standing.prefer["berserk" if match[1] == "attack" else "redirect"] = f"{match[1]} {match[2].upper()}"
    elif rest == "reset":
        vars(standing).update(vars(defaults()))
    elif rest:
        raise Unreadable("this is not a standing order that the referee knows", EXAMPLES)


def _hero(standing: Standing, who: str, roll: dict[int, str]) -> None:
    who = {"never": "nobody", "none": "nobody", "always": "anyone", "anybody": "anyone", "by the odds": "by odds"}.get(
        who, who
    )
    named = who not in ("anyone", "key men", "by odds", "nobody")
    standing.hero_men = [roll[man] for man in find_men(who, roll)] if named else []
    standing.hero = "named" if named else who


def _ask(standing: Standing, rest: str) -> None:
    match = re.fullmatch(rf"(all|nothing|never|{'|'.join(QUESTIONS)})(?:ed)?(?: {_LEVEL})?", rest)
    if not match:
        raise Unreadable(f"you can be asked about: {', '.join(QUESTIONS)}", ["ask conceal at 5", "ask nothing"])
    level = NEVER if match[1] in ("nothing", "never") else _level(match[2], match[3])
    for kind in [match[1]] if match[1] in QUESTIONS else QUESTIONS:
        standing.ask.pop(kind, None)
        if level != NEVER:
            standing.ask[kind] = level


def beginnings(standing: Standing, kind: str) -> list[str]:
    """How the choices that he prefers begin, best first."""
    words = standing.prefer.get(kind)
    if not words:
        return []
    if words in PREFERENCES:
        return [PREFERENCES[words][1]]
    return (
        [f"{kind} {name}" for name in words.removeprefix(f"{kind} ").split(", ")]
        if kind in ("guard", "lead", "sentry")
        else [words]
    )
