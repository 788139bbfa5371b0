"""Gaining and losing flanks and encirclements (17.1 to 17.6)."""

from referee.rules.model.questions import Illegal
from referee.rules.model.state import REAR, Game, Group
from referee.rules.movement.events import EncircledEvent, EncirclementEndsEvent, FlankEndsEvent, FlanksEvent
from referee.rules.movement.ranges import CLOSEST, adjacent, behind, infiltrators, opposite, relative_range


def check_flank(game: Game, group: Group, target: Group) -> None:
    if not adjacent(group, target):
        raise Illegal("17.2", f"group {group.letter} can flank only a group of a neighbouring letter")
    if not opposite(game, target, group.seat):
        raise Illegal("17.2", f"you need a group {target.letter} opposite the one that you flank")
    if group.id in target.flanks:
        raise Illegal("17.2", f"their {target.letter} is already flanking your {group.letter}")
    if target.ground.fort:
        raise Illegal("23.8", "a Pillbox is flanked only from behind")
    _one_at_a_time(game, group, target)


def check_encirclement(game: Game, group: Group, target: Group) -> None:
    if target.afv:
        raise Illegal("17.6", "a vehicle cannot be encircled")
    if not adjacent(group, target) or group.chit + target.chit != CLOSEST + 1:
        raise Illegal("17.6", "to encircle, a group must be behind a neighbouring group, at Relative Range 4")
    front = opposite(game, target, group.seat)
    if not front or relative_range(front, target) < 2:
        raise Illegal("17.6", f"you need a group {target.letter} at Relative Range 2 or closer to theirs")
    if target.encirclers:
        raise Illegal("17.6", f"their {target.letter} is already encircled")
    _one_at_a_time(game, group, target)
    _one_at_a_time(game, front, target)


def _one_at_a_time(game: Game, group: Group, target: Group) -> None:
    if any(group.id in other.encirclers for other in game.enemies(group.seat) if other is not target):
        raise Illegal("17.6", f"group {group.letter} is already encircling another group")


def flank(game: Game, group: Group, target: Group, rule: str) -> None:
    if target.id not in group.flanks:
        group.flanks.append(target.id)  # 17.21
        game.tell(FlanksEvent(rule, group=group, target=target))


def encircle(game: Game, group: Group, target: Group) -> None:
    if front := opposite(game, target, group.seat):
        target.encirclers = [group.id, front.id]
        game.tell(EncircledEvent("17.6", group=group, target=target))


def pass_by(game: Game, group: Group, way: int) -> None:
    """A group has moved. Going past a neighbour flanks it, and may be flanked by it (17.3)."""
    for other in game.enemies(group.seat):
        closing = -1 if group.letter in REAR or other.letter in REAR else 1
        if way == closing and adjacent(group, other) and group.chit + other.chit == CLOSEST + way:
            for one, target in (group, other), (other, group):
                if opposite(game, target, one.seat) and not target.ground.fort:
                    flank(game, one, target, "17.3")


def stop_flanking(game: Game, group: Group, rule: str, target: Group | None = None) -> None:
    for lost in [each for each in group.flanks if target is None or each == target.id]:
        group.flanks.remove(lost)  # 17.5
        if flanked := game.find(lost):
            game.tell(FlankEndsEvent(rule, group=group, target=flanked))


def slip_flanks(game: Game, target: Group, rule: str) -> None:
    for group in game.enemies(target.seat):
        if group.flanks:
            stop_flanking(game, group, rule, target)


def release(game: Game, target: Group) -> None:
    target.encirclers = []
    game.tell(EncirclementEndsEvent("17.62", target=target))


def review(game: Game, group: Group) -> None:
    """End the flanks that this group holds, and its own encirclement, where they no longer hold."""
    for target in map(game.find, list(group.flanks)):
        if target and not opposite(game, target, group.seat):
            stop_flanking(game, group, "17.44", target)
    if group.encirclers and not still_encircled(game, group):
        release(game, group)


def mark_passed(game: Game, group: Group) -> None:
    """Note which enemy groups it has gone behind, and they behind it, until they draw apart again."""
    for other in game.enemies(group.seat):
        chits = group.chit + other.chit
        if chits <= CLOSEST and not group.passed and not other.passed:
            continue
        for one, two in (group, other), (other, group):
            if chits > CLOSEST and two.id not in one.passed:
                one.passed.append(two.id)
            elif chits < CLOSEST and two.id in one.passed:
                one.passed.remove(two.id)


def still_encircled(game: Game, target: Group) -> bool:
    rear, front = map(game.find, target.encirclers)
    if not rear or not front:
        return False
    for group in rear, front:
        if relative_range(group, target) < 2 or any(by is target for by, _ in infiltrators(game, group)):
            return False
    return rear.chit + target.chit >= CLOSEST or behind(front, target)  # 17.63
