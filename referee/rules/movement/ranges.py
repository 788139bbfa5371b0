"""Where groups stand to one another (5.6, 5.61), and who can see whom."""

from dataclasses import replace
from functools import lru_cache

from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import HeldFire, Reach
from referee.rules.model.state import LETTERS, REAR, Game, Group, Man

CLOSEST = 5
BEYOND_E = "F"  # no group is lettered so, but one may stand there


def _file(letter: str) -> int:
    if letter == BEYOND_E:
        return LETTERS.index("E") + 1
    return 1 + REAR.index(letter) if letter in REAR else LETTERS.index(letter)


@lru_cache(maxsize=256)
def apart(one: str, other: str) -> int:
    return abs(_file(one) - _file(other))


def facing(one: Group, other: Group) -> bool:
    """Whether they are directly opposite (3.2)."""
    return one.file == other.file or not apart(one.file, other.file)


def adjacent(one: Group, other: Group) -> bool:
    return apart(one.file, other.file) == 1


def neighbours(letter: str) -> list[str]:
    return [other for other in LETTERS if apart(letter, other) == 1 and (letter in REAR) == (other in REAR)]


def beside(game: Game, letter: str) -> list[str]:
    """The letters to which a group or its men may transfer (17.7, 17.8)."""
    if not game.value(Value.Z_BEYOND_E, 0, None):
        return neighbours(letter)
    return {"A": ["B"], "E": ["D", "Z"], "Z": ["E"]}.get(letter) or neighbours(letter)


def folded(chits: int) -> int:
    """The range for a sum of two chits. It may be below 0."""
    return chits if chits <= CLOSEST else 10 - chits  # 5.6


def relative_range(one: Group, other: Group) -> int:
    distance = folded(one.chit + other.chit)
    if distance > 0 and apart(one.file, other.file) > 1:
        distance -= 1  # 5.61
    return distance if distance > 0 else 0  # 5.51


def closest(game: Game, group: Group) -> list[Group]:
    """The enemy groups at Relative Range 5."""
    enemies = game.enemies(group.seat)
    return [other for other in enemies if group.chit + other.chit == CLOSEST == relative_range(group, other)]


def friends(game: Game, seat: int) -> list[Group]:
    """A seat's own groups, and then its allies'."""
    return [group for each in game.sides[seat].team for group in game.sides[each].groups]


def level_with(game: Game, group: Group) -> list[Group]:
    """The friendly neighbouring groups at the same range chit."""
    shown = (other for other in friends(game, group.seat) if not other.hidden)  # or a modifier would betray it
    return [other for other in shown if adjacent(group, other) and other.chit == group.chit]


def escorts(game: Game, group: Group) -> list[Group]:
    return [other for other in (*[group] * bool(group.afv), *level_with(game, group)) if other.infantry]


def opposite(game: Game, target: Group, seat: int) -> Group | None:
    """A group of this seat or of an ally that is directly opposite; of two, the one in front."""
    return next((group for group in friends(game, seat) if facing(group, target)), None)


def behind(group: Group, other: Group) -> bool:
    return group.chit + other.chit > CLOSEST


def as_seen(group: Group, seat: int) -> Group:
    """The group itself; or, if it is hidden from this seat, a copy with only the cards that lie on it."""
    return replace(group, men=[], entrenched=False) if group.hidden and seat != group.seat else group


def out_of_sight(one: Group, other: Group, lobbed: bool = False) -> tuple[str, str] | None:
    """The rule and the reason, if neither can fire at the other."""
    here, there = one.ground, other.ground
    if (here.fort or there.fort) and behind(one, other):
        return "23.7", "there is no fire between a Pillbox and a group behind it"
    if (here.hidden or there.hidden) and not lobbed and not sees_into_gully(one, other):  # 26.2
        return "8.2", "fire into or out of a Gully needs a Hill or Relative Range 5"
    return None


def cannot_fire(game: Game, group: Group, target: Group) -> tuple[str, str] | None:
    """The rule and the reason, if no firepower of the group's can reach the target."""
    if (refusals := held_fire(game, group, target)) and len(refusals) == len(group.men):
        return refusals[group.men[0].number]
    return out_of_sight(group, target) or game.modify(Reach(group, target, ordnance=False)).refusal


def held_fire(game: Game, group: Group, target: Group) -> dict[int, tuple[str, str]]:
    """By card number, the rule and the reason for each in a vehicle's group who cannot fire at the target."""
    return game.modify(HeldFire(group, target)).refusals if group.afv else {}


def sees_into_gully(one: Group, other: Group) -> bool:
    return bool(one.ground.high or other.ground.high) or relative_range(one, other) == CLOSEST  # 8.3


def infiltrators(game: Game, target: Group) -> list[tuple[Group, Man]]:
    enemies = game.enemies(target.seat)
    return [(group, man) for group in enemies for man in group.men if man.infiltrates == target.id]
