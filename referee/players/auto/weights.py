"""The figures that the player's judgement rests on. `python -m bench.players --weight` measures a change to one."""

from functools import cache
from typing import NamedTuple


class Weights(NamedTuple):
    # A man:
    man: float = 1.8
    morale: float = 0.21  # for each point
    leader: float = 1.4
    machine: float = 12.0  # more for a vehicle or gun
    weapon: float = 1.9  # times what his weapons are worth
    caution: float = 1.5  # times, for one of its own
    reckless: float = 0.6  # divides those, as time runs out on a side that is losing
    brittle: float = 1.7  # more for each man, shared among those whom his squad can still lose
    runner: float = 2.5  # more again, in a group that stands at its goal

    # A pin, as a share of the man:
    pin: float = 0.22
    panic: float = 0.17  # more, times the chance that the next attack would then remove him
    no_rally: float = 0.28  # more, for its own men while it holds no Rally card
    pinned_power: float = 0.24  # of his firepower, for he may be rallied
    halted: float = 1.1  # a group's first pin, which also stops it moving
    halted_near: float = 0.74  # more, near its goal
    under_way: float = 2.0  # more for freeing an attacker's group, with a Movement card in hand

    # Fire:
    gives: float = 1.5  # cards that a side sees in a turn, for the fire that it gives
    takes: float = 2.5  # and for the fire that it takes
    counting: float = 1.2  # how far those two follow the count of Fire cards left
    stacking: float = 0.26  # more for each 10 of firepower, since cards can be played together
    second_line: float = 0.36  # what each further line of fire adds: the groups share one hand
    held: float = 0.22  # of the attack that the Fire cards in hand would make
    flank: float = 1.1  # times its firepower, added by a flank
    shells: float = 0.54  # the chance of a round in a turn: ordnance can use any Fire card
    hiding: float = 0.76  # the chance that a Concealed card is kept and played
    jam: float = 0.016  # for each draw, the risk of a malfunction
    melee: float = 0.7
    mending: float = 3.5  # times what a broken weapon is worth

    # Ground:
    stay: float = 1.6  # turns of fire that a position is judged by
    exposure: float = 0.66  # the share of that which the next enemy turn has
    shelter: float = 1.1  # for each point of cover, against fire that is yet to come
    hill: float = 0.52  # it sees into a Gully, and adds to any attack
    placing: float = 0.32  # terrain that needs no Movement card
    stuck: float = 7.0  # in a Stream or Marsh
    wired: float = 2.5
    settle: float = 0.39  # the action that it takes to land
    open_ground: float = 0.32  # stopping there spends the Movement card, which terrain drawn later could have used
    overdue: float = 1.2  # the discards that landing costs, which a later landing would cost as well
    adrift: float = 0.049  # each turn of waiting for terrain
    waylaid: float = 0.5  # moving, when the enemy holds a Stream, Marsh, Minefield or Wire
    held_up: float = 0.6  # more for Wire, a Stream or a pin, to a side that must move
    blind: float = 1.2  # setting out with no terrain in hand
    blind_gain: float = 0.4  # the share of such a move's gain that is counted
    restless: float = 0.15  # any move, so that none is made only to be rid of the card
    settled: float = 0.6  # leaving cover, for a side that is winning on time
    trench: float = 1.0  # more for leaving a trench
    gift: float = 1.0  # poor cover that is thrown on the enemy
    double_move: float = 1.0
    second_move: float = 0.5  # the share of its gain that is counted, for a group that is moving already
    digging: float = 0.26
    smoke: float = 1.4

    # Victory:
    win: float = 23.0
    last_step: float = 0.69  # of the chance that the last move to a goal is not stopped
    lands: float = 0.73  # the chance that a group which moves to its goal has terrain for it
    stride: float = 1.6  # a chit nearer to a goal
    near: float = 2.4  # at the goal; half as much for each chit short of it
    follower: float = 0.4  # of those two, for a group that is not the nearest
    few_men: float = 0.47  # less, for a group with no man to spare
    detour: float = 0.5  # chits, for a road that is blocked
    block: float = 0.45  # of what the enemy loses by that
    attack: float = 3.4  # a stride, to a side that loses at time
    hurry: float = 3.2  # more, as time runs out
    defend: float = 0.24  # a stride, to a side that wins at time
    even: float = 0.8  # where points decide at time
    standoff: float = 2.0  # a chit given up, by a defender whom the enemy must reach or break
    pressure: float = 1.4  # a chit nearer to an enemy who must be broken
    armour: float = 0.8  # the share of that for a vehicle
    support: float = 0.35  # the same, for a group that gives covering fire
    early_points: float = 0.15  # a victory point
    late_points: float = 0.6  # more, with a deck to go; twice that in the last turns
    unscored: float = 0.45  # of that, early in the game, for a chit in terrain that does not score
    clock: float = 0.042  # a card gone from the pile, to the side that wins at time

    # A card in hand:
    fresh: float = 1.6  # times what an unseen card would add to this hand
    slot: float = 0.08  # and for any card drawn
    small_hand: float = 0.035  # more, for each card short of a hand of six
    flow: float = 0.053  # more, for troops who can discard freely
    spare: float = 0.21  # each further card of a kind, of the one before
    fire: float = 0.19
    fire_use: float = 0.58  # of the attack that it could make
    fire_soon: float = 0.35  # of those two, if the group must first halt or rally
    fire_later: float = 0.14  # and if it must get a chit nearer
    shell_use: float = 0.45  # of the round that ordnance could fire with it
    spare_fire: float = 0.69
    rally: float = 0.32
    rally_point: float = 0.091
    rally_use: float = 0.28  # of the men that it could rally
    concealed: float = 0.029
    concealed_point: float = 0.34
    danger: float = 0.54  # more for those two kinds, for each point of harm that a turn may bring
    movement: float = 0.3
    movement_use: float = 0.22  # of the move that it could make
    clearing: float = 6.0  # such a move, out of Wire or a Stream
    terrain: float = 0.14
    terrain_point: float = 0.18
    scoring_card: float = 1.2  # more, for terrain that scores
    terrain_use: float = 0.08
    landing_use: float = 0.32  # for a group that is moving already
    unpaired: float = 0.35  # of terrain's use, with no Movement card in hand
    unready: float = 0.45  # of a move that must wait for a rally or a landing
    later: float = 0.2  # of a second move or rally
    hero: float = 1.2
    obstacle: float = 1.7  # terrain that the enemy cannot reject
    marsh: float = 0.62  # and that he can
    wire: float = 1.7  # kept for a strong group that is moving or pinned
    sniper: float = 0.52
    sniper_check: float = 0.25  # for each 100 cards still to come
    smoke_card: float = 0.21
    ambush: float = 0.67  # more for an obstacle or Wire, with an enemy near his goal
    wait_to_hide: float = 0.16  # a worse attack may follow before the hand is refilled


TUNED = Weights()
# Where the defender wins at time, these multiply the figures above: the attacker must take risks, and the defender not.
BY_ROLE = {
    "attacker": {"caution": 0.75, "takes": 0.9},
    "defender": {"caution": 1.1, "shelter": 1.3},
}


@cache
def for_role(weights: Weights, role: str) -> Weights:
    """The weights of an attacker or a defender. Any other role has them as they are."""
    return weights._replace(**{name: getattr(weights, name) * times for name, times in BY_ROLE.get(role, {}).items()})
