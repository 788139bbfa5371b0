"""The value of a position to a group of either side: the fire that it gives and takes, and the ground won."""

from math import pow

from referee.players.auto.evaluation.aims import NO_NUMBER, RangeGoal, aim_of, unpinned, wanted_ground
from referee.players.auto.evaluation.placement import Placement
from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.evaluation.steering import aim_with, holds, hunts
from referee.players.auto.evaluation.weapon_effects import exchange
from referee.rules.movement.ranges import CLOSEST
from referee.rules.view import GroupView, SideView

BOGGED = 1.5  # for a vehicle's risk in entering bad going
UNARMED = 0.1  # the share in hunting a vehicle of men who have nothing for it
PURSUIT = 6.0  # each chit of its foremost group, which an enemy who must break off has to give up too
STEERED = 2.0  # a stride to a chit that an aim names, which must outweigh the points for standing elsewhere
HELD_GROUND = 10.0  # terrain that the victory conditions name


def worth(now: Situation, group: GroupView, placement: Placement) -> float:
    key = "worth", group.spot, placement.key
    if key not in now.known:
        weights, ground = now.weights, placement.ground
        total = progress(now, group, placement) + weights.stay * exchange(now, group, placement)
        stuck = bool(ground.two_moves or ground.sideways) + 2 * bool(ground.mined)
        total -= (weights.wired * placement.wire + weights.stuck * stuck) * now.delay(group)
        total += weights.hill * bool(ground.high) * now.importance(group)
        if not now.vehicle(group):
            total -= weights.shelter * placement.cover * len(group.men) / 5
        elif ground.bogs and ground is not group.ground:
            total -= BOGGED
        now.known[key] = total
    return float(now.known[key])


def wins_at(now: Situation, group: GroupView, placement: Placement) -> bool:
    goal = now.goal(group)
    return goal is not None and _arrived(placement, goal) and len(unpinned(group)) >= goal.wins_with


def _arrived(placement: Placement, goal: RangeGoal) -> bool:
    return placement.chit == goal.chit and (placement.protected or not goal.cover)


def progress(now: Situation, group: GroupView, placement: Placement) -> float:
    """What its place does for its side's victory conditions, and against the enemy's."""
    side, rivals, total = now.side(group), now.rivals(group), _points(now, group, placement)
    if now.prized and placement.scoring and wanted_ground(side):
        total += HELD_GROUND / (8 if aim_of(side, "take buildings") else 1)  # he must drive them out first
    if goal := now.goal(group):
        ahead = (other.chit for other in rivals if other.spot.letter == placement.letter)
        total += _nearness_to_goal(now, group, placement, goal, max(ahead, default=None))
    elif quarry := [other for other in rivals if hunts(side, other) and not holds(side, group)]:
        total += (
            now.weights.pressure
            * (1 if now.on_points else _urgency(now, side))
            * _hunting_share(now, group, quarry)
            * min(max(map(placement.gap, quarry)), 4.5)
        )
    elif side.role == "attacker" and not now.on_points:
        total += _urgency(now, side) * _attack_share(now, group) * _pressure(now, group, placement)
    elif now.only_defends(group) and not any((theirs := now.goal(other)) and theirs.fixed for other in rivals):
        total -= now.weights.standoff * min(placement.chit, CLOSEST) * now.importance(group)
    if any(aim_of(now.side(other), "evacuation") for other in rivals):
        foremost = max((friend.chit for friend in side.groups if friend is not group), default=0)
        total += PURSUIT * min(max(placement.chit, foremost), 3)
    for other in rivals:
        if now.vehicle(other) and _carries(group, "atmm"):
            total += now.weights.pressure * max(
                placement.distance(other) - 2, 0
            )  # it must be taken to the vehicle, 31.21
        if (
            other.spot.letter == placement.letter
            and (theirs := now.goal(other))
            and _blocked(other.chit, theirs, placement.chit)
        ):
            there = Placement.of(now, other)
            lost = _nearness_to_goal(now, other, there, theirs, None) - _nearness_to_goal(
                now, other, there, theirs, placement.chit
            )
            total += now.weights.block * lost
    return total


def gain_of_step(now: Situation, group: GroupView, placement: Placement) -> float:
    """What one more chit would do for its side's victory conditions, short of winning."""
    ahead = placement._replace(chit=placement.chit + 1)
    return progress(now, group, ahead) - progress(now, group, placement)


def _points(now: Situation, group: GroupView, placement: Placement) -> float:
    """Its range chit's victory points (16.4), which matter more as the end comes near."""
    if not now.on_points or not now.view.scenario.sides[group.spot.seat].scores_ground:
        return 0.0
    late = max(1 - now.cards_left / 200, 0.0)
    share = 1 if placement.scoring and not placement.moves else now.weights.unscored * (1 - late)
    return len(group.men) * placement.chit * now.standing.point * share


def _urgency(now: Situation, side: SideView) -> float:
    weights = now.weights
    if now.on_points:
        return STEERED if aim_with(side, "reach") or aim_with(side, "exit") else weights.even
    ahead = side.role == "defender" or (side is now.view.own and now.standing.winning)
    return weights.defend if ahead else weights.attack + weights.hurry * now.elapsed**2


def _blocked(chit: int, goal: RangeGoal, opposite: int | None) -> bool:
    return goal.fixed and opposite is not None and chit < goal.chit and opposite + goal.chit > CLOSEST  # 5.7


def _nearness_to_goal(
    now: Situation, group: GroupView, placement: Placement, goal: RangeGoal, opposite: int | None
) -> float:
    """How near its goal it is, with an enemy group at this chit opposite."""
    weights = now.weights
    if wins_at(now, group, placement):
        return weights.win + weights.near
    moves = abs(goal.chit - placement.chit) + (placement.chit > goal.chit) or (0 if _arrived(placement, goal) else 1)
    to_go = moves + weights.detour * _blocked(placement.chit, goal, opposite)
    share = weights.follower if _follows(now, group) else 1.0
    share *= 1 - weights.few_men * (len(group.men) <= goal.wins_with < NO_NUMBER)
    if aim_with(now.side(group), "in strength"):
        share *= _size(now, group)
    return share * _urgency(now, now.side(group)) * (weights.near * pow(0.5, to_go) - weights.stride * to_go)


def _follows(now: Situation, group: GroupView) -> bool:
    """Whether another of its side's groups could win alone, and is nearer to it."""
    return any(now.nearness(other) > now.nearness(group) for other in now.side(group).groups)


def _attack_share(now: Situation, group: GroupView) -> float:
    """Its share in an attack: a handful of men should not use up the cards that the strong group needs."""
    if now.vehicle(group):
        return now.weights.armour
    if _carries(group, "flamethrower", "demo charge"):
        return 1.0
    return _size(now, group) ** 2


def _hunting_share(now: Situation, group: GroupView, quarry: list[GroupView]) -> float:
    """A vehicle is hunted by the men who carry something for it, for as long as any do."""
    armed = [each for each in now.side(group).groups if _carries(each, "panzerfaust", "demo charge", "atmm")]
    if not armed or not all(map(now.vehicle, quarry)) or now.vehicle(group):
        return _attack_share(now, group)
    return 1.0 if any(each is group for each in armed) else UNARMED


def _size(now: Situation, group: GroupView) -> float:
    """As a share of its side's largest group."""
    return len(group.men) / max(1, *(len(each.men) for each in now.side(group).groups))


def _pressure(now: Situation, group: GroupView, placement: Placement) -> float:
    """An attacker loses at time, so a group with no goal of its own closes on the Pillbox or the enemy."""
    rivals, weights = now.rivals(group), now.weights
    if fort := next((other for other in rivals if other.ground.fort), None):
        chits = placement.distance(fort) * (2 if _carries(group, "flamethrower", "demo charge") else 1)
        return weights.pressure * (chits - 5 * (placement.chit + fort.chit > CLOSEST))
    if any(man.machine and man.machine.towed for man in group.men):
        return 0.0
    nearest = max(map(placement.gap, rivals), default=0)
    if any(map(now.goal, now.side(group).groups)) and not now.vehicle(group):
        return weights.support * min(nearest, 3)
    return weights.pressure * min(nearest, 4.5)


def _carries(group: GroupView, *kinds: str) -> bool:
    return any(weapon and weapon.spec.kind in kinds for man in group.men for weapon in (man.weapon, man.secondary))
