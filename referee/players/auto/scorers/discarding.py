"""Discards: clearing the hand, and Snipers, Wire and terrain on the enemy."""

from referee.players.auto.evaluation.aims import pinned, wanted_ground
from referee.players.auto.evaluation.moving_value import expected_worth
from referee.players.auto.evaluation.placement import Placement
from referee.players.auto.evaluation.position_value import worth
from referee.players.auto.evaluation.situation import BUTTONED, CREWMAN, MAJOR, Situation
from referee.players.auto.evaluation.standing import LAST_TURNS
from referee.players.auto.evaluation.weapon_effects import closed_up
from referee.players.auto.evaluation.worth import cover_of, good_cover, shelters
from referee.players.auto.scorers.cover import rejecting
from referee.players.auto.scorers.driving import STUCK
from referee.players.auto.scoring import NEVER, Scorers
from referee.rules.cardplay.discards import Discard
from referee.rules.model.cards import Face
from referee.rules.view import CardView, GroupView, ManView

NUISANCE = 0.4  # Wire that is soon cleared
NEAR = 0.5  # the nearness of a group that is one chit from its goal

scorers = Scorers()


@scorers.scores(Discard)
def discard(now: Situation, order: Discard) -> float:
    card, gain = now.hand[order.card], -now.cost(order.card)
    if not order.target:
        return gain + 0.05 * card.due_for_removal
    target = now.groups[order.target]
    if card.ground:
        return gain + _terrain(now, card, target)
    if card.faces[0].kind == "wire":
        return gain + _wire(now, target)
    return gain + _sniper(now, card.faces[0], target)


def _terrain(now: Situation, card: CardView, target: GroupView) -> float:
    assert card.ground
    if not target.men:
        return -1.0 if shelters(card) else 1.0
    if card.ground.trap:
        return now.harm(target, card.faces[0].value + 2) / len(target.men)
    if _gift(now, card, target):
        return NEVER
    here = Placement.of(now, target)
    accepted = worth(now, target, here.landed(now, card))
    if card.ground.mined:
        accepted -= now.harm(target, card.faces[0].value + 2) / len(target.men)  # 24.3
    gain = expected_worth(now, target, here) - (
        accepted if card.ground.forced else max(accepted, rejecting(now, target))
    )
    return gain - now.weights.gift * shelters(card) * now.importance(target)  # he may have had nowhere to land


def _gift(now: Situation, card: CardView, target: GroupView) -> bool:
    """Whether he would be glad of the terrain. A plain discard clears the hand as well."""
    assert card.ground
    wanted = card.faces[0].kind in (*wanted_ground(now.side(target)), *now.view.scenario.scoring_ground)
    hides = bool(card.ground.hidden) and not now.vehicle(target) and now.importance(target) > MAJOR
    near = shelters(card) and now.nearness(target) >= NEAR
    return wanted or hides or near or good_cover(card.ground, cover_of(card))


def _wire(now: Situation, target: GroupView) -> float:
    """A group that is halted and unpinned clears it with one card, so it is kept for a better moment."""
    if len(target.men) == 1 and (tank := now.vehicle(target)):
        return _bogs(now, target, tank)
    here = Placement.of(now, target)
    gain = expected_worth(now, target, here) - expected_worth(now, target, here._replace(wire=here.wire + 1))
    gain += 0 if target.moves else now.weights.halted_near * now.nearness(target)
    caught = target.moves or pinned(target) or now.side(target).role == "defender" or now.cards_left < LAST_TURNS
    return gain if caught and now.importance(target) > MAJOR else min(gain, NUISANCE)


def _bogs(now: Situation, target: GroupView, tank: ManView) -> float:
    """Wire does not stay on a vehicle, but may bog it (13.35)."""
    assert tank.machine and tank.hull
    if tank.hull.immobile or tank.hull.bogged:
        return 0.0
    return now.odds.red_in(tank.machine.bog[closed_up(tank)][0]) * STUCK * now.loss(target, tank)


def _sniper(now: Situation, face: Face, target: GroupView) -> float:
    if target.spot in now.asleep:
        return NEVER
    kills, hits = 1 - now.odds.below(face.kills), 1 - now.odds.below(face.pins)
    if tank := now.vehicle(target):
        return now.loss(target, tank) * (BUTTONED * hits + CREWMAN * kills)  # 14.2
    halts = 0 if any(man.pinned for man in target.men) else now.halt(target)
    total = 0.0
    for man in target.men:
        loss, pin = now.loss(target, man), now.pin(target, man)
        total += hits * (loss - pin) if man.pinned else kills * loss + (hits - kills) * (pin + halts)  # 14.3
    goal = now.goal(target)
    if goal and target.moves and now.would_win(target) and not now.would_win(target, -1):
        total += hits * now.weights.lands * now.weights.win * goal.wins_with
    return total / max(len(target.men), 1)
