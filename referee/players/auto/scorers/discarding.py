"""Discards: clearing the hand, and Snipers, Wire and terrain on the enemy."""

from referee.players.auto.evaluation.aims import wanted_ground
from referee.players.auto.evaluation.moving_value import expected_worth
from referee.players.auto.evaluation.placement import Placement
from referee.players.auto.evaluation.position_value import worth
from referee.players.auto.evaluation.situation import BUTTONED, CREWMAN, Situation
from referee.players.auto.evaluation.worth import cover_of, good_cover, shelters
from referee.players.auto.scorers.cover import rejecting
from referee.players.auto.scoring import NEVER, Scorers
from referee.rules.cardplay.discards import Discard
from referee.rules.model.cards import Face
from referee.rules.view import CardView, GroupView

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
    return wanted or good_cover(card.ground, cover_of(card)) or (shelters(card) and now.nearness(target) >= NEAR)


def _wire(now: Situation, target: GroupView) -> float:
    here = Placement.of(now, target)
    exposed = expected_worth(now, target, here) - expected_worth(now, target, here._replace(wire=here.wire + 1))
    return exposed + (0 if target.moves else now.weights.halted_near * now.nearness(target))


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
