"""Terrain on either side's groups, and what else hides a group: Smoke and entrenchments."""

from referee.players.auto.evaluation.moving_value import DELAYED, expected_worth, landings
from referee.players.auto.evaluation.placement import Placement
from referee.players.auto.evaluation.position_value import gain_of_step, wins_at, worth
from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.evaluation.weapon_effects import exchange
from referee.players.auto.evaluation.worth import good_cover, shelters
from referee.players.auto.scoring import NEVER, WINS, Scorers
from referee.rules.model.terrain_types import Ground
from referee.rules.movement.fieldworks import Entrench, LaySmoke
from referee.rules.movement.mines import ClearMines
from referee.rules.movement.terrain_cards import Respond, TakeTerrain
from referee.rules.sequence.setup import Place
from referee.rules.view import CardView, GroupView

scorers = Scorers()


def terrain_gain(now: Situation, group: GroupView, card: CardView | None) -> float:
    """What a group gains by being on this card rather than as it is."""
    here = Placement.of(now, group)
    return worth(now, group, here.landed(now, card)) - expected_worth(now, group, here)


def _wins(now: Situation, group: GroupView, placement: Placement) -> bool:
    infiltrated = any(man.infiltrates == group.spot for other in now.enemies for man in other.men)  # 16.42
    return wins_at(now, group, placement) and not infiltrated


@scorers.scores(Place)
def place(now: Situation, order: Place) -> float:
    group, card = now.groups[order.target], now.hand[order.card]
    gain, cost = terrain_gain(now, group, card), now.cost(order.card) - now.weights.placing
    if order.target.seat == now.view.seat:
        return gain - cost if shelters(card) else NEVER
    return -gain - cost


@scorers.scores(TakeTerrain)
def take_terrain(now: Situation, order: TakeTerrain) -> float:
    group, card = now.own(order.group), now.hand[order.card]
    if not group.men:  # a new group, which is nowhere until it has terrain
        return (2.0 if order.face_down else 4.0 if shelters(card) else NEVER) - now.cost(order.card)
    if card.ground and card.ground.mirage and not order.face_down:
        return _oasis(now, group, card.ground) - now.cost(order.card)
    ground = None if order.face_down else card
    if _wins(now, group, Placement.of(now, group).landed(now, ground)):
        return WINS
    gain = terrain_gain(now, group, ground) - now.cost(order.card) + 0.3 * order.under
    gain += now.weights.overdue * now.importance(group) * bool(ground and shelters(ground) and not now.vehicle(group))
    if ground and shelters(ground):  # it cannot go on, or creep up on them, until it has stopped (20.39)
        step = gain_of_step(now, group, Placement.of(now, group))
        gain += min(max(step, 0) * DELAYED / 2, 1.0) + 1.5 * any(aim.infiltration for aim in group.aims)
    gain -= now.weights.open_ground * (order.face_down and not now.vehicle(group))
    return gain - now.harm(group, 4) if group.ground.mined else gain  # 24.4


def _oasis(now: Situation, group: GroupView, ground: Ground) -> float:
    """On a red number it is a mirage, and the group moves on (52.16)."""
    here = Placement.of(now, group)
    there = here.entered(ground, ground.cover[0], not now.prized)
    return (worth(now, group, there) - expected_worth(now, group, here)) / 2


def rejecting(now: Situation, group: GroupView) -> float:
    """What a group is worth after it rejects terrain (7.32)."""
    if not group.moves:  # a vehicle that has been stopped since (28.441)
        return expected_worth(now, group, Placement.of(now, group))
    here, way = Placement.of(now, group)._replace(flanks=(), ends_flanking=True, smoke=0), group.moves[-1]
    return expected_worth(now, group, here._replace(chit=here.chit - way, moves=here.moves - (not way)))


@scorers.scores(Respond)
def respond(now: Situation, order: Respond) -> float:
    group = now.own(order.group)
    assert group.offered
    if not group.men:
        return float(order.accepts)  # 17.92
    if not order.accepts:
        return rejecting(now, group)
    scoring = not now.prized or group.offered.counts_as in now.prized_ground
    there = Placement.of(now, group).entered(group.offered, group.offered_cover, scoring)
    # A gift saves a card, an action and a turn in the open. Only scoring ground in hand is a reason to turn it down.
    better = not scoring and any(face.kind in now.prized for card in landings(now, group) for face in card.faces)
    welcome = good_cover(group.offered, group.offered_cover) and not (better or now.vehicle(group))
    return worth(now, group, there) + WINS * (welcome or _wins(now, group, there))


@scorers.scores(LaySmoke)
def lay_smoke(now: Situation, order: LaySmoke) -> float:
    return smoke_gain(now, now.own(order.group)) - now.cost(order.card)


def smoke_gain(now: Situation, group: GroupView) -> float:
    """What one more Smoke card on one of its own groups gains."""
    here = Placement.of(now, group)
    saved = exchange(now, group, here._replace(smoke=here.smoke + 1)) - exchange(now, group, here)
    creeping = any(aim.infiltration for aim in group.aims)  # 20.32
    return now.weights.smoke * saved * (1 if group.moves else now.weights.stay) + 0.5 * creeping - 0.2


@scorers.scores(Entrench)
def entrench(now: Situation, order: Entrench) -> float:
    group = now.own(order.group)
    here = Placement.of(now, group)
    gain = worth(now, group, here._replace(shelter=here.shelter - 1)) - worth(now, group, here)
    return now.weights.digging * now.odds.below(1) * gain + now.clock


@scorers.scores(ClearMines)
def clear_mines(now: Situation, order: ClearMines) -> float:
    return 0.3
