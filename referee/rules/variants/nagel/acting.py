"""Which of the defender's groups acts next, and what it does (Nagel 49.4, 49.5)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated

from referee.rules.combat.firepower import firers, total
from referee.rules.combat.snipers import SniperCheck
from referee.rules.men.crews import Crew
from referee.rules.men.rally import Rally
from referee.rules.men.weapons import PickUp, Repair
from referee.rules.model.cards import RALLY_ALL
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Order, Procedure, Question
from referee.rules.model.state import Game, Group, Weapon
from referee.rules.movement.fieldworks import Entrench, LaySmoke
from referee.rules.movement.man_transfer import automatic
from referee.rules.movement.moves import SIDEWAYS, Move, RemoveWire, unforded
from referee.rules.movement.terrain_cards import TakeTerrain
from referee.rules.sequence.action import Action
from referee.rules.sequence.reinforcements import Enter
from referee.rules.variants.common.random_reinforcements import Summon
from referee.rules.variants.nagel.charging import banzai, hunt
from referee.rules.variants.nagel.discarding import lowest_first, open_ground
from referee.rules.variants.nagel.events import NagelAsideEvent, NagelStepEvent
from referee.rules.variants.nagel.forming import assistant
from referee.rules.variants.nagel.shooting import RULE, artillery, fire
from referee.rules.variants.nagel.tie_breaks import (
    best_by_rank,
    crew_served,
    firepower,
    leaders,
    legal,
    movement_cards,
    nearest,
)
from referee.stored import key

NagelMove = Order | Procedure  # an order of the rulebook's, or something that only his system allows
COVER = ("hill", "buildings", "woods", "wall", "brush")


@dataclass(slots=True)
class PassedGroups(RuleState):
    # Of his groups that have passed this turn.
    ids: Annotated[list[int], key("nagel passed")] = field(default_factory=list)


def reinforce(game: Game, asked: Question) -> Order | None:
    """His list has scenarios with reinforcements, and no step for them. They come as soon as they can."""
    entries = (Enter(card) for card in movement_cards(game, asked.side, "normal", "ford", "flank"))
    for order in legal(game, asked, [*entries, Summon()]):
        game.tell(NagelAsideEvent("Nagel 49.81", what="enter" if isinstance(order, Enter) else "summon"))
        return order
    return None


def next_action(game: Game, asked: Question) -> NagelMove | None:
    side, passed = asked.side, game.notes.of(PassedGroups).ids
    while not side.spent and (waiting := [g for g in side.groups if g.men and not g.acted and g.id not in passed]):
        group = best_by_rank(game, "Nagel 49.42", "the initiative", waiting, partial(_initiative, game))
        for number, step in enumerate(STEPS, 1):
            if move := step(game, asked, group):
                game.tell(NagelStepEvent(RULE, group=group, step=number))
                return move
        game.tell(NagelStepEvent("Nagel 49.52", group=group, step=0))
        passed.append(group.id)
    return None


def _initiative(game: Game, group: Group) -> tuple[int, ...]:
    return nearest(game, group), firepower(game, group), sum(man.morale for man in group.unpinned), *leaders(group)


def _first(game: Game, asked: Question, orders: Iterable[Action]) -> Action | None:
    return next(iter(legal(game, asked, orders)), None)


def _any(kind: type[Action], game: Game, asked: Question, group: Group) -> Action | None:
    return _first(game, asked, kind.propose(game, asked.side, group))


def _take_cover(game: Game, asked: Question, group: Group) -> Action | None:
    if not group.moves:
        return None
    side = asked.side
    cover = [TakeTerrain(group.letter, card) for kind in COVER for card in reversed(lowest_first(game, side, kind))]
    bare = [TakeTerrain(group.letter, card, face_down=True) for card in open_ground(game, side)]
    return _first(game, asked, cover + bare)


def _never_moves(group: Group) -> bool:
    """Vehicles and guns never move. Nor does the Pillbox's garrison, whose leaving would lose the game."""
    return bool(group.afv or group.guns or group.ground.fort)


def _ford(game: Game, asked: Question, group: Group) -> Action | None:
    if _never_moves(group) or not unforded(group):
        return None
    cards = movement_cards(game, asked.side, "ford", "normal", "flank")
    return _first(game, asked, (Move(group.letter, card, SIDEWAYS) for card in cards))


def _crew(game: Game, asked: Question, group: Group) -> Action | None:
    """A crew-served weapon that lies on the ground must first be taken up."""
    free = [man for man in group.unpinned if man.serves is None and not crew_served(man) and not automatic(man.weapon)]
    helper = assistant([man for man in free if not man.prisoners])
    lone = [man for man in group.men if crew_served(man) and not group.assistant(man.weapon)]
    crews = [Crew(group.letter, gunner.number, helper.number) for gunner in lone if helper]
    fallen = [weapon for weapon in group.loose if weapon.spec.bracketed is not None]
    return _first(game, asked, [*_pick_ups(group, fallen), *crews])


def _pick_ups(group: Group, weapons: list[Weapon]) -> list[Action]:
    """By its own assistant, else by the steadiest man who would put down nothing but a light weapon."""
    free = [man for man in group.unpinned if not (man.secondary or crew_served(man) or automatic(man.weapon))]
    free = sorted((man for man in free if man.serves is None), key=lambda man: -man.morale)
    return [
        PickUp(group.letter, man.number, weapon.id)
        for weapon in weapons
        for man in filter(None, (group.assistant(weapon), *free))
    ]


def _rally(game: Game, asked: Question, group: Group) -> Action | None:
    side, needed = asked.side, sum(man.rally_needed for man in group.men)

    def rallies(card: int) -> int:
        value = side.doctrine.faces[card]["rally"].value
        return needed if value == RALLY_ALL else min(value, needed)

    card = max(lowest_first(game, side, "rally"), key=rallies, default=None)  # of equals, the first
    if card is None:
        return None
    # The rules propose one order for each unlike card, naming the men who are worth most.
    proposed = [order for order in Rally.propose(game, side, group) if not order.also]
    alike = [order for order in proposed if rallies(order.card) == rallies(card)]
    return _first(game, asked, (Rally(group.letter, card, order.men) for order in alike))


def _cut_wire(game: Game, asked: Question, group: Group) -> Action | None:
    cards = movement_cards(game, asked.side, "normal", "ford", "flank")
    return _first(game, asked, (RemoveWire(group.letter, card) for card in cards))


def _smoke(game: Game, asked: Question, group: Group) -> Action | None:
    return _first(game, asked, (LaySmoke(group.letter, card) for card in lowest_first(game, asked.side, "smoke")))


def _recover(game: Game, asked: Question, group: Group) -> Action | None:
    return _first(game, asked, _pick_ups(group, [weapon for weapon in group.loose if weapon.spec.secondary]))


def _flank(game: Game, asked: Question, group: Group) -> Action | None:
    cards = movement_cards(game, asked.side, "flank")
    if not cards or group.flanks or _never_moves(group):
        return None
    moves = {other: Move(group.letter, cards[0], SIDEWAYS, flank=other.spot) for other in game.enemies(group.seat)}

    def rank(other: Group) -> tuple[int, ...]:
        in_range = total(firers(game, group, other)) > 0
        light = not any(crew_served(man) or automatic(man.weapon) or man.machine for man in other.men)
        return not other.moves, in_range, light, firepower(game, other), len(other.men), *leaders(other)

    targets = [other for other, move in moves.items() if legal(game, asked, [move])]
    return moves[best_by_rank(game, RULE, "the group to flank", targets, rank)] if targets else None


STEPS: tuple[Callable[[Game, Question, Group], NagelMove | None], ...] = (
    _take_cover, _ford, artillery, banzai, hunt, _crew, fire, _rally, _cut_wire,
    partial(_any, Entrench), partial(_any, Repair), _smoke, partial(_any, SniperCheck), _recover, _flank,
)  # fmt: skip
