"""The rows of a brief report's table of fire: the reader's groups at every target, and each enemy's worst threat."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from referee.rules.view import Aim, GroupView, View


class FireRow(NamedTuple):
    group: GroupView
    aim: Aim
    letters: list[str]  # of the targets that stand alike


def fire_rows(view: View) -> Iterator[FireRow]:
    for side in view.own, *view.enemies:
        for group in side.groups:
            aims = [aim for aim in group.aims if view.seat in (side.seat, aim.target.seat) or view.own.out]
            rows: dict[Hashable, FireRow] = {}
            for aim in aims:
                rows.setdefault(_figures(aim), FireRow(group, aim, [])).letters.append(aim.target.letter)
            yield from rows.values() if side is view.own else _threats(list(rows.values()))


def _figures(aim: Aim) -> Hashable:
    net = aim.modifiers.total if aim.firepower or aim.nearer else 0
    column = aim.infiltration.total if aim.infiltration else None
    fire = aim.blocked or (aim.firepower, aim.nearer, net, aim.flanking, len(aim.halvings))
    return aim.target.seat, aim.range, fire, column, repr(aim.shots)


def _threats(rows: list[FireRow]) -> list[FireRow]:
    """The row with the most firepower, and the row with the best shot, at armour if there is one."""
    if not rows:
        return []
    heaviest = max(rows, key=lambda row: (not row.aim.blocked, row.aim.firepower, row.aim.modifiers.total))
    shots = [((shot.at_armour, shot.rung), row) for row in rows for shot in row.aim.shots]
    surest = max(shots, key=lambda pair: pair[0])[1] if shots else heaviest
    return [row for row in rows if row is surest or (row is heaviest and row.aim.firepower)]
