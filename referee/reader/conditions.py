"""Reading the test of a condition: "if that pins two of them", "if his A is wiped out"."""

from collections.abc import Sequence

from referee.reader.model import Mention, Phrase
from referee.reader.scene import Scene

# What can be tested, and the senses that say so.
STATES = {
    "pinned": ("pinned",),
    "gone": ("gone", "destroy", "kill"),
    "moving": ("moving",),
    "entrenched": ("entrench",),
    "infiltrating": ("infiltrate",),
}
_Test = tuple[str, bool]  # in the notation, or nothing; and whether it is sure


def read_test(scene: Scene, phrases: Sequence[Phrase], attacked: str) -> _Test:
    """`attacked` is the group that he has just attacked, which "it" and "them" mean."""
    words = [word for phrase in phrases for word in phrase.words]
    negative = any(map(_denies, words)) != (phrases[0].joint == "unless")
    states = [state for state, senses in STATES.items() if any(word.means(*senses) for word in words)]
    states += ["unpinned"] if any(word.text.startswith("unpin") for word in words) else []
    if negative and "pinned" not in states and any(word.text == "left" for word in words):  # "no one is left"
        states, negative = ["gone"], False
    if not states and attacked and any(word.text.startswith(("miss", "effect")) for word in words):
        return f"{_theirs(attacked)} has no pinned", False
    if len(states) != 1 or any(word.marked("or") or (word.kind == "card" and word.card != "fire") for word in words):
        return "", False
    state = f"{'not ' * negative}{states[0]}"
    if men := [word for word in words if word.kind == "man" and not word.role]:
        name = scene.name(men[0].men[0]) if men[0].men else f"their {men[0].text.title()}"
        return f"{name} is {state}" if states[0] in ("gone", "pinned", "infiltrating") else "", not men[1:]
    group, sure = _group(scene, words, attacked)
    if not group or states[0] == "infiltrating":
        return "", False
    if states[0] in ("pinned", "unpinned"):
        count, plain = _count(words, states[0], negative)
        return f"{group} has {count}", sure and plain
    some = any(word.figure or word.means("anyone") or word.text in ("any", "someone", "somebody") for word in words)
    return "" if states[0] == "gone" and some else f"{group} is {state}", sure


def _theirs(group: str) -> str:
    """Among more than two sides it has its nation already."""
    return group if " " in group else f"their {group}"


def _denies(word: Mention) -> bool:
    return word.marked("not") or word.means("nobody") or word.text.startswith(("none", "nothing", "0", "zero", "fail"))


def _group(scene: Scene, words: Sequence[Mention], attacked: str) -> _Test:
    groups = [word for word in words if word.kind == "group" and not word.weak]
    if groups[1:] and groups[0].whose in ("", "my"):  # "if B pins A"
        del groups[0]
    if not groups:
        return _theirs(attacked) if attacked else "", True
    word = groups[0]
    whose = word.whose if word.whose == "my" or (word.whose and scene.game.sides[2:]) else "their"
    return f"{whose} {word.letter}", not groups[1:] and (bool(word.whose) or word.letter == attacked[-1:])


def _count(words: Sequence[Mention], state: str, negative: bool) -> _Test:
    """As in "2 pinned", "no pinned" and "1 or fewer pinned"."""
    numbers = [word.figure or 0 for word in words if word.kind == "number" or word.text == "one"]
    senses = {sense for word in words for sense in word.senses}
    if "all" in senses and not numbers and not negative:
        return f"no {'unpinned' if state == 'pinned' else 'pinned'}", True
    if not any(numbers):
        return f"{'no' if negative else 1} {state}", not senses & {"over", "below"}
    least = numbers[0] + bool(senses & {"over", "at_most"})
    plain = not numbers[1:] and not any(word.text in ("exactly", "=", "->") for word in words)
    if negative != bool(senses & {"below", "at_most"}):
        return f"{f'{least - 1} or fewer' if least > 1 else 'no'} {state}", plain
    return f"{least} {state}", plain
