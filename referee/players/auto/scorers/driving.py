"""A vehicle's own actions: overrunning, buttoning up, getting out of a bog and firing Smoke."""

from referee.players.auto.evaluation.placement import Placement
from referee.players.auto.evaluation.situation import CREWMAN, Situation
from referee.players.auto.evaluation.weapon_effects import closed_up, firepower, lines
from referee.players.auto.scorers.cover import smoke_gain
from referee.players.auto.scorers.shooting import expected, sighting
from referee.players.auto.scoring import Scorers
from referee.rules.vehicles.actions import ButtonUp, FireSmoke, Overrun, Unbog

DRAWN = 2  # about what the number drawn adds to an overrun (29.2)
STUCK = 0.25  # of a vehicle's worth, for being bogged or immobilised

scorers = Scorers()


@scorers.scores(Overrun)
def overrun(now: Situation, order: Overrun) -> float:
    group, target = now.own(order.group), now.groups[order.target]
    tank, aim, ground = group.men[0], now.aim(group, order.target), target.ground
    assert tank.machine
    harm = expected(now, target, tank.machine.overrun[closed_up(tank)] + DRAWN + aim.modifiers.total)
    mishap = len(target.men) * (1 - now.odds.at_least(-4)) * bool(ground.close_quarters or target.smoke)  # 29.4
    bogs = now.odds.red_in(tank.machine.bog[closed_up(tank)][0]) * bool(ground.bogs or target.wire)  # 29.43
    risk = (mishap + bogs) * STUCK * now.loss(group, tank)
    return sighting(now, aim) * ((1 - bogs) * harm - risk - now.cost(order.card))


@scorers.scores(ButtonUp)
def button_up(now: Situation, order: ButtonUp) -> float:
    """It keeps the commander alive, but halves the vehicle's fire for good unless a Hero comes (28.43)."""
    group = now.own(order.group)
    tank, here = group.men[0], Placement.of(now, group)
    heaviest = max(firepower(now, other, here.distance(other)) for other in now.enemies)
    saved = now.odds.at_least(tank.kia - min(1 + heaviest // 4, 6)) * CREWMAN * now.loss(group, tank)
    return saved - now.weights.stay * max(lines(now, group, here)[0]) / 2 - 0.2


@scorers.scores(Unbog)
def unbog(now: Situation, order: Unbog) -> float:
    group = now.own(order.group)
    return STUCK * now.loss(group, group.men[0]) / 2 - now.cost(order.card)  # a black number frees it, 28.53


@scorers.scores(FireSmoke)
def fire_smoke(now: Situation, order: FireSmoke) -> float:
    """To cover its own men as they move; on the enemy, Smoke shields as much as it blinds."""
    target = now.groups[order.target]
    gain = smoke_gain(now, target) if order.target.seat == now.view.seat else -1.0
    return gain - now.cost(order.card)
