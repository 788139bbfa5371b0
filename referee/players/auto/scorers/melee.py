"""Infiltration, demolition charges, close combat and Banzai."""

from collections.abc import Sequence

from referee.players.auto.evaluation.aims import pinned, unpinned
from referee.players.auto.evaluation.placement import Placement
from referee.players.auto.evaluation.situation import CRIPPLED, Situation
from referee.players.auto.evaluation.weapon_effects import closed_up
from referee.players.auto.scorers.shooting import sighting
from referee.players.auto.scoring import NEVER, Scorers
from referee.rules.combat.close_combat import CloseCombat
from referee.rules.combat.infiltration import Attempt, Infiltrate
from referee.rules.movement.ranges import CLOSEST, apart
from referee.rules.variants.nations.banzai import CancelBanzai, Counterattack, DeclareBanzai, Storm
from referee.rules.view import GroupView, ManView

PRISONER = 20.0  # where the game is won by taking them

scorers = Scorers()


def duel(now: Situation, group: GroupView, man: ManView, target: GroupView, helpers: float = 0) -> float:
    """What he may expect from close combat with one of them, drawn at random."""
    if tank := now.vehicle(target):
        return _assault(now, group, man, target, tank)
    total = 0.0
    for foe in target.men:
        lead = man.combat + round(3 * helpers) - foe.combat - 2 * now.wants_prisoners  # 32.11
        total += (1 - now.odds.outfights(-lead)) * (
            now.loss(target, foe) + PRISONER * now.wants_prisoners
        )  # a tie kills both, 20.7
        total -= (1 - now.odds.outfights(lead)) * now.loss(group, man)
    return total / max(len(target.men), 1)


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
    helpers = (len(men) - 1) / max(len(target.men), 1) / 2
    return sum(duel(now, group, man, target, helpers) for man in men)


def _infiltration_gain(now: Situation, group: GroupView, man: ManView, card: int | None, prize: float) -> float:
    """A prize that takes a Movement card or a morale check (20.21)."""
    prize *= now.weights.melee
    if card is not None:
        return prize - now.cost(card)
    passes = now.odds.below(man.morale)
    return passes * prize - (1 - passes) * (now.pin(group, man) + now.halt(group) / 2)


@scorers.scores(Infiltrate)
def infiltrate(now: Situation, order: Infiltrate) -> float:
    group = now.own(order.group)
    seen = sighting(now, now.aim(group, order.attempts[0].target))
    return seen * sum(_attempt(now, group, attempt) for attempt in order.attempts)


def _attempt(now: Situation, group: GroupView, attempt: Attempt) -> float:
    (_, man), target = now.find(attempt.man), now.groups[attempt.target]
    column = now.aim(group, attempt.target).infiltration
    assert column is not None
    if target.surrendered:
        return now.odds.red_in(1) * sum(now.loss(target, foe) for foe in target.men)  # 50.41
    hidden = 0 if attempt.concealed is None else now.face(attempt.concealed, "concealed").value
    if now.vehicle(target):
        prize = duel(now, group, man, target)
    elif man.secondary and man.secondary.spec.kind == "demo charge":
        prize = now.harm(target, man.secondary.spec.strength + target.cover - target.smoke)
        prize /= 1 + (not target.ground.fort and any(other.ground.fort for other in now.enemies))  # it is for that
    else:  # at the least he doubles his fire, and denies them a goal (16.42)
        prize = 0.5 * now.stake(target) + (0 if target.ground.fort else 0.7 * max(duel(now, group, man, target), 0))
    crew = man.assistant or any(other.assists == man.name for other in group.men)
    gain = _infiltration_gain(now, group, man, attempt.movement, now.odds.red_in(column.total - hidden) * prize)
    return gain - now.cost(attempt.concealed) - 2 * crew


@scorers.scores(CloseCombat)
def close_combat(now: Situation, order: CloseCombat) -> float:
    total = 0.0
    for number, card in order.men:
        group, man = now.find(number)
        assert man.infiltrates
        if man.infiltrates in now.asleep and _more_to_come(now, group, now.groups[man.infiltrates]):
            return NEVER
        total += _infiltration_gain(now, group, man, card, duel(now, group, man, now.groups[man.infiltrates]))
    return total


def _more_to_come(now: Situation, group: GroupView, target: GroupView) -> bool:
    """Whether to let a group sleep on while more men infiltrate it: the fight will wake it."""
    inside = sum(man.infiltrates == target.spot for man in group.men)
    free = any(not (man.infiltrates or man.prisoners or man.wounded or man.assistant) for man in unpinned(group))
    return free and inside < len(target.men) and now.elapsed < 0.7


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
