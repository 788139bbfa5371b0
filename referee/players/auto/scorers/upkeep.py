"""Weapons, crews and guards. Each order is scored by a lasting gain, so that none undoes another."""

from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.evaluation.worth import weapon_worth
from referee.players.auto.scoring import NEVER, Scorers
from referee.rules.men.crews import ChangeGuard, Crew, Uncrew
from referee.rules.men.weapons import Abandon, HandOver, PickUp, Repair
from referee.rules.view import ManView

scorers = Scorers()


def _armed(man: ManView) -> float:
    return weapon_worth(man.weapon.spec) if man.weapon and not man.weapon.broken else 0.0


@scorers.scores(Repair)
def repair(now: Situation, order: Repair) -> float:
    _, man = now.find(order.man)
    weapon = man.turret if order.turret else man.secondary if order.secondary else man.weapon
    assert weapon
    mends = now.odds.at_least(weapon.spec.repair) if weapon.spec.repair else 0.5
    return mends * (0.5 + now.weights.mending * weapon_worth(weapon.spec)) / (1 + man.wounded)


@scorers.scores(PickUp)
def pick_up(now: Situation, order: PickUp) -> float:
    _, man = now.find(order.man)
    weapon = next(each for group in now.groups.values() for each in group.loose if each.id == order.weapon)
    gain = weapon_worth(weapon.spec) / (1 + weapon.broken + weapon.captured)
    if weapon.spec.secondary:
        return NEVER if man.secondary else gain + 0.05 * man.morale
    if man.weapon:
        gain -= weapon_worth(man.weapon.spec) / (1 + man.weapon.broken)
    return gain * (2 if man.assistant else 1) + 0.02 * man.morale if gain > 0 else NEVER  # 18.22


@scorers.scores(Crew)
def crew(now: Situation, order: Crew) -> float:
    (_, gunner), (_, assistant) = now.find(order.gunner), now.find(order.assistant)
    busy = weapon_worth(assistant.secondary.spec) if assistant.secondary else 0.0  # 11.2
    return _armed(gunner) - _armed(assistant) - busy


@scorers.scores(Uncrew)
def uncrew(now: Situation, order: Uncrew) -> float:
    group, man = now.find(order.assistant)
    return 0.3 if not man.assists and not group.loose else NEVER


@scorers.scores(HandOver)
def hand_over(now: Situation, order: HandOver) -> float:
    (_, giver), (_, taker) = now.find(order.giver), now.find(order.taker)
    if taker.wounded:
        return NEVER
    if order.secondary:
        return NEVER if taker.assistant else 0.2 * (taker.morale - giver.morale - 1) + giver.wounded
    return _armed(giver) - _armed(taker)


@scorers.scores(ChangeGuard)
def change_guard(now: Situation, order: ChangeGuard) -> float:
    """The old guard stays halved, so a change only halves another man (32.21)."""
    return NEVER


@scorers.scores(Abandon)
def abandon(now: Situation, order: Abandon) -> float:
    """A broken gun that holds its group back (45.6)."""
    group, man = now.find(order.man)
    crewed = any(other.assists == man.name for other in group.men)
    return 0.5 if not _armed(man) and not crewed and now.view.own.role != "defender" else NEVER
