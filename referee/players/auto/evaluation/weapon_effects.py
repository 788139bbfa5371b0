"""The expected effect of a group's weapons, from any placement."""

from functools import lru_cache
from itertools import combinations

from referee.players.auto.evaluation.placement import APART, Placement
from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.evaluation.targets import FIRE_CARDS
from referee.rules.model.forces import WeaponType
from referee.rules.movement.ranges import CLOSEST
from referee.rules.shipped import CARDS
from referee.rules.view import GroupView, ManView, SideView

FIRE_SHARE = len(FIRE_CARDS) / len(CARDS)
UNKNOWN_MEN = 4, 12, 16, 19, 24, 32  # about the firepower of ten men at each range


def closed_up(man: ManView) -> bool:
    return bool(man.hull and (man.hull.buttoned or man.hull.stunned))


class Arms:
    """What one group can bring to bear."""

    def __init__(self, now: Situation, group: GroupView) -> None:
        side, rows, crewed = now.side(group), [], {man.assists for man in group.men}
        self.flames = False
        for man in group.men:
            for weapon in (man.weapon, man.secondary) if man.machine else (man.weapon,):
                if weapon and not man.assistant:
                    spec = weapon.spec
                    row = spec.buttoned if closed_up(man) else None if man.name in crewed else spec.bracketed
                    rows.append(
                        (row or spec.firepower, (now.weights.pinned_power if man.pinned else 1) / (1 + weapon.broken))
                    )
                    self.flames |= spec.flame
        if group.hidden and not group.men:
            rows.append((UNKNOWN_MEN, _unseen_men(side) / 10))
        self.firepower = _firepower(tuple(rows))
        self.skill, self.own = side.doctrine.marksmanship[0], side.seat == now.view.seat
        self.cards = now.weights.gives if self.own else now.weights.takes
        self.cards *= 1 + now.weights.counting * (now.count(side.seat).share("fire") / FIRE_SHARE - 1)
        self.vehicle, self.pieces = now.vehicle(group), now.pieces(group)
        if self.vehicle:
            self.skill = max(self.skill, 0)  # 44.3


def _unseen_men(side: SideView) -> float:
    """About how many men are in each of its hidden groups."""
    seen = sum(len(group.men) for group in side.groups)
    return max((side.strength - len(side.losses) - seen) / sum(not group.men for group in side.groups), 2)


@lru_cache(maxsize=256)
def _firepower(rows: tuple[tuple[tuple[int, ...], float], ...]) -> list[float]:
    """At each range: as if halted, with a share for pinned men and broken weapons."""
    return [sum(row[at] * share for row, share in rows) for at in range(CLOSEST + 1)]


def arms(now: Situation, group: GroupView) -> Arms:
    known: Arms | None = now.known.get(("arms", group.spot))
    if known is None:
        known = now.known["arms", group.spot] = Arms(now, group)
    return known


def firepower(now: Situation, group: GroupView, at: int) -> int:
    return int(arms(now, group).firepower[at])


def _in_hand(now: Situation, power: int, halved: bool) -> int:
    """The strongest attack that this firepower could make with the cards in hand (6.3)."""
    strength: int | None = now.known.get(("in hand", power, halved))
    if strength is None:
        faces = [face for face in now.fire_cards if face.needs <= power]
        sets = (each for size in (1, 2, 3) for each in combinations(faces, size) if sum(f.needs for f in each) <= power)
        strength = max((sum(face.value >> halved for face in each) for each in sets), default=0) if faces else 0
        now.known["in hand", power, halved] = strength
    return strength


def cover_against(here: Placement, there: Placement) -> int:
    """What the two places add to an attack from here (6.41 to 6.43)."""
    level = here.ground.high and there.ground.high  # 8.31, 8.32
    askew = 1 if there.ground.facing and APART[here.letter, there.letter] else 0  # 8.9
    return there.cover + askew + (1 if level else here.ground.fire[0])


def line_of_fire(
    now: Situation, firer: GroupView, here: Placement, target: GroupView, there: Placement, at: int
) -> float:
    """A turn's harm from small arms or ordnance, whichever is the more."""
    if now.asleep and (firer.spot in now.asleep or target.spot in now.asleep):
        return 0.0
    guns, ground, weights = arms(now, firer), here.ground, now.weights
    blind = (ground.hidden or there.ground.hidden) and at < CLOSEST and not (ground.high or there.ground.high)  # 8.2
    cover = cover_against(here, there) - now.jungle  # 47.3
    harm, power = 0.0, guns.firepower[at]
    if power and not blind:
        if target.encircled or (here.flanks and target.spot in here.flanks and not there.ends_flanking):
            power *= 1 + weights.flank
        if (here.moves or here.wire or ground.hampers) and not guns.vehicle:
            power *= 0.7  # 8.41, 12.11, 13.32
        modifiers = 0 if now.vehicle(target) else max(cover, 0) if guns.flames and at == CLOSEST else cover  # 22.1
        modifiers -= here.wire + here.smoke + there.smoke
        halved, ahead, usable = here.moves > 0 or now.night, now.forecast(target), round(power) - guns.skill  # 12.1
        harm = guns.cards * (1 + weights.stacking * power / 10) * ahead.by_card(usable, modifiers, halved)
        if guns.own and now.fire_cards and (strength := _in_hand(now, usable, halved)):
            harm += weights.held * ahead.harm(strength + modifiers)
    if not guns.pieces or (here.moves and not guns.vehicle):
        return harm
    lobs = all(spec.lobs for _, spec in guns.pieces)
    if (lobs and (ground.roofed or ground.hampers)) or (blind and not lobs):  # 26.2
        return harm
    dug_in = _hull_down(target, there)
    bare = dug_in and all(man.machine for man in target.men)  # men beside a gun keep their cover (28.92)
    evasive = (dug_in and not lobs) or bool(here.moves or there.moves)
    key = "shelling", firer.spot, target.spot, at, 0 if bare else cover, evasive
    if key not in now.known:
        now.known[key] = shelling(now, firer, target, *key[3:])
    return max(harm, float(now.known[key]))


def _hull_down(group: GroupView, placement: Placement) -> bool:
    crest = placement.ground.facing or placement.ground.high
    return bool(crest) and not placement.moves and any(man.machine for man in group.men)  # 28.9


def lines(now: Situation, group: GroupView, placement: Placement) -> tuple[list[float], list[float]]:
    """The harm that it would do to each enemy group in a turn, and that each would do to it."""
    key = "lines", group.spot, placement.key
    known: tuple[list[float], list[float]] | None = now.known.get(key)
    if known is None:
        gives, takes = [], []
        for other in now.rivals(group):
            there, at = Placement.of(now, other), placement.distance(other)
            gives.append(line_of_fire(now, group, placement, other, there, at))
            takes.append(line_of_fire(now, other, there, group, placement, at))
        known = now.known[key] = gives, takes
    return known


def fire_fight(now: Situation, group: GroupView, placement: Placement) -> tuple[float, float]:
    """With one group at this placement: the fire that its whole side would give in a turn, and would take."""
    others: tuple[list[float], list[float]] | None = now.known.get(("others", group.spot))
    if others is None:
        each = [
            lines(now, friend, Placement.of(now, friend)) for friend in now.side(group).groups if friend is not group
        ]
        others = [harm for gives, _ in each for harm in gives], [harm for _, takes in each for harm in takes]
        now.known["others", group.spot] = others
    gives, takes = lines(now, group, placement)
    return _shared(now, gives + others[0]), _shared(now, takes + others[1])


def _shared(now: Situation, harms: list[float]) -> float:
    """A side's groups share one hand, so its best line of fire gets most of the cards."""
    total, share = 0.0, now.weights.second_line
    for harm in sorted(harms):
        total = harm + share * total
    return total


def exchange(now: Situation, group: GroupView, placement: Placement) -> float:
    key = "exchange", group.spot, placement.key
    balance: float | None = now.known.get(key)
    if balance is None:
        gives, takes = fire_fight(now, group, placement)
        balance = now.known[key] = gives - takes
    return balance


def shelling(now: Situation, group: GroupView, target: GroupView, at: int, cover: int, evasive: bool) -> float:
    """The harm done in a turn by its best piece of ordnance."""
    best = 0.0
    for man, spec in now.pieces(group):
        row = (closed_up(man) and spec.buttoned_to_hit) or spec.to_hit
        if row and (rung := row[at]) is not None:
            rung += spec.acquires and not evasive  # 27.1
            harm = max(_hit(now, spec, target, at, cover, rung), default=0.0)
            best = max(best, now.odds.hits(rung, evasive) * harm / (1 + man.pinned + bool(spec.one_shot)))
    return (
        now.weights.shells * best * (1 if group.spot.seat == now.view.seat else now.weights.takes / now.weights.gives)
    )


def _hit(now: Situation, spec: WeaponType, target: GroupView, at: int, cover: int, rung: int) -> list[float]:
    """What a hit would do, for each way of aiming it (25.4)."""
    number = 0 if spec.solid else max(rung - 1, 0) // 2
    if not now.vehicle(target):
        return [] if spec.effect is None else [now.shelled(target, spec.effect + number + cover)]
    added = at if spec.piercing else number
    at_crew = [] if spec.effect is None else [now.harm(target, spec.effect + added)]
    return at_crew if spec.boxed is None else [*at_crew, now.wreck(target, spec.boxed + added + min(cover, 0))]
