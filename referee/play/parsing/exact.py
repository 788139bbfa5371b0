"""Which lines of a mail stand as they are written, and which need the reader."""

import re
from collections.abc import Sequence

from referee.orders.errors import Ambiguous, Unreadable
from referee.orders.names import roll
from referee.orders.reading import read
from referee.play.lines import OrderLine
from referee.play.parsing import conditionals
from referee.play.parsing.script import exact_lines, verb
from referee.play.standing_orders import settings
from referee.play.standing_orders.model import Standing
from referee.reader.phrases import find_phrases
from referee.reader.scene import Scene
from referee.rules.model.questions import Illegal

_GEAR = re.compile(r" with (?:the )?(?:demo\w*(?: charge)?|dc|radio|panzerfaust|pf|atmm)|;")
_NAME_A_MAN = ("lead", "guard", "bring", "leave", "wound", "sentry")


def find_exact(lines: Sequence[str], scene: Scene) -> dict[int, list[OrderLine]]:
    """By the number of the line. The groups of a line-up stand only if no other line adds to them."""
    found: dict[int, list[OrderLine]] = {}
    for number, typed in enumerate(lines):
        orders = exact_lines(typed, scene.game.phase)
        if orders is not None and all(_stands(line, scene, number + at > 0) for at, line in enumerate(orders)):
            found[number] = orders
    groups = [number for number, orders in found.items() if orders and verb(orders[0]) == "group"]
    if not groups:
        return found
    rest = [(number, line) for number, line in enumerate(lines) if number not in found]
    rest += [(number, remark) for number in groups for remark in remarks_in(lines[number])]
    words = [word for phrase in find_phrases(rest, scene) for word in phrase.words]
    if any(word.kind in ("group", "man", "weapon") or word.means("rest", "crew") for word in words):
        return {number: orders for number, orders in found.items() if number not in groups}
    return found


def remarks_in(line: str) -> list[str]:
    """What stands in brackets, which the notation passes over."""
    return re.findall(r"\(([^()]*)\)", line)


def _stands(line: OrderLine, scene: Scene, follows: bool) -> bool:
    """Whether its words are all known. The forms that take names take any words at all, as in "lead the way"."""
    if verb(line) == "group" and (scene.game.phase != "deploy" or re.search(r"[#/\[]", line.exact)):
        return False
    if verb(line) == "call" and not scene.asked.choices:
        return follows and _is_answer_ahead(line, scene)
    try:
        if line.role == "standing":
            settings.change(Standing(), line.exact, roll(scene.side))
        elif line.role == "if":
            conditionals.holds(line.exact, scene.names)
            return all(_stands(each, scene, True) for each in line.then + line.otherwise)
        elif verb(line) == "group":
            for men in re.split(r"group \w(?::| =)", line.exact)[1:]:
                scene.names.men(_GEAR.sub(" ", men))
        elif scene.asked.kind and verb(line) not in ("", "pass"):
            read(line.exact, scene.table)
    except Unreadable:
        return False
    except (Illegal, Ambiguous):
        pass
    return True


def _is_answer_ahead(line: OrderLine, scene: Scene) -> bool:
    first, _, rest = line.exact.partition(" ")
    if first not in _NAME_A_MAN or rest in ("it", "terrain"):
        return not line.exact.startswith("pick up")
    try:
        return len(scene.names.men(rest)) == 1
    except (Unreadable, Illegal):
        return False
