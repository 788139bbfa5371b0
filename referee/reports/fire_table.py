"""The rows of a brief report's table of fire: the reader's groups at every target, and every enemy group at his."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from referee.rules.view import Aim, GroupView, View

BEST_TARGETS, WORST_THREATS = 3, 4  # rows


class FireRow(NamedTuple):
    group: GroupView
    aim: Aim
    targets: dict[int, list[str]]  # those that stand alike: the letters, by seat
    ranges: list[int]  # to each target, in the same order


def fire_rows(view: View) -> Iterator[FireRow]:
    """In a crowded game, only each group's best targets and the worst threats of all."""
    for group in view.own.groups:
        rows = _alike(view, group)
        if view.crowded:
            rows.sort(key=_weight, reverse=True)
            rows = [row for row in rows if row is rows[0] or row.aim.firepower or row.aim.shots][:BEST_TARGETS]
        yield from rows
    theirs = [_alike(view, group) for side in view.enemies for group in side.groups]
    if view.crowded:
        yield from sorted((row for rows in theirs for row in _threats(rows)), key=_weight, reverse=True)[:WORST_THREATS]
    else:
        yield from (row for rows in theirs for row in (_threats(rows) if view.own.out else rows))


def _alike(view: View, group: GroupView) -> list[FireRow]:
    rows: dict[Hashable, FireRow] = {}
    for aim in group.aims:
        if view.seat in (group.spot.seat, aim.target.seat) or view.own.out:
            idle = not (view.crowded or aim.blocked or aim.firepower or aim.nearer or aim.shots or aim.infiltration)
            key = view.crowded or aim.target.seat, None if idle else _figures(aim)
            row = rows.setdefault(key, FireRow(group, aim, {}, []))
            row.ranges.append(aim.range)
            row.targets.setdefault(aim.target.seat, []).append(aim.target.letter)
    return list(rows.values())


def _weight(row: FireRow) -> tuple[bool, int, int, int]:
    return not row.aim.blocked, row.aim.firepower, row.aim.modifiers.total, row.aim.range


def _figures(aim: Aim) -> Hashable:
    net = aim.modifiers.total if aim.firepower or aim.nearer else 0
    column = aim.infiltration.total if aim.infiltration else None
    fire = aim.blocked or (aim.firepower, aim.nearer, net, aim.flanking, len(aim.halvings))
    return aim.range, fire, column, repr(aim.shots)


def _threats(rows: list[FireRow]) -> list[FireRow]:
    """The row with the most firepower, and the row with the best shot, at armour if there is one."""
    if not rows:
        return []
    heaviest = max(rows, key=lambda row: (not row.aim.blocked, row.aim.firepower, row.aim.modifiers.total))
    shots = [((shot.at_armour, shot.rung), row) for row in rows for shot in row.aim.shots]
    surest = max(shots, key=lambda pair: pair[0])[1] if shots else heaviest
    return [row for row in rows if row is surest or (row is heaviest and row.aim.firepower)]
