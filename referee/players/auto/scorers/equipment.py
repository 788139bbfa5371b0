"""The newsletter's equipment: grenades, gas, phosphorus, medics, flails, and men who go with a vehicle."""

from referee.players.auto.evaluation.aims import unpinned
from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.scorers.shooting import sighting
from referee.players.auto.scoring import NEVER, Scorers
from referee.rules.movement.ranges import apart
from referee.rules.variants.equipment.grenades import FireGas, FireGrenade
from referee.rules.variants.equipment.medics import TreatDying, TreatWound
from referee.rules.variants.equipment.mine_clearing import Flail, SwitchMode
from referee.rules.variants.equipment.tank_escorts import ChangePlace
from referee.rules.variants.equipment.vehicle_smoke import FirePhosphorus
from referee.rules.view import Aim, GroupView

GRENADE = 2  # its strength
REACHED = 4  # about how many men are within its radius
SAVED = 3.0  # half the chance of a man, who also does not count towards breaking
CLEARED = 2.5  # a Minefield
SCREEN = 0.3  # what Smoke on the enemy costs the side that would fire at him

scorers = Scorers()


def _launched(now: Situation, group: GroupView, aim: Aim) -> float:
    """The chance that a grenade or a canister hits."""
    target = now.groups[aim.target]
    return now.odds.hits(aim.range - 2 - group.smoke - target.smoke - group.wire, bool(target.moves))


def _checks(now: Situation, target: GroupView, bonus: int) -> float:
    """What a morale check by each of its men may be expected to do."""
    men = [man for man in unpinned(target) if not man.machine and not target.banzai]
    return sum((1 - now.odds.below(man.morale + bonus)) * now.pin(target, man) for man in men)


@scorers.scores(FireGrenade)
def grenade(now: Situation, order: FireGrenade) -> float:
    group, target = now.own(order.group), now.groups[order.target]
    aim, cover = (
        now.aim(group, order.target),
        target.ground.shell_cover[0] if target.ground.shell_cover else target.cover,
    )
    strength = GRENADE + cover - target.entrenched + target.wire + min(len(target.moves), 2)
    harm = now.harm(target, strength) * min(REACHED / max(len(target.men), 1), 1)
    return sighting(now, aim) * (_launched(now, group, aim) * harm - now.cost(order.card))


@scorers.scores(FireGas)
def gas(now: Situation, order: FireGas) -> float:
    group = now.own(order.group)
    aim, harm = now.aim(group, order.target), _checks(now, now.groups[order.target], 0) - SCREEN
    return sighting(now, aim) * (_launched(now, group, aim) * harm - now.cost(order.card, *order.others))


@scorers.scores(FirePhosphorus)
def phosphorus(now: Situation, order: FirePhosphorus) -> float:
    shots = now.aim(now.own(order.group), order.target).shots
    chance = max((now.odds.hits(shot.rung, shot.black_only) for shot in shots), default=0.0)
    return chance * _checks(now, now.groups[order.target], 1) - SCREEN - now.cost(order.card)


@scorers.scores(TreatDying)
def treat_dying(now: Situation, order: TreatDying) -> float:
    return SAVED


@scorers.scores(TreatWound)
def treat_wound(now: Situation, order: TreatWound) -> float:
    return 0.1 * now.loss(*now.find(order.man))


def _mined_neighbour(now: Situation, group: GroupView) -> bool:
    level = (other for other in now.view.own.groups if other.chit == group.chit and other.ground.mined)
    return any(apart(other.spot.letter, group.spot.letter) == 1 for other in level)


@scorers.scores(SwitchMode)
def switch_mode(now: Situation, order: SwitchMode) -> float:
    """It sweeps to free a neighbour, and otherwise fights. It does not switch in mines, which would attack it."""
    group = now.own(order.group)
    wanted = "sweep" if _mined_neighbour(now, group) else "fire"
    return CLEARED / 2 if order.mode == wanted and not group.ground.mined else NEVER


@scorers.scores(Flail)
def flail(now: Situation, order: Flail) -> float:
    return CLEARED - now.cost(order.card)


@scorers.scores(ChangePlace)
def change_place(now: Situation, order: ChangePlace) -> float:
    """Riders get off before the range closes. Men stay behind a vehicle for as long as it can fire."""
    group = now.own(order.group)
    if order.place == "dismounting":
        return 0.5 * max((aim.range for aim in group.aims), default=0) - now.cost(order.card)
    tank = group.men[0]
    armed = any(weapon and not weapon.broken for weapon in (tank.weapon, tank.secondary, tank.turret))
    return 1.0 - now.cost(order.card) if armed == (order.place == "behind") else NEVER
