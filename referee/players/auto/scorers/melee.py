"""Infiltration, demolition charges, close combat and Banzai."""

from collections.abc import Sequence
from math import prod

from referee.players.auto.evaluation.aims import pinned, unpinned
from referee.players.auto.evaluation.placement import Placement
from referee.players.auto.evaluation.situation import CRIPPLED, MAJOR, Situation
from referee.players.auto.evaluation.steering import aim_with, prisoners_wanted, sought
from referee.players.auto.evaluation.weapon_effects import closed_up
from referee.players.auto.scorers.shooting import sighting
from referee.players.auto.scoring import NEVER, Scorers
from referee.rules.combat.close_combat import CloseCombat
from referee.rules.combat.infiltration import Infiltrate
from referee.rules.movement.ranges import CLOSEST, apart
from referee.rules.variants.nations.banzai import CancelBanzai, Counterattack, DeclareBanzai, Storm
from referee.rules.view import GroupView, ManView

PRISONER = 20.0  # where the game is won by taking them
SEARCHER = 8.0  # each man inside a group that must be searched

scorers = Scorers()


def gang(now: Situation, group: GroupView, men: Sequence[tuple[ManView, float]], target: GroupView) -> float:
    """What close combat may be expected to gain, given each man's chance of getting into it.

    Each is paired with a defender at random, and those who draw the same one fight him together (20.52, 20.622).
    """
    if not (men and target.men):
        return 0.0
    drawn = [1.0]  # the chance that so many of them draw any one defender
    for chance in (each / len(target.men) for _, each in men):
        drawn = [same * (1 - chance) + fewer * chance for same, fewer in zip([*drawn, 0], [0, *drawn], strict=True)]
    skill = round(sum(man.combat for man, _ in men) / len(men)) - 2 * now.wants_prisoners  # 32.11
    own, total = sum(now.loss(group, man) for man, _ in men) / len(men), 0.0
    for foe in target.men:
        killed, fight = 0.0 if now.wants_prisoners else now.loss(target, foe), 0.0
        beaten = killed + PRISONER * now.wants_prisoners
        for helpers, chance in enumerate(drawn[1:]):
            lead = skill + 3 * helpers - foe.combat
            wins, loses = now.odds.outfights(lead), now.odds.outfights(-lead)
            fight = wins * beaten + (1 - wins - loses) * (killed - own) + loses * (fight - own)  # the next steps in
            total += chance * fight
    return total


def _assault(now: Situation, group: GroupView, man: ManView, target: GroupView, tank: ManView) -> float:
    """Close combat against a vehicle, with the larger of the modifiers of 28.81."""
    assert tank.machine and tank.hull
    explosive = man.secondary is not None and man.secondary.spec.kind in ("atmm", "demo charge")
    stuck = tank.hull.immobile or tank.hull.bogged
    escorts = [
        g for g in now.side(target).groups if g.chit == target.chit and apart(g.spot.letter, target.spot.letter) == 1
    ]
    edge = 4 * explosive + 3 * tank.machine.open_topped + 2 * (stuck + tank.hull.crew_lost - len(escorts) - man.wounded)
    edge += (
        target.ground.stalking + target.smoke + (1 if closed_up(tank) else -1) + now.view.own.doctrine.tank_hunting[0]
    )
    lives, stops, kills = (now.odds.at_least(total - edge) for total in (1, 6, 7))  # 28.82
    return (kills + CRIPPLED * (stops - kills)) * now.loss(target, tank) - (1 - lives) * now.loss(group, man)


def brawl(now: Situation, group: GroupView, men: Sequence[ManView], target: GroupView) -> float:
    """Close combat with no morale checks."""
    if tank := now.vehicle(target):
        return sum(_assault(now, group, man, target, tank) for man in men)
    return gang(now, group, [(man, 1.0) for man in men], target)


def _passes(now: Situation, man: ManView, card: int | None = None) -> float:
    return 1.0 if card is not None else now.odds.below(man.morale)  # 20.21, 20.22


def _nerve(now: Situation, group: GroupView, men: Sequence[tuple[ManView, int | None]]) -> float:
    """The cost of their morale checks, and of the Movement cards that spare them one."""
    pins = sum((1 - _passes(now, man, card)) * now.pin(group, man) for man, card in men)
    halts = (1 - prod(_passes(now, man, card) for man, card in men)) * now.halt(group) / 2
    return pins + halts + now.cost(*(card for _, card in men))


def _inside(group: GroupView, target: GroupView) -> list[ManView]:
    return [man for man in group.men if man.infiltrates == target.spot]


@scorers.scores(Infiltrate)
def infiltrate(now: Situation, order: Infiltrate) -> float:
    group, target = now.own(order.group), now.groups[order.attempts[0].target]
    aim, men = now.aim(group, target.spot), [now.find(attempt.man)[1] for attempt in order.attempts]
    assert aim.infiltration is not None
    if target.spot in now.asleep and target is not _next_sleepers(now):
        return NEVER
    if target.surrendered:
        return sighting(now, aim) * now.odds.red_in(1) * sum(now.loss(target, foe) for foe in target.men)  # 50.41
    before = [(man, _passes(now, man)) for man in _inside(group, target)]
    after, gain = list(before), 0.0
    for man, attempt in zip(men, order.attempts, strict=True):
        hidden = 0 if attempt.concealed is None else now.face(attempt.concealed, "concealed").value
        chance = _passes(now, man, attempt.movement) * now.odds.red_in(aim.infiltration.total - hidden)
        crew = man.assistant or any(other.assists == man.name for other in group.men)
        gain += now.weights.melee * chance * _prize(now, group, man, target) - now.cost(attempt.concealed) - 2 * crew
        after.append((man, chance * _passes(now, man)))
    if not (target.ground.fort or now.vehicle(target)):
        gain += now.weights.melee * (max(gang(now, group, after, target), 0) - max(gang(now, group, before, target), 0))
    checks = [(man, attempt.movement) for man, attempt in zip(men, order.attempts, strict=True)]
    return sighting(now, aim) * (gain - _nerve(now, group, checks))


def _prize(now: Situation, group: GroupView, man: ManView, target: GroupView) -> float:
    """What he gains by getting in, apart from close combat with men."""
    if tank := now.vehicle(target):
        return _assault(now, group, man, target, tank)
    if aim_with(now.view.own, "enter"):
        return SEARCHER * sought(now.view.own, target)
    if man.secondary and man.secondary.spec.kind == "demo charge":
        prize = now.harm(target, man.secondary.spec.strength + target.cover - target.smoke)
        return prize / (1 + (not target.ground.fort and any(other.ground.fort for other in now.enemies)))
    if target.spot in now.asleep:
        return SEARCHER / 2  # he can wait there for the others
    return 0.5 * now.stake(target)  # he doubles his fire, and denies them a goal (16.42)


@scorers.scores(CloseCombat)
def close_combat(now: Situation, order: CloseCombat) -> float:
    group, men = now.own(order.group), [(now.find(number)[1], card) for number, card in order.men]
    gain = 0.0
    for target in (now.groups[spot] for spot in dict.fromkeys(man.infiltrates for man, _ in men) if spot):
        if target.spot in now.asleep and _more_to_come(now, group, target):
            return NEVER
        going = [(man, _passes(now, man, card)) for man, card in men if man.infiltrates == target.spot]
        gain += gang(now, group, going, target)
    return gain - _nerve(now, group, men)


def _next_sleepers(now: Situation) -> GroupView:
    """They are taken one group at a time, the smallest first, since any who are left awake will fire."""
    strong = max(now.view.own.groups, key=now.importance)
    asleep = (other for other in now.enemies if other.spot in now.asleep)
    return min(
        asleep,
        key=lambda other: (
            not _inside(strong, other),
            apart(strong.spot.letter, other.spot.letter) > 1,
            len(other.men),
        ),
    )


def _more_to_come(now: Situation, group: GroupView, target: GroupView) -> bool:
    """Whether to let a group sleep on while more men infiltrate it: the fight will wake it."""
    if now.elapsed > 0.8:
        return False
    if now.importance(group) < MAJOR:
        return True
    inside = len(_inside(group, target))
    if inside >= 2 * len(target.men) or inside > 2 * prisoners_wanted(now.view.own) > 0:
        return False
    return inside < (0.7 - now.elapsed / 3) * len(group.men)


@scorers.scores(DeclareBanzai)
def banzai(now: Situation, order: DeclareBanzai) -> float:
    """From close by, with the cards to get there; best when it also rallies the group."""
    group, target = now.own(order.group), now.groups[order.target]
    steps = CLOSEST - Placement.of(now, group).distance(target)
    if group.ground.fort or group.wire or steps > min(len(now.held("movement")) - 1, 1):
        return NEVER
    rallied = sum(now.pin(group, man) for man in pinned(group))
    gauntlet = (1 + steps) * now.harm(group, 4 + steps + group.cover)  # every pin will kill, 45.45
    return brawl(now, group, unpinned(group), target) + 2 * rallied - gauntlet - now.cost(order.card)


@scorers.scores(Storm)
def storm(now: Situation, order: Storm) -> float:
    return 0.1  # it is owed, but after the other groups have fired


@scorers.scores(CancelBanzai)
def cancel_banzai(now: Situation, order: CancelBanzai) -> float:
    group = now.own(order.group)
    assert group.banzai
    return 1.0 if Placement.of(now, group).distance(now.groups[group.banzai]) < CLOSEST else NEVER


@scorers.scores(Counterattack)
def counterattack(now: Situation, order: Counterattack) -> float:
    group = now.own(order.group)
    return brawl(now, group, unpinned(group), now.groups[order.target])
