"""Movement cards (5), and the terrain that hinders them (8.42, 8.53, 13.33, 24.4)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, holding, need, unlike
from referee.rules.combat.casualties import lose_acquisition, release_assistant, withdraw
from referee.rules.model.cards import NO_CARD
from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import GroupMoved, MoveDirection
from referee.rules.model.questions import Illegal, Procedure, enemy_group, own_group
from referee.rules.model.state import REAR, Game, Group, Man, Side, Spot, Step
from referee.rules.movement import flanking, group_transfer
from referee.rules.movement.events import FordEvent, LeavesTrenchEvent, LeftBehindEvent, MovesEvent, WireRemovedEvent
from referee.rules.movement.mines import check_minefield
from referee.rules.movement.ranges import CLOSEST, adjacent, beside, facing, folded
from referee.rules.sequence.action import Action
from referee.rules.vehicles.damage import enter_bad_ground
from referee.stored import key

ADVANCE, SIDEWAYS, RETREAT = 1, 0, -1


@dataclass(frozen=True)
class Move(Action, key="Move"):
    card: Annotated[int, key("card")]
    way: Annotated[int, key("way")]
    flank: Annotated[Spot | None, key("flank")] = None
    encircle: Annotated[Spot | None, key("encircle")] = None
    to: Annotated[str, key("to")] = ""  # the letter of a lateral transfer
    takes = "movement"

    def movement_cards(self) -> tuple[int, ...]:
        return (self.card,)

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        check_can_move(game, side, group, self.card)
        if group.wire:
            raise Illegal("13.34", f"group {group.letter} must first remove its Wire")
        if self.way != SIDEWAYS:
            check_range(game, group, self.card, self.way)
        if self.flank or self.encircle or self.to:
            self._check_purpose(game, side, group)

    def _check_purpose(self, game: Game, side: Side, group: Group) -> None:
        if self.way != SIDEWAYS:
            raise Illegal("17.1", "flanking, encircling and changing letter need a sideways move")
        if needs_more_moves(game, group):
            raise Illegal(group.ground.two_moves, f"the first Movement card in {group.ground.name} does nothing more")
        if self.flank:
            if not side.doctrine.faces[self.card]["movement"].flank:
                raise Illegal("17.1", "flanking needs a Flank card")
            if group.ground.mined:
                raise Illegal("24.4", "there is no flanking from a Minefield")
            flanking.check_flank(game, group, enemy_group(game, side, self.flank))
        if self.encircle:
            if self.flank or self.to:
                raise Illegal("17.6", "a group that encircles cannot also flank or change its letter")
            flanking.check_encirclement(game, group, enemy_group(game, side, self.encircle))
        if self.to:
            group_transfer.check_free(game, side, group)
            group_transfer.check_vacant(game, side, group, self.to, "17.7")

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        mines = group.laid if group.ground.mined else None
        direction = game.modify(MoveDirection(group, self.card, self.way))
        if direction.wasted:
            deck.spend(game, side, self.card)  # discarded unplayed, so the group gives up nothing
            group.played_movement = True  # 45.42
            return
        way = direction.way
        give_up_position(game, group)
        draws = not side.doctrine.wades or fords_surely(game, side, self.card)
        if draws and unforded(group) and (group.moves or not group.guns) and not ford(game, side, group, self.card):
            return
        lay_movement_card(game, side, group, self.card, way)
        game.tell(MovesEvent("5.4", group=group, card=self.card, way=way, chit=group.chit, to=self.to))
        flanking.pass_by(game, group, way)
        if self.flank:
            flanking.flank(game, group, enemy_group(game, side, self.flank), "17.1")  # 8.531
        if self.encircle:
            flanking.encircle(game, group, enemy_group(game, side, self.encircle))
        if self.to:
            group.heading = self.to
        enter_bad_ground(game, group, entering=False)
        game.announce(GroupMoved(group))
        if mines and not game.stopped:
            yield from check_minefield(game, group, mines)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        if group.wire or _pinned_down(game, group) or not (cards := held(game, side, "movement")):
            return
        letter, near = group.letter, [other for other in game.enemies(side.seat) if adjacent(group, other)]
        for card in unlike(game, cards):
            yield cls.shared(letter, card, ADVANCE)
            yield cls.shared(letter, card, SIDEWAYS)
            if side.doctrine.faces[card]["movement"].flank:
                yield from (cls(letter, card, SIDEWAYS, flank=other.spot) for other in near)
        for card in unlike(
            game, [each for each in cards if group.chit > 0 or game.cards[each].red or not _needs_red(game)]
        ):
            yield cls.shared(letter, card, RETREAT)
        yield from (cls(letter, cards[0], SIDEWAYS, to=to) for to in beside(game, letter) if not side.group(to))
        yield from (cls(letter, cards[0], SIDEWAYS, encircle=o.spot) for o in near if o.id in group.passed)


@dataclass(frozen=True)
class Swap(Action, key="Swap"):
    """Two neighbours each move sideways, to change places (17.7)."""

    other: Annotated[str, key("other")]
    cards: Annotated[tuple[int, int], key("cards")]

    def partner(self) -> str:
        return self.other

    def movement_cards(self) -> tuple[int, ...]:
        return self.cards

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if own_group(side, self.other).letter not in beside(game, group.letter):
            raise Illegal("17.7", "only neighbouring groups can change places")
        holding(side, *self.cards)
        for each, card in zip(self.actors(side), self.cards, strict=True):
            Move(each.letter, card, SIDEWAYS).allowed(game, side, each)
            group_transfer.check_free(game, side, each)
            if needs_more_moves(game, each):
                raise Illegal(each.ground.two_moves, f"group {each.letter} is not yet clear of {each.ground.name}")

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        for each, card, to in zip(self.actors(side), self.cards, (self.other, self.group), strict=True):
            if not game.stopped:
                yield from Move(each.letter, card, SIDEWAYS, to=to).act(game, side, each)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        cards = held(game, side, "movement")
        if len(cards) > 1:
            later = [other for other in side.groups if other.letter > group.letter]
            yield from (cls(group.letter, other.letter, (cards[0], cards[1])) for other in later[:1])


@dataclass(frozen=True)
class RemoveWire(Action, key="RemoveWire"):
    card: Annotated[int, key("card")]
    takes = "movement"

    def movement_cards(self) -> tuple[int, ...]:
        return (self.card,)

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if not group.wire:
            raise Illegal("13.33", f"group {group.letter} is not on Wire")
        check_can_move(game, side, group, self.card)

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        deck.spend(game, side, self.card)
        deck.discard_from_table(game, group.wire.pop())  # 13.6
        game.tell(WireRemovedEvent("13.33", group=group, card=self.card, left=len(group.wire)))
        give_up_position(game, group, leaving=False)
        if group.laid and group.ground.mined:
            yield from check_minefield(game, group, group.laid)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        if group.wire:
            yield from (cls(group.letter, card) for card in unlike(game, held(game, side, "movement")))


def _pinned_down(game: Game, group: Group) -> bool:
    if not group.pinned or (group.charge and group.charge.steady):
        return False
    return bool(game.value(Value.PINS_HALT, 1, group.seat, group))


def check_can_move(game: Game, side: Side, group: Group, card: int) -> None:
    need(game, side, card, "movement")
    if _pinned_down(game, group):
        raise Illegal("10.12", f"group {group.letter} cannot play a Movement card while a man in it is pinned (5.1)")
    if (tank := group.afv) and tank.hull and (tank.hull.immobile or tank.hull.bogged):
        raise Illegal(*(("28.44", "it is immobilised") if tank.hull.immobile else ("28.53", "it is bogged")))
    for man in stranded(group):
        assert man.weapon
        raise Illegal(
            man.weapon.spec.heavy,
            f"{man.name}'s {man.weapon.spec.name} needs two unwounded men to carry it: crew it, or abandon it",
        )


def stranded(group: Group) -> Iterator[Man]:
    """Men with a heavy weapon and no crew fit to carry it."""
    for man in group.men:
        if man.weapon and man.weapon.spec.heavy:
            assistant = group.assistant(man.weapon)
            if not assistant or assistant.hurt or man.hurt or (assistant.secondary and man.weapon.spec.both_hands):
                yield man


def check_range(game: Game, group: Group, card: int, way: int) -> None:
    ground = group.ground
    machines = (ground.vehicle_sideways if group.afv else "") or ("34.3" if group.guns and not ground.bare else "")
    if (
        rule := ground.ford
        if unforded(group)
        else ""
        if group.moves
        else ground.two_moves or ground.sideways or machines
    ):
        raise Illegal(rule, f"the first Movement card out of {ground.name} goes sideways")
    if ground.mined:
        raise Illegal("24.4", "a Minefield is left sideways")
    if group.heading:
        raise Illegal("17.7", f"group {group.letter} must finish changing its letter first")
    if group.held or group.leaving or game.incoming(group):
        raise Illegal("17.8", f"group {group.letter} keeps its range chit until the turn after a transfer ends")
    if way == RETREAT:
        _check_retreat(game, group, card)
    for other in game.enemies(group.seat):
        if _blocks(other, group, way) and game.value(Value.ENEMY_BLOCKS, 1, None):
            raise Illegal("5.7", f"their {other.letter} blocks the way")


def _blocks(other: Group, group: Group, way: int) -> bool:
    if group.afv and group.afv.hull and group.afv.hull.overran == other.id:
        return False  # 29.5
    if group.letter in REAR or other.letter in REAR:  # these two close by retreating
        return way == RETREAT and facing(other, group) and group.chit + other.chit <= CLOSEST
    return way == ADVANCE and facing(other, group) and group.chit + other.chit >= CLOSEST


def _check_retreat(game: Game, group: Group, card: int) -> None:
    limited = game.value(Value.RETREAT_LIMIT, 1, group.seat)
    if limited and not any(allows_retreat(group, other) for other in game.enemies(group.seat)):
        raise Illegal("5.51", "a retreat may not take the Relative Range to the nearest enemy below 0")
    if group.chit <= 0 and not game.cards[card].red and _needs_red(game):
        raise Illegal("5.51", "a retreat from chit 0 or lower needs a Movement card with a red number")


def _needs_red(game: Game) -> bool:
    return bool(game.value(Value.RETREAT_NEEDS_RED, 1, None))


def allows_retreat(group: Group, enemy: Group) -> bool:
    chits = group.chit + enemy.chit
    return folded(chits - 1) >= min(0, folded(chits))


def needs_more_moves(game: Game, group: Group) -> bool:
    """Whether one more Movement card would still not be enough to leave."""
    return moves_needed(game, group) > len(group.moves) + 1


def moves_needed(game: Game, group: Group) -> int:
    return game.value(Value.MARSH_MOVES, 2, group.seat) if group.ground.two_moves else 1  # 8.42


def unforded(group: Group) -> bool:
    return bool(group.ground.ford) and (not group.moves or bool(group.guns))  # a gun fords with its second card


def fords_surely(game: Game, side: Side, card: int) -> bool:
    return bool(game.value(Value.FORD, side.doctrine.faces[card]["movement"].ford, side.seat))


def ford(game: Game, side: Side, group: Group, card: int, man: Man | None = None) -> bool:
    """Try to ford with this card, which is spent if that fails (8.53)."""
    drawn = None if fords_surely(game, side, card) else deck.draw(game)
    across = drawn is None or not drawn.red
    game.tell(FordEvent("8.53", group=group, man=man, card=card, drawn=drawn, across=across))
    if not across:
        deck.spend(game, side, card)
    return across


def give_up_position(game: Game, group: Group, leaving: bool = True, slips: bool = True) -> None:
    """A group that plays any Movement card loses its flanks and loose weapons and, if it leaves, its trench."""
    group.played_movement = True
    flanking.stop_flanking(game, group, "17.41")
    if slips:
        flanking.slip_flanks(game, group, "17.43")
    leave_weapons(game, group)
    if leaving:
        for man in group.men:
            withdraw(game, group, man, "20.53")
    if leaving and group.entrenched:
        group.entrenched = False
        game.tell(LeavesTrenchEvent("36.2", group=group))


def lay_movement_card(game: Game, side: Side, group: Group, card: int, way: int) -> None:
    if card != NO_CARD:
        deck.lay(game, side, card)
    group.moves.append(Step(card, way))
    group.chit += way  # 5.5
    group.shifted |= way != SIDEWAYS
    for man in group.men:
        lose_acquisition(man)
        if man.hull:
            man.hull.revealed = True  # 34.5
    for man in [man for enemy in game.enemies(side.seat) for man in enemy.men]:
        for weapon in man.weapon, man.secondary, man.turret:
            if weapon and weapon.acquired == group.id:
                weapon.acquired = None  # 27.2
    for smoke in group.smoke:
        smoke.above += 1
    deck.clear_smoke(game, group, "13.242", least_above=2)


def leave_weapons(game: Game, group: Group) -> None:
    for weapon in group.loose:
        release_assistant(group, weapon)
        game.tell(LeftBehindEvent("18.4", group=group, weapon=weapon))
    group.loose = []  # 18.4
