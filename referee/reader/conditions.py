"""Reading the test of a condition: "if that pins two of them", "if his A is wiped out"."""

from collections.abc import Sequence

from referee.reader.clause import MailClause
from referee.reader.model import Mention, Phrase
from referee.reader.scene import Scene


def read_test(scene: Scene, phrases: Sequence[Phrase], attacked: str) -> tuple[str, bool]:
    """The test in the notation, or nothing, and whether it is sure. `attacked` is his last target."""
    clause = MailClause(scene, phrases)
    words = clause.everything
    negative = any(
        word.marked("not")
        or word.means("nobody")
        or word.text in ("none", "nothing", "0", "zero")
        or word.text.startswith("fail")
        for word in words
    )
    negative ^= phrases[0].joint == "unless"
    groups = [word for word in words if word.kind == "group" and not word.weak]
    men = [word for word in words if word.kind == "man" and not word.role]
    states = {
        "pinned": any(word.means("pinned") for word in words),
        "gone": any(word.means("gone", "destroy", "kill") or word.text.startswith("eliminat") for word in words),
        "moving": any(word.means("moving") for word in words),
        "entrenched": any(word.means("entrench") for word in words),
        "infiltrating": any(word.means("infiltrate") for word in words),
        "unpinned": any(word.text.startswith("unpin") for word in words),
    }
    if any(word.text == "left" for word in words) and negative and not states["pinned"]:
        states["gone"], negative = True, False
    found = [state for state, said in states.items() if said]
    if any(word.text.startswith("miss") or word.text == "effect" for word in words) and not found and attacked:
        return f"their {attacked} has no pinned", False
    if len(found) != 1 or any((word.kind == "card" and word.card != "fire") or word.marked("or") for word in words):
        return "", False
    state = found[0]
    if men:
        name = scene.name(men[0].men[0]) if men[0].men else f"their {men[0].text.title()}"
        known = state in ("gone", "pinned", "infiltrating")
        return f"{name} is {'not ' * negative}{state}" * known, not men[1:]
    whose, sure = _whose(groups, attacked)
    numbers = [word for word in words if word.kind == "number" or word.text == "one"]
    if not whose or state == "infiltrating":
        return "", False
    if state not in ("pinned", "unpinned"):
        partly = state == "gone" and (
            bool(numbers and numbers[0].figure)
            or any(word.means("anyone") or word.text in ("any", "someone", "somebody") for word in words)
        )
        return f"{whose} is {'not ' * negative}{state}" * (not partly), sure
    senses = {sense for word in words for sense in word.senses}
    count = numbers[0].figure or 0 if numbers else 0
    if "all" in senses and not numbers and not negative:
        return f"{whose} has no {'unpinned' if state == 'pinned' else 'pinned'}", sure
    if not count:
        return f"{whose} has {'no' if negative else 1} {state}", sure
    count += bool(senses & {"over", "at_most"})
    if negative != bool(senses & {"below", "at_most"}):
        return f"{whose} has {f'{count - 1} or fewer' if count > 1 else 'no'} {state}", sure
    return f"{whose} has {count} {state}", sure and not numbers[1:] and not any(
        word.text == "exactly" for word in words
    )


def _whose(groups: Sequence[Mention], attacked: str) -> tuple[str, bool]:
    groups = [
        word for word in groups if not (groups[1:] and word is groups[0] and word.whose in ("", "my"))
    ]  # "if B pins A"
    if not groups:
        return f"their {attacked}" * bool(attacked), True
    word = groups[0]
    if word.whose == "my":
        return f"my {word.letter}", not groups[1:]
    return f"their {word.letter}", not groups[1:] and (bool(word.whose) or word.letter == attacked[-1:])
