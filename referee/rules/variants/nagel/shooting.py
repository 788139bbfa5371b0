"""The defender's attacks at a distance: steps 3 and 7 of Nagel 49.51."""

from collections.abc import Collection
from fractions import Fraction
from itertools import combinations

from referee.rules.cardplay.hand import held
from referee.rules.combat.explosives import CallArtillery
from referee.rules.combat.fire import Fire
from referee.rules.combat.firepower import firers, flanking, total
from referee.rules.combat.ordnance import Round, Shell, piece, pieces
from referee.rules.model.questions import Question, allows
from referee.rules.model.state import Game, Group, Side
from referee.rules.movement.ranges import CLOSEST, relative_range
from referee.rules.sequence.action import Action
from referee.rules.variants.nagel.tie_breaks import best_by_rank, legal, small_arms_targets, unusable_fire

RULE = "Nagel 49.51"


def _target(game: Game, group: Group, among: Collection[Group], flanked: Collection[Group] = ()) -> Group:
    def rank(other: Group) -> tuple[bool, bool, bool, int, Fraction]:
        seen, men = not other.ground.hidden or bool(group.ground.high), game.exposed(other)
        return other in flanked, bool(other.moves), seen, len(men), -Fraction(sum(m.morale for m in men), len(men))

    return best_by_rank(game, RULE, f"{group.letter}'s target", among, rank)


def artillery(game: Game, asked: Question, group: Group) -> Action | None:
    calls = {order.target: order for order in legal(game, asked, CallArtillery.propose(game, asked.side, group))}
    targets = [other for other in game.enemies(group.seat) if other.spot in calls]
    return calls[_target(game, group, targets).spot] if targets else None


def fire(game: Game, asked: Question, group: Group) -> Action | None:
    if group.ground.ford:
        return None
    return _small_arms(game, asked, group) or _ordnance(game, asked, group)


def _strength(side: Side, order: Fire) -> int:
    return sum(side.doctrine.faces[card]["fire"].value for card in order.cards)


def _volleys(game: Game, side: Side, group: Group, target: Group) -> list[Fire]:
    """The largest first. Each is tried without a Hero, and then with one on the man whom it helps most."""
    cards = held(game, side, "fire")
    pairs = [(card, man.number) for card in held(game, side, "hero") for man in group.unpinned]
    pairs.sort(key=lambda pair: -total(firers(game, group, target, heroes={pair[1]: pair[0]})))
    orders = [
        Fire(group.letter, chosen, target.spot, heroes)
        for size in range(1, len(cards) + 1)
        for chosen in combinations(cards, size)
        for heroes in ((), *((pair,) for pair in pairs[:1]))
    ]
    return sorted(orders, key=lambda o: (-_strength(side, o), len(o.heroes), len(o.cards), -o.needed(game, side)))


def _small_arms(game: Game, asked: Question, group: Group) -> Action | None:
    side, best = asked.side, dict[Group, Fire]()
    for other in small_arms_targets(game, group):
        if found := next((order for order in _volleys(game, side, group, other) if allows(game, asked, order)), None):
            best[other] = found
    if not best:
        return None
    largest = max(_strength(side, order) for order in best.values())
    flanked = [other for other, order in best.items() if flanking(group, other) and _strength(side, order) == largest]
    return best[_target(game, group, best, flanked)]


def _ordnance(game: Game, asked: Question, group: Group) -> Action | None:
    side, armed = asked.side, [(man, slot) for man in group.men for slot in pieces(man)]
    cards = unusable_fire(game, side) if armed else []
    if not cards or len(cards) < len(held(game, side, "fire")):
        return None
    for man, slot in armed:
        weapon = piece(man, slot)
        shots = {
            other: shot
            for other in game.enemies(side.seat)
            if not other.moves and (weapon.spec.kind != "panzerfaust" or relative_range(group, other) == CLOSEST)
            for shot in legal(game, asked, [Shell(group.letter, (Round(man.number, cards[0], slot),), other.spot)])
        }
        if shots:
            acquired = [other for other in shots if other.id == weapon.acquired]
            return shots[_target(game, group, acquired or shots, [each for each in shots if flanking(group, each)])]
    return None
