"""Setting up: one strong group in B, of the best gun and the best riflemen, and the rest in small groups beside it.

The strong Fire cards need 10 to 18 firepower from one group (6.1), so two middling groups could play none of them.
It offers a few line-ups, the best first, and takes the first that the scenario allows.
"""

from collections.abc import Iterator

from referee.players.auto.evaluation.aims import aim_of
from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.evaluation.steering import aim_with, named
from referee.players.auto.evaluation.worth import is_vehicle, weapon_worth
from referee.players.auto.scoring import Scorers
from referee.rules.movement.man_transfer import MOST_IN_PILLBOX
from referee.rules.movement.ranges import apart
from referee.rules.sequence.lineup import LineUp
from referee.rules.sequence.setup import Deploy
from referee.rules.view import ManView, View

MOST_GROUPS = 4  # 3.2
Groups = list[list[ManView]]

scorers = Scorers()


@scorers.scores(Deploy)
def deploy(now: Situation, order: Deploy) -> float:
    """Its own plans in order, then the referee's with the fewest groups."""
    if ("plans",) not in now.known:
        now.known["plans",] = list(plans(now))
    own = now.known["plans",]
    return len(own) - own.index(order) if order in own else -len(order.groups)


@scorers.proposes(Deploy)
def plans(now: Situation) -> Iterator[Deploy]:
    view = now.view
    men = sorted((man for man in view.own.muster if not is_vehicle(man)), key=_fitness, reverse=True)
    vehicles = [[man] for man in view.own.muster if is_vehicle(man)]  # 28.11
    party = [man for man in men if str(man.number) in named(view.own, "apart")]
    if len(party) > 1:
        rest = [man for man in men if man not in party]
        for count in range(2, min(MOST_GROUPS - len(vehicles) - 1, len(rest) // 2) + 1):
            yield Deploy(_outfit(view, [*_divide(view, rest, _sizes(view, len(rest), count)), party, *vehicles]))
    most = min(MOST_GROUPS - len(vehicles), len(men) // 2)
    if most < 2:
        return
    if aim_with(view.own, "spread"):
        yield Deploy(_outfit(view, _spread(men, most) + vehicles))
    for count in range(min(_fewest(view, men), most), most + 1):
        groups = _divide(view, men, _sizes(view, len(men), count)) + vehicles
        yield from (Deploy(_outfit(view, each)) for each in (*_by_house_rule(view, groups), groups))
    even = _divide(view, men, [len(men[at::most]) for at in range(most)]) + vehicles
    yield Deploy(_outfit(view, even, crewed=False))  # paratroops
    lines = _outfit(view, even)
    yield Deploy(lines[:2], lines[2:])  # on both sides of the enemy, with a machine gun on each


def _spread(men: list[ManView], count: int) -> Groups:
    """Groups of one size, so that no attack falls on many. The gunners come first, with the shakiest men."""
    sizes = [len(men[at::count]) for at in range(count)]
    gunners = [man for man in men if _automatic(man) or _stays_back(man)][:count]
    rest = sorted((man for man in men if man not in gunners), key=lambda man: man.morale)
    groups = [gunners[at : at + 1] for at in range(count)]
    for group, size in zip(groups, sizes, strict=True):
        group += [rest.pop(0) for _ in range(size - len(group))]
    return groups


def _by_house_rule(view: View, groups: Groups) -> Iterator[Groups]:
    """Line-ups that need a house rule: all the machine guns in B, and A's men behind an attacker's vehicle."""
    massed = [list(men) for men in groups]
    for men in massed[:1] + massed[2:]:
        for gun in [man for man in men if _automatic(man)]:
            if spare := next((man for man in reversed(massed[1]) if _rifleman(man) and not man.leads), None):
                men[men.index(gun)], massed[1][massed[1].index(spare)] = spare, gun
    for each in [massed] * (massed != groups) + [groups]:
        if is_vehicle(each[-1][0]) and view.own.role == "attacker":
            yield [[*each[-1], *each[0]], *map(list, each[1:-1])]
    yield from [massed] * (massed != groups)


def _in_pillbox(view: View) -> bool:
    return aim_of(view.own, "hold pillbox") is not None


def _fewest(view: View, men: list[ManView]) -> int:
    if aim_of(view.own, "hold buildings"):
        return MOST_GROUPS
    base = MOST_IN_PILLBOX if _in_pillbox(view) else view.own.largest_group
    teams = sum(_automatic(man) or _stays_back(man) for man in men)
    crowded = len(men) - base > (view.own.largest_group if _in_pillbox(view) else 3)
    return max(view.own.fewest_groups, 2 + crowded, teams)


def _sizes(view: View, men: int, count: int) -> list[int]:
    """Each group is filled in turn, B first."""
    sizes = [2] * count
    if count == 2 and any(aim_of(side, "one group left") for side in view.enemies):
        sizes[0] = 3  # two men are too easily wiped out
    for index in 1, 0, *range(2, count):
        most = MOST_IN_PILLBOX if index == 1 and _in_pillbox(view) else view.own.largest_group
        sizes[index] = min(most, men - sum(sizes) + sizes[index])
    sizes[-1] += men - sum(sizes)  # more than the scenario allows, so the referee's line-up will be taken
    return sizes


def _divide(view: View, men: list[ManView], sizes: list[int]) -> Groups:
    guns = sorted(filter(_automatic, men), key=lambda man: -weapon_worth(man.weapon.spec) if man.weapon else 0)
    groups: Groups = [[] for _ in sizes]
    count, last = len(sizes), len(sizes) - 1

    def assign(man: ManView, *wanted: int) -> None:
        groups[next(i for i in (*wanted, *range(count)) if i < count and len(groups[i]) < sizes[i])].append(man)

    for man, index in zip(guns, [1, 0, *range(2, count)], strict=False):  # 46.4
        assign(man, index)
    rest = [man for man in men if man not in guns[:count]]
    for man in sorted(rest, key=lambda each: (not each.machine, each.leads != "commissar", not _special(each))):
        if man.leads == "commissar":
            assign(man, sizes.index(max(sizes)))  # 15.51
        elif _in_pillbox(view):
            assign(man, *([1] if _rifleman(man) and not man.leads else [0, 2, 3]))
        elif _stays_back(man):
            assign(man, last if last > 1 else 0, 0)
        else:
            assign(man, 1, 0)
    return groups


def _fitness(man: ManView) -> int:
    """For the strong group: steady, and able to fire before the range is close."""
    return man.morale + 2 * (man.weapon.spec.firepower[2] if man.weapon else 0)


def _stays_back(man: ManView) -> bool:
    """A gun would hold any group back (34.3), and a mortar cannot fire together with it (25.2)."""
    return bool(man.machine or (man.weapon and man.weapon.spec.lobs))


def _special(man: ManView) -> bool:
    return bool(man.weapon and not man.weapon.spec.light)


def _outfit(view: View, groups: Groups, crewed: bool = True) -> tuple[LineUp, ...]:
    crews = [_crew(men) if crewed else () for men in groups]
    gear = _gear(view, groups, {number for pairs in crews for _, number in pairs})
    return tuple(
        LineUp(tuple(m.number for m in men), pairs, tuple((m.number, gear[m.number]) for m in men if m.number in gear))
        for men, pairs in zip(groups, crews, strict=True)
    )


def _gear(view: View, groups: Groups, assistants: set[int]) -> dict[int, str]:
    """A radio stays back with a leader (40.1), mines face a vehicle, and the rest goes to the strongest group."""
    outside = [men for at, men in enumerate(groups) if not (at == 1 and _in_pillbox(view))]  # 23.3
    strongest = sorted(outside, key=len, reverse=True)
    led = sorted(strongest, key=lambda men: (not any(man.leads for man in men), len(men)))
    tanks = [group.spot.letter for side in view.enemies for group in side.groups if any(map(is_vehicle, group.men))]
    facing = sorted(strongest, key=lambda men: not any(apart("ABCD"[groups.index(men)], at) < 2 for at in tanks))
    given: dict[int, str] = {}
    for name in view.own.gear:
        if aim_with(view.own, "spread"):  # an item to each, from the last
            strongest = sorted(outside, key=lambda men: -sum(man.number in given for man in men))
            strongest = [men[::-1] for men in reversed(strongest)]
        free = (man for men in {"radio": led, "atmm": facing}.get(name, strongest) for man in men if _rifleman(man))
        if bearer := next((man for man in free if man.number not in assistants | given.keys()), None):
            given[bearer.number] = name
    return given


def _automatic(man: ManView) -> bool:
    return bool(man.weapon and man.weapon.spec.automatic)


def _rifleman(man: ManView) -> bool:
    return bool(man.weapon and man.weapon.spec.light and not man.weapon.spec.automatic and not man.wounded)


def _needs_crew(man: ManView) -> bool:
    return bool(man.weapon and man.weapon.spec.bracketed)


def _crew(men: list[ManView]) -> tuple[tuple[int, int], ...]:
    """Stands an assistant beside each gunner who needs one (11.11)."""
    spare = sorted(filter(_rifleman, men), key=lambda man: (_fitness(man) - man.morale, -man.morale))
    pairs = list(zip(filter(_needs_crew, men), spare, strict=False))
    for gunner, assistant in pairs:
        men.remove(assistant)
        men.insert(men.index(gunner) + 1, assistant)
    return tuple((gunner.number, assistant.number) for gunner, assistant in pairs)
