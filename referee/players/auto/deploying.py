"""Setting up: a fire base in B around the best gun, and the steadiest men in a group that will advance."""

from collections.abc import Iterator

from referee.players.auto.scoring import proposes, scores
from referee.players.auto.situation import Situation
from referee.players.auto.worth import weapon_worth
from referee.rules.lineup import LineUp
from referee.rules.setup import Deploy
from referee.rules.transfer import MOST, MOST_IN_PILLBOX
from referee.rules.view import ManView, View

ASSAULT = 5  # one more than the usual goal asks for


@scores(Deploy)
def deploy(now: Situation, order: Deploy) -> float:
    """Its own plan if that is legal, else the referee's with the fewest groups."""
    return 1.0 if order in plans(now) else -len(order.groups)


@proposes(Deploy)
def plans(now: Situation) -> Iterator[Deploy]:
    view = now.view
    groups = _divide(view)
    if len(groups) > 2 and all(len(side.groups) == 2 for side in view.enemies):
        groups[0], groups[2] = groups[2], groups[0]  # nobody can block an advance in C, 5.7
    crews = [_crew(men) for men in groups]
    assistants = {number for pairs in crews for _, number in pairs}
    bearers = [man for men in sorted(groups, key=_steadiness) for man in men if _rifleman(man)]
    gear = dict(zip((man.number for man in bearers if man.number not in assistants), view.own.gear, strict=False))
    yield Deploy(
        tuple(
            LineUp(
                tuple(m.number for m in men), pairs, tuple((m.number, gear[m.number]) for m in men if m.number in gear)
            )
            for men, pairs in zip(groups, crews, strict=True)
        )
    )


def _steadiness(men: list[ManView]) -> tuple[bool, float]:
    return any(map(_needs_crew, men)), -sum(man.morale for man in men) / max(len(men), 1)


def _divide(view: View) -> list[list[ManView]]:
    men = sorted(view.own.muster, key=lambda man: -man.morale)
    fort = any(aim["kind"] == "hold pillbox" for aim in view.own.aims)
    guns = [man for man in men if man.weapon and man.weapon.spec.automatic]
    guns.sort(key=lambda man: -weapon_worth(man.weapon.spec) if man.weapon else 0)
    base = MOST_IN_PILLBOX if fort else min(len(men) - ASSAULT, MOST)
    count = min(max(2, len(guns), 1 + -(-(len(men) - base) // (MOST if fort else ASSAULT + 2))), 4)
    sizes = _sizes(len(men), count, fort)
    groups: list[list[ManView]] = [[] for _ in sizes]

    def post(man: ManView, *wanted: int) -> None:
        groups[next(i for i in (*wanted, *range(count)) if i < count and len(groups[i]) < sizes[i])].append(man)

    for man, index in zip(guns, [1, *range(2, count), 0], strict=False):  # 46.4
        post(man, index)
    for man in sorted((man for man in men if man not in guns), key=lambda each: (not each.leads, _rifleman(each))):
        if man.leads == "commissar":
            post(man, sizes.index(max(sizes)))  # 15.51
        elif fort:
            post(man, *([1] if _rifleman(man) and not man.leads else [0, 2]))
        else:
            post(man, 1 if man.leads == "ASL" or (man.weapon and man.weapon.spec.ordnance) else 0)
    return groups


def _sizes(men: int, count: int, fort: bool) -> list[int]:
    sizes = [2] * count
    for index, most in ((1, MOST_IN_PILLBOX), (0, 7)) if fort else ((0, ASSAULT), (1, 8)):
        sizes[index] = min(most, men - sum(sizes) + 2)
    for _ in range(men - sum(sizes)):
        sizes[min((i for i in range(count) if not (fort and i == 1)), key=sizes.__getitem__)] += 1
    return sizes


def _rifleman(man: ManView) -> bool:
    return bool(man.weapon and man.weapon.spec.light and not man.weapon.spec.automatic)


def _needs_crew(man: ManView) -> bool:
    return bool(man.weapon and man.weapon.spec.bracketed and not man.weapon.spec.ordnance)


def _crew(men: list[ManView]) -> tuple[tuple[int, int], ...]:
    """Stands an assistant beside each gunner who needs one (11.11)."""
    spare = sorted(filter(_rifleman, men), key=lambda man: -man.morale)
    pairs = list(zip(filter(_needs_crew, men), spare, strict=False))
    for gunner, assistant in pairs:
        men.remove(assistant)
        men.insert(men.index(gunner) + 1, assistant)
    return tuple((gunner.number, assistant.number) for gunner, assistant in pairs)
