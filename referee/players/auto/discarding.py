"""Discards: clearing the hand, and Snipers, Wire and terrain on the enemy."""

from referee.players.auto.cover import settling
from referee.players.auto.position import Post, worth
from referee.players.auto.scoring import scores
from referee.players.auto.situation import BUTTONED, CREWMAN, PIN, Situation
from referee.players.auto.worth import is_shelter
from referee.rules.cards import Face
from referee.rules.discards import Discard
from referee.rules.view import CardView, GroupView


@scores(Discard)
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
        return -1.0 if is_shelter(card) else 1.0
    if card.ground.trap:
        return now.harm(target, card.faces[0].value + 2) / len(target.men)
    # Left alone, they would most likely land in fair cover.
    here = Post.of(now, target)
    hoped = (worth(now, target, here.landed(now, None)._replace(cover=-2)) - worth(now, target, here)) * 0.7
    accepted = settling(now, target, card)
    if card.ground.forced:
        return hoped - accepted + 1
    back = here.landed(now, None)._replace(chit=here.chit - target.moves[-1], cover=-1)  # 7.32
    return hoped - max(accepted, worth(now, target, back) - worth(now, target, here))


def _wire(now: Situation, target: GroupView) -> float:
    here = Post.of(now, target)
    exposed = worth(now, target, here) - worth(now, target, here._replace(cover=here.cover + 1))
    return exposed + (0.5 + bool(target.moves)) * now.stake(target) - 0.8  # it is as good next turn


def _sniper(now: Situation, face: Face, target: GroupView) -> float:
    kills, hits = 1 - now.odds.below(face.kills), 1 - now.odds.below(face.pins)
    if tank := now.vehicle(target):
        return now.loss(target, tank) * (BUTTONED * hits + CREWMAN * kills)  # 14.2
    each = [now.loss(target, man) * (kills + (hits - kills) * (1 if man.pinned else 2 * PIN)) for man in target.men]
    return sum(each) / max(len(each), 1)
