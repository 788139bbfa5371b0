"""Conditional orders: if their A has 2 pinned: B: advance, else B: fire 3 at A."""

import re
from typing import NamedTuple

from referee.orders.errors import Unreadable
from referee.orders.names import Names, find_men
from referee.orders.reading import clauses
from referee.orders.words import ENEMY, LETTER, MEN, tidy
from referee.rules.men.values import armed
from referee.rules.model.state import Group, Man
from referee.rules.movement.ranges import as_seen

EXAMPLE = "if their A has 2 pinned: B: advance, else B: fire 3 at A"
_GROUP = rf"(?:(?:my )?(?:group )?({LETTER})|({ENEMY}))"
COUNT = re.compile(
    rf"{_GROUP} has (no|\d+)( or more| or fewer)? (pinned|unpinned|men|man)(?: m[ae]n)?( or more| or fewer)?"
)
STATE = re.compile(rf"{_GROUP} is (not )?(gone|moving|pinned|entrenched)")
SEES = re.compile(rf"(?:my )?({LETTER}) sees ({ENEMY})")
MAN = re.compile(rf"({MEN}) is (not )?(gone|pinned|wounded|infiltrating|armed)")


class Conditional(NamedTuple):
    test: str  # as he wrote it
    then: list[str]
    otherwise: list[str]


def is_conditional(line: str) -> bool:
    return tidy(line).startswith("if ")


def split(line: str) -> Conditional:
    match = re.fullmatch(
        r"(?i)if (.+?)(?:,? then:? |, | ?: ?)(.+?)(?:[,;.]? (?:else|otherwise)[:,]? (.+))?", line.strip()
    )
    if not match or not any(pattern.fullmatch(exact_test(match[1])) for pattern in (COUNT, STATE, SEES, MAN)):
        others = ["if their A is gone: B: advance", "if Beck is infiltrating: B: fire 3 at A"]
        raise Unreadable("this is not a condition that the referee knows", [EXAMPLE, *others])
    then, otherwise = (clauses(part or "") for part in match.group(2, 3))
    return Conditional(match[1], then, otherwise)


def exact_test(test: str) -> str:
    """A condition in the words of the patterns above."""
    test = re.sub(r"\b(?:eliminated|wiped out|destroyed|killed|dead)$", "gone", tidy(test))
    test = re.sub(r" has (?:at least )?(\d+) m[ae]n (pinned|unpinned)$", r" has \1 \2", test)
    return test.replace(" has at least ", " has ").replace(" has any ", " has 1 ").replace(" or less", " or fewer")


def whose(line: str) -> list[str]:
    """The two ways to read a condition on a group that is neither "my" nor "their"."""
    bare = re.match(rf"(?i)if (?=(?:group )?{LETTER} (?:has|is) )", line)
    return [f"if {owner} {line[bare.end() :]}" for owner in ("their", "my")] if bare else []


def holds(test: str, names: Names) -> bool:
    """Whether a condition in the exact notation is true. Every one is about the table, which both players see."""
    if match := COUNT.fullmatch(test):
        group = _group(names, match[1], match[2])
        if group and group.hidden and not match[1]:
            return False  # nothing can be said of men who are not seen
        men = [] if not group else {"pinned": group.pinned, "unpinned": group.unpinned}.get(match[5], group.men)
        if match[3] == "no":
            return not men
        return len(men) <= int(match[3]) if " or fewer" in (match[4], match[6]) else len(men) >= int(match[3])
    if match := STATE.fullmatch(test):
        return _group_is(_group(names, match[1], match[2]), match[4]) != bool(match[3])
    if match := SEES.fullmatch(test):
        target = _group(names, None, match[2])
        return target is not None and names.group(match[1].upper()).observed == target.id
    match = MAN.fullmatch(test)
    assert match
    return _man_is(_man(names, match[1]), match[3]) != bool(match[2])


def _group(names: Names, own: str | None, enemy: str) -> Group | None:
    if own:
        return names.side.group(own.upper())
    spot = names.enemy(enemy)
    group = names.game.sides[spot.seat].group(spot.letter)
    return as_seen(group, names.side.seat) if group else None


def _group_is(group: Group | None, state: str) -> bool:
    if group is None:
        return state == "gone"
    return {"moving": bool(group.moves), "pinned": bool(group.pinned), "entrenched": group.entrenched}.get(state, False)


def _man(names: Names, text: str) -> Man | None:
    """One of his own, or after "their" one of the enemy's who is not hidden."""
    name = text.removeprefix("their ").removeprefix("my ")
    found: list[Man | None] = []
    unknown = Unreadable("a condition is about one man")
    for side in names.game.rivals(names.side.seat) if text.startswith("their ") else [names.side]:
        men = {man.number: man for group, man in side.men() if side is names.side or not group.hidden}
        known = {n: man.name for n, man in men.items()} | {loss.number: loss.name for loss in side.losses}
        try:
            found += map(men.get, find_men(name, known))
        except Unreadable as error:
            unknown = error
    if len(found) != 1:
        raise Unreadable("a condition is about one man") if found else unknown
    return found[0]


def _man_is(man: Man | None, state: str) -> bool:
    if man is None:
        return state == "gone"
    states = {"pinned": man.pinned, "wounded": man.wounded, "infiltrating": man.infiltrates is not None}
    return (states | {"armed": armed(man)}).get(state, False)
