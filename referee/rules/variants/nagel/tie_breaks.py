"""Narrowing candidates down to one, as every list in Nagel's system does, and the measures that his lists use."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import faces, held
from referee.rules.combat.firepower import firers, marksmanship, total
from referee.rules.combat.snipers import can_snipe
from referee.rules.model.cards import Card
from referee.rules.model.questions import Order, Question, allows
from referee.rules.model.state import Game, Group, Man, Side, Weapon
from referee.rules.movement.ranges import relative_range
from referee.rules.sequence.victory import check_game_end
from referee.rules.variants.nagel.events import NagelLotEvent

T = TypeVar("T")
K = TypeVar("K", bound=Order)
COLUMNS = 10


def turn_up(game: Game, number: bool) -> Card:
    """The cards of the set-up are shuffled back (Nagel 49.31); in play a draw runs the deck down like any other."""
    if game.setting_up:
        return deck.turn_up(game)
    return deck.draw(game, number=number)


def pick_by_draw(game: Game, rule: str, why: str, choices: Sequence[T]) -> T:
    """One of these, by Random Position."""
    if len(choices) == 1:
        return choices[0]
    card, column = turn_up(game, number=False), min(len(choices), COLUMNS)
    position = card.position(column)
    chosen = choices[position - 1]
    game.tell(NagelLotEvent(rule, why=why, drawn=card, column=column, position=position, chosen=_name(chosen)))
    check_game_end(game)  # 16.3
    return chosen


def _name(thing: object) -> str:
    if isinstance(thing, Group):
        return f"group {thing.letter}"
    if isinstance(thing, Weapon):
        return thing.spec.word
    return thing.name if isinstance(thing, Man) else ""


def best_by_rank(game: Game, rule: str, why: str, choices: Iterable[T], rank: Callable[[T], Any]) -> T:
    """The highest by rank, and of equals one by Random Position."""
    ranked = [(rank(each), each) for each in choices]
    best = max(value for value, _ in ranked)
    return pick_by_draw(game, rule, why, [each for value, each in ranked if value == best])


def legal(game: Game, asked: Question, orders: Iterable[K]) -> list[K]:
    return [order for order in orders if allows(game, asked, order)]


def nearest(game: Game, group: Group) -> int:
    """Its highest Relative Range to an enemy group."""
    return max(relative_range(group, other) for other in game.enemies(group.seat))


def firepower(game: Game, group: Group) -> int:
    """At that range."""
    closest = [other for other in game.enemies(group.seat) if relative_range(group, other) == nearest(game, group)]
    return max(total(firers(game, group, other)) for other in closest)


def leaders(group: Group) -> tuple[bool, bool]:
    return any(man.leads == "SL" for man in group.men), any(man.leads == "ASL" for man in group.men)


def crew_served(man: Man) -> bool:
    return man.weapon is not None and man.weapon.spec.bracketed is not None


def split(game: Game, side: Side, card: int) -> bool:
    """Whether he can use both of its halves (Nagel 49.71)."""
    return len(faces(game, side, card)) > 1


def movement_kind(side: Side, card: int) -> str:
    face = side.doctrine.faces[card]["movement"]
    return "flank" if face.flank else "ford" if face.ford else "normal"


def movement_cards(game: Game, side: Side, *kinds: str) -> list[int]:
    """Those of these kinds in this order, but a split card after the others of its kind."""
    cards = [card for card in held(game, side, "movement") if movement_kind(side, card) in kinds]
    return sorted(cards, key=lambda card: (kinds.index(movement_kind(side, card)), split(game, side, card)))


def hardest_first(game: Game, side: Side) -> list[int]:
    """His Fire cards: the highest requisite first, and of equals the weakest."""
    fire = {card: side.doctrine.faces[card]["fire"] for card in held(game, side, "fire")}
    return sorted(fire, key=lambda card: (-fire[card].needs, fire[card].value))


def small_arms_targets(game: Game, group: Group) -> list[Group]:
    """Bullets can do nothing to a closed vehicle."""
    flame = any(weapon.spec.flame for man in group.unpinned for weapon in man.weapons())
    return [other for other in game.enemies(group.seat) if flame or can_snipe(other)]


def unusable_fire(game: Game, side: Side) -> list[int]:
    """Those that no group of his has the firepower for (Nagel 49.61), in the same order."""
    if not (cards := hardest_first(game, side)):
        return []
    pairs = [(group, other) for group in side.groups for other in small_arms_targets(game, group)]
    powers = [(total(firers(game, group, other)), marksmanship(game, group)[0]) for group, other in pairs]
    needs = {card: side.doctrine.faces[card]["fire"].needs for card in cards}
    return [card for card in cards if all(max(needs[card] + change, 1) > power for power, change in powers)]
