"""What a group's weapons may be expected to do, from any place that it might be."""

from referee.players.auto.situation import Situation
from referee.rules.forces import WeaponType
from referee.rules.view import GroupView, ManView

ANY_FIRE_CARD = 0.65  # the chance of one in a turn: ordnance can use the weakest (25.3)


def closed_up(man: ManView) -> bool:
    return bool(man.hull and (man.hull.buttoned or man.hull.stunned))


def firepower(group: GroupView, at: int) -> int:
    """Roughly: as if halted and crewed, and with half of its pinned men rallied."""
    total = 0
    for man in group.men:
        for weapon in (man.weapon, man.secondary) if man.machine else (man.weapon,):
            if weapon and not (weapon.broken or man.assistant):
                row = (man.hull and closed_up(man) and weapon.spec.buttoned) or weapon.spec.firepower
                total += row[at] * (2 - man.pinned)
    return total // 2


def volley(now: Situation, power: int, target: GroupView, modifiers: int) -> float:
    """The harm done in a turn by this much firepower, with the Fire cards that it is likely to have."""
    if not power:
        return 0.0
    strength, part = divmod(min(1 + power / 4, 6), 1)
    strength = int(strength) + (0 if now.vehicle(target) else modifiers)  # 28.32
    low = now.harm(target, strength)
    return min(0.1 + power / 30, 0.6) * (low + part * (now.harm(target, strength + 1) - low))


def shelling(now: Situation, group: GroupView, target: GroupView, at: int, cover: int, evasive: bool) -> float:
    """The harm done in a turn by its best piece of ordnance."""
    best = 0.0
    for man, spec in now.pieces(group):
        row = (closed_up(man) and spec.buttoned_to_hit) or spec.to_hit
        if row and (rung := row[at]) is not None:
            rung += spec.acquires and not evasive  # 27.1
            harm = max(_hit(now, spec, target, at, cover, rung), default=0.0)
            best = max(best, now.odds.hits(rung, evasive) * harm / (1 + man.pinned + bool(spec.one_shot)))
    return ANY_FIRE_CARD * best


def _hit(now: Situation, spec: WeaponType, target: GroupView, at: int, cover: int, rung: int) -> list[float]:
    """What a hit would do, for each way of aiming it (25.4)."""
    number = 0 if spec.solid else max(rung - 1, 0) // 2
    if not now.vehicle(target):
        return [] if spec.effect is None else [now.harm(target, spec.effect + number + cover)]
    added = at if spec.piercing else number
    at_crew = [] if spec.effect is None else [now.harm(target, spec.effect + added)]
    return at_crew if spec.boxed is None else [*at_crew, now.wreck(target, spec.boxed + added + min(cover, 0))]
