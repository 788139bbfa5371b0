"""The value of a moving group: the terrain that it may land in, less the harm that it suffers until then."""

from math import pow, sqrt

from referee.players.auto.evaluation.aims import unpinned
from referee.players.auto.evaluation.placement import Placement
from referee.players.auto.evaluation.position_value import gain_of_step, wins_at, worth
from referee.players.auto.evaluation.situation import MINOR, Situation
from referee.players.auto.evaluation.steering import may_lie_at
from referee.players.auto.evaluation.targets import playable
from referee.players.auto.evaluation.weapon_effects import cover_against, exchange, firepower
from referee.players.auto.evaluation.worth import shelters
from referee.rules.view import CardView, GroupView

DRAWS = 2  # cards that a side sees in a turn
LONGEST_WAIT = 5.0  # turns; by then it would do something else
DELAYED = 0.2  # of its next step, lost for each turn that a group is held up
TURN = 14  # about how many cards go in a round of turns


def via(now: Situation, group: GroupView, going: Placement, landed: Placement, turns: float = 1.0) -> float:
    """What a landing is worth that is this many enemy turns away."""
    weights, total = now.weights, worth(now, group, landed)
    if wins_at(now, group, landed):
        total -= weights.win * (1 - pow(1 - _stopped(now, group, going), turns))
    if now.on_points and now.cards_left < TURN * (turns + 1):  # time may run out first
        total += (worth(now, group, going) - total) * min(1.5 - now.cards_left / (TURN * turns + TURN) * 1.5, 1)
    exposed = weights.stay * (exchange(now, group, landed) - exchange(now, group, going))
    total -= exposed * (1 - pow(1 - weights.exposure, turns))
    total -= weights.waylaid * now.delay(group) * _chance_of_obstacle(now, group) * sqrt(turns)
    return total - weights.settle - weights.adrift * (turns - 1)


def _chance_of_obstacle(now: Situation, group: GroupView) -> float:
    """The chance that the enemy holds a card to throw in its way."""
    key = "waylaid", group.spot.seat
    if key not in now.known:
        seats = {other.spot.seat for other in now.rivals(group)}
        now.known[key] = max((now.count(seat).holds("obstacle", "wire") for seat in seats), default=0.0)
    return float(now.known[key])


def _stopped(now: Situation, group: GroupView, going: Placement) -> float:
    """The chance that the enemy's next turn keeps it from landing with enough men to win."""
    goal, shot = now.goal(group), 0.0
    assert goal
    for other in now.rivals(group):
        shares = playable(firepower(now, other, going.distance(other)))
        if usable := sum(share for _, share in shares):
            strength = round(sum(value * share for value, share in shares) / usable)
            strength += cover_against(Placement.of(now, other), going) - going.smoke
            held = 1 - (1 - usable) ** now.side(other).cards
            spare = len(unpinned(group)) - goal.wins_with
            shot = max(shot, held * now.target(group).loses_more(now.odds, strength, spare))
    return 1 - (1 - shot) * (1 - _chance_of_obstacle(now, group)) * now.weights.last_step


def worth_moving_on(now: Situation, group: GroupView, going: Placement) -> float:
    """What it is worth to move on until terrain is drawn, by the count of what is left."""
    if group.spot.seat != now.view.seat:
        return via(now, group, going, going.sheltered(now))  # he seldom sets out with nowhere to land
    count = now.count(now.view.seat)
    best = via(now, group, going, going.sheltered(now), _wait(count.share("shelter")))
    if now.prized:
        share = sum(share for use, share in count.shares.items() if use.prized)
        best = max(best, via(now, group, going, going.sheltered(now, prized=True), _wait(share, 2 * LONGEST_WAIT)))
    return best


def _wait(share: float, longest: float = LONGEST_WAIT) -> float:
    return min(1 / max(1 - (1 - share) ** DRAWS, 0.01), longest)


def landings(now: Situation, group: GroupView) -> list[CardView]:
    """The terrain in hand that it could use, less the best card for each other group that is waiting for one."""
    if group.spot.seat != now.view.seat:
        return []
    usable = [card for card in now.view.hand if shelters(card) and not (now.vehicle(group) and _bad_going(card))]
    others = (other for other in now.view.own.groups if other is not group and not now.vehicle(other))
    waiting = sum(
        bool(other.moves) and not (other.banzai or other.wire) for other in others if _first(now, other, group)
    )
    return sorted(usable, key=lambda card: Placement.of(now, group).landed(now, card).shelter)[waiting:]


def _first(now: Situation, one: GroupView, other: GroupView) -> bool:
    """Whether one moving group has the better claim to terrain."""
    if now.importance(one) < MINOR <= now.importance(other):
        return False
    claims = [(bool(each.moves), now.nearness(each), len(each.men), each.spot) for each in (one, other)]
    return claims[0] > claims[1]


def _bad_going(card: CardView) -> bool:
    return bool(card.ground and (card.ground.bogs or card.ground.no_vehicle or card.ground.hidden))


def expected_worth(now: Situation, group: GroupView, placement: Placement) -> float:
    if not placement.moves or (placement.moves == 1 and placement.ground.two_moves):
        return worth(now, group, placement)
    options = [
        via(now, group, placement, placement.landed(now, card)) - now.cost(card.number)
        for card in landings(now, group)
        if may_lie_at(now.view.own, card, placement.chit)
    ]
    if options and not placement.wire:
        return max(options)
    best = via(now, group, placement, placement.landed(now, None)) - now.weights.open_ground * (not now.vehicle(group))
    if placement.wire:  # no terrain until it is cleared, 13.34
        clear = placement._replace(wire=0)
        exposed = exchange(now, group, clear.sheltered(now)) - exchange(now, group, placement)
        exposed *= now.weights.stay * now.weights.exposure
        held_up = now.weights.wired * now.delay(group) + max(gain_of_step(now, group, clear), 0) * DELAYED
        delay = 1.5 * (max(exposed, 0) + held_up) + now.weights.win / 3 * now.would_win(group)
        return max(best, expected_worth(now, group, clear) - delay)
    return max(best, worth_moving_on(now, group, placement))
