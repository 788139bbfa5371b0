"""What men, weapons and terrain are worth, wherever they are."""

from referee.players.auto.weights import TUNED, Weights
from referee.rules.model.cards import Face
from referee.rules.model.forces import WeaponType
from referee.rules.model.terrain_types import Ground
from referee.rules.view import CardView, ManView


def weapon_worth(spec: WeaponType) -> float:
    return (spec.firepower[2] + spec.firepower[5] / 2 + spec.strength + 3 * (spec.effect or 0) + (spec.boxed or 0)) / 4


def man_worth(man: ManView, weights: Weights = TUNED) -> float:
    total = weights.man + weights.morale * man.morale + weights.leader * bool(man.leads)
    total += weights.machine * bool(man.machine)
    for weapon in man.weapon, man.secondary, man.turret:
        if weapon:
            total += weights.weapon * weapon_worth(weapon.spec) / (1 + weapon.broken)
    return total


def is_vehicle(man: ManView) -> bool:
    return man.machine is not None and not man.machine.towed


def cover_in(ground: Ground, face: Face) -> int:
    """What a terrain card would add to attacks on a group in it."""
    return ground.cover[0] * ground.times(face.value)


def is_shelter(ground: Ground, face: Face) -> bool:
    """Terrain that a group would want to be in."""
    return cover_in(ground, face) < 0 and not ground.two_moves and not ground.sideways


def cover_of(card: CardView) -> int:
    return cover_in(card.ground, card.faces[0]) if card.ground and card.faces else 0


def shelters(card: CardView) -> bool:
    return bool(card.ground and card.faces and is_shelter(card.ground, card.faces[0]))


def good_cover(ground: Ground, cover: int) -> bool:
    """Terrain that shelters a group well and leaves it free to fire and to move on."""
    return (cover <= -2 or bool(ground.high)) and not (ground.hidden or ground.two_moves or ground.sideways)
