"""Terrain on either side's groups, and what else hides a group: Smoke and entrenchments."""

from referee.players.auto.gunnery import firepower, volley
from referee.players.auto.position import Post, distance, worth
from referee.players.auto.scoring import NEVER, scores
from referee.players.auto.situation import Situation
from referee.players.auto.worth import is_shelter
from referee.rules.fieldworks import Entrench, LaySmoke
from referee.rules.mines import ClearMines
from referee.rules.setup import Place
from referee.rules.terrain import Respond, TakeTerrain
from referee.rules.view import CardView, GroupView


def settling(now: Situation, group: GroupView, card: CardView | None) -> float:
    """What a group gains by being on this card rather than as it is."""
    here = Post.of(now, group)
    there = here.landed(now, card)
    return worth(now, group, there._replace(cover=there.cover + group.wire)) - worth(now, group, here)


@scores(Place)
def place(now: Situation, order: Place) -> float:
    group, card = now.groups[order.target], now.hand[order.card]
    gain = settling(now, group, card)
    if order.target.seat == now.view.seat:
        return gain + 0.8 - now.cost(order.card) if is_shelter(card) else NEVER
    return -gain - now.cost(order.card)


@scores(TakeTerrain)
def take_terrain(now: Situation, order: TakeTerrain) -> float:
    group, card = now.own(order.group), now.hand[order.card]
    if not group.men:  # a new group, which is nowhere until it has terrain
        return (2.0 if order.face_down else 4.0 if is_shelter(card) else NEVER) - now.cost(order.card)
    gain = settling(now, group, None if order.face_down else card) - now.cost(order.card)
    if group.ground.mined:
        gain -= now.harm(group, 4)  # 24.4
    if not order.face_down:
        return gain + (-1.0 if not is_shelter(card) else -0.3 if now.vehicle(group) else 1.0)
    # Stopping in the open spends the Movement card, which terrain drawn later could have used.
    goal = now.goal(group)
    wasted = 0.3 if now.vehicle(group) else 1.0 + 2 * (goal is not None and goal.chit == group.chit)
    return gain - wasted + 0.3 * order.under


@scores(Respond)
def respond(now: Situation, order: Respond) -> float:
    group = now.own(order.group)
    assert group.offered
    if not group.men:
        return float(order.accepts)  # 17.92
    here = Post.of(now, group)
    if order.accepts:
        return worth(now, group, here._replace(ground=group.offered, cover=group.offered_cover, moving=False))
    back = here._replace(chit=here.chit - group.moves[-1])  # 7.32
    if group.moves == [0]:
        return worth(now, group, back._replace(cover=group.cover, moving=False))
    landings = [back.landed(now, card) for card in now.view.hand if is_shelter(card)]
    return max(worth(now, group, post) for post in (back, *landings))


@scores(LaySmoke)
def lay_smoke(now: Situation, order: LaySmoke) -> float:
    return screening(now, now.own(order.group)) - now.cost(order.card)


def screening(now: Situation, group: GroupView) -> float:
    """What one more Smoke card on one of its own groups gains."""
    here = Post.of(now, group)
    powers = [firepower(other, distance(here, other)) for other in now.enemies]
    saved = sum(volley(now, p, group, here.cover - group.smoke) - volley(now, p, group, here.cover - 1) for p in powers)
    creeping = any(aim.infiltration for aim in group.aims)  # 20.32
    blinded = 0.5 * bool(now.held("fire")) * (not group.moves and not creeping)
    return saved + 0.5 * creeping - blinded - 0.3


@scores(Entrench)
def entrench(now: Situation, order: Entrench) -> float:
    group = now.own(order.group)
    here = Post.of(now, group)
    gain = worth(now, group, here._replace(cover=here.cover - 1)) - worth(now, group, here)
    return now.odds.below(1) * gain


@scores(ClearMines)
def clear_mines(now: Situation, order: ClearMines) -> float:
    return 0.3
