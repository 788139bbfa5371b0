"""Movement cards: advancing, retreating, flanking, changing letter, and men changing group."""

from collections.abc import Iterator
from dataclasses import replace

from referee.players.auto.evaluation.aims import aim_of, host, unpinned
from referee.players.auto.evaluation.moving_value import expected_worth, landings
from referee.players.auto.evaluation.placement import Placement
from referee.players.auto.evaluation.position_value import worth
from referee.players.auto.evaluation.situation import MAJOR, Situation
from referee.players.auto.evaluation.steering import concerns, holds
from referee.players.auto.evaluation.weapon_effects import lines
from referee.players.auto.evaluation.worth import cover_of, shelters
from referee.players.auto.scoring import NEVER, Scorers
from referee.rules.model.state import Spot
from referee.rules.movement.man_transfer import Receive, Transfer
from referee.rules.movement.moves import ADVANCE, Move, RemoveWire, Swap
from referee.rules.movement.ranges import neighbours
from referee.rules.sequence.reinforcements import Enter
from referee.rules.variants.common.random_reinforcements import Summon
from referee.rules.view import GroupView

HALF_TIME = 0.25  # how pressed a losing side is when half the cards are gone
LAST_CHANCE = 0.8  # and when a tenth of them are left
LATE = 0.7  # of the cards gone
THREAT = 0.25  # the nearness of a group that is two chits from its goal
HARMLESS = 0.1  # the harm that fire may do in a turn
LIGHT_FIRE = 1.5  # the same: about one pin
FORDS = 0.5  # the chance of a black number (8.53)

scorers = Scorers()


def move_gain(now: Situation, group: GroupView, way: int, letter: str = "", flanks: tuple[Spot, ...] = ()) -> float:
    """The gain from one more Movement card."""
    here = Placement.of(now, group)
    gain = expected_worth(now, group, here.moved(group, way, letter, flanks)) - expected_worth(now, group, here)
    return gain - now.weights.double_move * (bool(group.moves) and not now.vehicle(group) and not _in_mud(group))


def _stays(now: Situation, group: GroupView) -> bool:
    return bool(group.ground.fort) or holds(now.view.own, group)


@scorers.scores(Move)
def move(now: Situation, order: Move) -> float:
    group = now.own(order.group)
    if _stays(now, group):
        return NEVER
    if group.banzai:
        return 4.0 if order.way == ADVANCE else 2.0 if _in_mud(group) and not order.way else NEVER
    flanks = tuple(filter(None, (order.flank, order.encircle)))
    gain = move_gain(now, group, order.way, order.to, flanks) + 2.0 * bool(order.encircle)
    gain = _tempered(now, group, order, gain)
    if _in_mud(group) and not order.way:
        gain = max(gain, now.weights.stuck * now.delay(group) / 2)
        gain *= FORDS if group.ground.ford and not now.face(order.card, "movement").ford else 1  # 8.53
    gain -= now.cost(order.card)
    if group.ground.vehicle_sideways and now.vehicle(group) and not (group.moves or order.to):
        gain = max(gain, move_gain(now, group, ADVANCE) - now.cost(order.card) - 0.5)  # it must back out first
    if now.view.own.mired and not order.to:
        gain = max(gain, _mud_advance(now, group, order))
    gain -= 2 * any(man.machine and man.machine.towed for man in group.men)  # a gun is slow to set up again, 34.3
    return gain - sum(man.infiltrates is not None for man in group.men)  # 20.53


def _tempered(now: Situation, group: GroupView, order: Move, gain: float) -> float:
    """Less for leaving a good place while time is on its side, and for setting out with nowhere to land.

    With no terrain in hand it advances only from poor ground under light fire, or when losing with time short.
    """
    weights = now.weights
    if _in_mud(group):
        return gain
    gain -= weights.restless
    if group.moves and gain > 0 and now.standing.pressed < LAST_CHANCE:
        gain *= weights.second_move  # it could land first, and take the same step a turn later
    if now.vehicle(group):
        return gain
    if order.way == ADVANCE and _waits_for_them(now, group):
        return NEVER
    if now.standing.winning and not group.moves and group.sheltered:
        if group.entrenched and not _drawn_out(now, group):
            return NEVER
        gain -= weights.settled + weights.trench * group.entrenched
    goal, going = now.goal(group), Placement.of(now, group).moved(group, order.way, order.to)
    runs_off = goal is not None and not goal.cover and (abs(goal.chit - group.chit) == 1 or _exits(now, group))
    if landings(now, group) or runs_off:
        return gain
    if order.way == ADVANCE:
        fire = max(lines(now, group, going.landed(now, None))[1], default=0.0)  # if it had to stop in the open
        if fire < HARMLESS:
            return gain
        if now.standing.pressed < HALF_TIME and (fire > LIGHT_FIRE or group.moves or group.cover <= -2):
            return NEVER
    risked = weights.blind * now.importance(group) + max(gain, 0) * (1 - weights.blind_gain)
    return gain - risked * (1 - now.standing.pressed)


def _waits_for_them(now: Situation, group: GroupView) -> bool:
    """A defender's strong group leaves it to the enemy to close the range, unless it must bar his way."""
    if now.importance(group) <= MAJOR:
        return False
    if aim_of(now.view.own, "evacuation"):
        return True
    if not now.only_defends(group):
        return False
    opposite = (other for other in now.rivals(group) if other.spot.letter == group.spot.letter)
    return not any((goal := now.goal(other)) and goal.fixed and now.nearness(other) >= THREAT for other in opposite)


def _drawn_out(now: Situation, group: GroupView) -> bool:
    """Whether leaving its trench is worth weighing, though it is winning on time.

    It needs somewhere to land, and a reason: a goal within reach of either side, or better cover with time to use it.
    """
    cards, goal = landings(now, group), now.goal(group)
    if not cards:
        return False
    if goal and (not goal.fixed or not goal.cover or abs(goal.chit - group.chit) <= 1):
        return True
    if any(now.nearness(other) >= THREAT for other in now.rivals(group)):
        return True
    return now.elapsed < LATE and min(map(cover_of, cards)) < group.cover


def _exits(now: Situation, group: GroupView) -> bool:
    return any("exit" in aim and concerns(aim, group) for aim in now.view.own.aims)


def _mud_advance(now: Situation, group: GroupView, order: Move) -> float:
    """In mud an advance takes two cards, the first sideways. It is judged as a whole, and once begun it is finished."""
    if not group.moves and not order.way and len(now.held("movement")) > 1:
        whole = replace(order, way=ADVANCE)
        return _tempered(now, group, whole, move_gain(now, group, ADVANCE)) - now.cost(order.card)
    if group.moves == [0] and order.way == ADVANCE:
        here, card = Placement.of(now, group), next(iter(landings(now, group)), None)
        ahead = worth(now, group, here._replace(chit=here.chit + 1).landed(now, card))
        return (
            6.0
            if _tempered(now, group, order, 0.0) > NEVER and ahead > worth(now, group, here.landed(now, card))
            else NEVER
        )
    return NEVER


def _in_mud(group: GroupView) -> bool:
    ground = group.ground
    return bool(group.detour or ground.two_moves or ground.mined or (ground.sideways and not group.moves))


def flanking_gain(now: Situation, group: GroupView, target: GroupView) -> float:
    """What flanking fire on this target would be worth, if it were had without moving."""
    here = Placement.of(now, group)
    return worth(now, group, here._replace(flanks=(*here.flanks, target.spot))) - worth(now, group, here)


@scorers.scores(Swap)
def swap(now: Situation, order: Swap) -> float:
    one, other = now.own(order.group), now.own(order.other)
    if _stays(now, one) or _stays(now, other) or sum(map(shelters, now.view.hand)) < 2:
        return NEVER
    return move_gain(now, one, 0, order.other) + move_gain(now, other, 0, order.group) - now.cost(*order.cards) - 1


@scorers.scores(RemoveWire)
def remove_wire(now: Situation, order: RemoveWire) -> float:
    group = now.own(order.group)
    here = Placement.of(now, group)
    clear = here._replace(wire=here.wire - 1, ends_flanking=True)
    return expected_worth(now, group, clear) - expected_worth(now, group, here) - now.cost(order.card)


@scorers.proposes(Transfer)
def transfers(now: Situation) -> Iterator[Transfer]:
    """The steadiest rifleman who is free to go."""
    for card in now.held("movement")[:1]:
        for group in now.view.own.groups:
            free = [man for man in unpinned(group) if man.weapon and man.weapon.spec.light and not man.assistant]
            for man in sorted(free, key=lambda each: (bool(each.secondary or each.leads), -each.morale))[:1]:
                letter = group.spot.letter
                near = (to for to in neighbours(letter) if Spot(now.view.seat, to) in now.groups)
                yield from (Transfer(letter, (man.number,), (card,), to) for to in near if _need(now, now.own(to)))


def _need(now: Situation, group: GroupView) -> float:
    """What one more man would be worth to it."""
    if any(man.bound_for == group.spot.letter for other in now.view.own.groups for man in other.leaving):
        return 0.0
    if group.ground.fort:
        return 4.0 * (3 - len(group.men))
    if group.surrendered:
        return 2.0 * len(group.men)  # 50.41
    own = now.view.own
    if (aim := aim_of(own, "assemble")) and group is host(own):
        return 6.0 * (len(group.men) < int(aim["men"]))
    aim = aim_of(own, "goal", "twice over", "close in")
    return 2.5 * (aim is not None and aim["men"] == len(group.men) + 1)


@scorers.scores(Transfer)
def transfer(now: Situation, order: Transfer) -> float:
    group, other = now.own(order.group), now.groups.get(Spot(now.view.seat, order.to))
    if _stays(now, group) or any(man.machine for man in group.men if man.number in order.men):
        return NEVER
    left = len(group.men) - len(order.men)
    spoils = (goal := now.goal(group)) is not None and left < goal.men <= len(group.men)
    if other:
        gain = _need(now, other) + 1.5 * (not left and len(now.view.own.groups) > 2)
    else:  # a squad in one group gives the enemy a larger hand (15.6)
        gain = 5.0 * (len(now.view.own.groups) == 1 and left >= 2 and bool(landings(now, group)))
    return gain - 3 * spoils - 0.7 * len(order.men) - max(now.cost(*order.cards), 0)


@scorers.scores(Receive)
def receive(now: Situation, order: Receive) -> float:
    return 5.0


@scorers.scores(Enter)
def enter(now: Situation, order: Enter) -> float:
    shelter = order.cover and shelters(now.hand[order.cover[1]])
    return 6.0 + 0.3 * order.chit + (2 if shelter else -2 if order.cover else 0) - now.cost(order.card)


@scorers.scores(Summon)
def summon(now: Situation, order: Summon) -> float:
    return 3.5 * now.view.own.summons  # a black number brings two men or so, 48.2
