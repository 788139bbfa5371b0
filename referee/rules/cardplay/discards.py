"""Discards (4.3). Each is declared in turn, and none is resolved until the turn ends."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.events import DiscardsEvent
from referee.rules.cardplay.hand import faces, holding, need, terrain_kind, unlike
from referee.rules.combat.snipers import can_snipe, snipe
from referee.rules.corrections import ONLY_SNIPERS_AND_MINES_TURN
from referee.rules.model.hook_objects import EndingActions
from referee.rules.model.questions import Illegal, Order, Procedure, Question, called, check_by_specials, choose, named
from referee.rules.model.state import Declared, Game, Group, Laid, Side, Spot
from referee.rules.model.terrain_types import GROUND
from referee.rules.movement.fieldworks import bars_wire, lay_wire
from referee.rules.movement.terrain_cards import TakeTerrain, cannot_enter, check_ready, impose, receiver, terrain_face
from referee.rules.sequence.action import owes_terrain
from referee.rules.sequence.cleanup import clean_up
from referee.stored import key


def allowance(side: Side) -> int:
    """How many cards may go, after the actions taken so far."""
    if side.spent:
        return 0
    limits = side.doctrine.discards[0]
    limit = limits[min(side.actions - side.free_actions, len(limits) - 1)]
    if side.digs:
        limit = min(limit, max(side.doctrine.hand[0], len(side.hand) + len(side.discarding))) - side.digs  # 36.5
    return limit if limit > 0 else 0


def goes_free(game: Game, side: Side, card: int) -> bool:
    return bool(side.doctrine.cowers_freely) and side.spent != "35.4" and not faces(game, side, card)  # 45.12


def check_nothing_owed(game: Game, asked: Question) -> None:
    side = asked.side
    for group in side.groups:
        if group.heading and not group.acted and owes_terrain(side, group):
            try:
                TakeTerrain(group.letter, side.hand[0], face_down=True).check(game, asked)
            except Illegal:
                continue
            raise Illegal("17.7", f"group {group.letter} must take terrain to finish changing places")
    game.announce(EndingActions(side))


@dataclass(frozen=True)
class Discard(Order, key="Discard"):
    card: Annotated[int, key("card")]
    target: Annotated[Spot | None, key("target")] = None
    # for a side with several snipers; by default all fire at the target (48.41)
    also: Annotated[tuple[Spot, ...], key("also")] = ()

    def check(self, game: Game, asked: Question) -> None:
        side = asked.side
        holding(side, self.card)
        if not side.discarding:
            check_nothing_owed(game, asked)
        counted = int(not goes_free(game, side, self.card))
        for declared in side.discarding:
            counted += not goes_free(game, side, declared.card)
        if counted > (limit := allowance(side)):
            after = "after what you have done this turn" if side.actions else "in a turn"
            rule = side.spent or ("36.5" if side.digs else side.doctrine.discards[1])
            raise Illegal(rule, f"your troops may discard {limit or 'no'} card{'s' * (limit != 1)} {after}")
        if side.doctrine.cowers_when_idle and side.actions and not faces(game, side, self.card):
            raise Illegal(side.doctrine.cowers_when_idle, "a Cower card may go only in a turn with no action")
        if self.also and not (
            self.target and game.cards[self.card].faces[0].kind == "sniper" and len(self.also) < side.shots
        ):
            raise Illegal(
                "48.41", f"only a Sniper card is split between groups, and yours makes {side.shots} in attacks"
            )
        for spot in filter(None, (self.target, *self.also)):
            self._check_target(game, side, spot)

    def _check_target(self, game: Game, side: Side, spot: Spot) -> None:
        kind, target = game.cards[self.card].faces[0].kind, receiver(game, side, spot)
        if not target:
            raise Illegal("3.2", f"there is no enemy group {named(game, spot)}")
        if kind in GROUND:
            self._check_terrain(game, side, target)
        elif kind not in ("wire", "sniper"):
            raise Illegal("7.3", "only terrain, Wire and Snipers are discarded on the enemy")
        else:
            need(game, side, self.card, kind)
            if target not in game.groups():
                raise Illegal("17.9", f"their {spot.letter} is not a group yet")
            if kind == "sniper" and not can_snipe(target):
                raise Illegal("14.2", "a sniper can hit a vehicle only while its crew is exposed")
            if kind == "wire" and bars_wire(target):
                raise Illegal("13.4" if target.moves else "13.3", f"Wire cannot go on a group in {target.ground.name}")

    def _check_terrain(self, game: Game, side: Side, target: Group) -> None:
        terrain_face(game, side, self.card)
        check_ready(game, target, "their", "7.3")
        if _is_trap(game, side, self.card):
            if not target.men:
                raise Illegal("17.9", f"their {target.letter} is not a group yet")
            return
        laid = Laid(self.card, terrain_kind(game, side, game.cards[self.card].faces[0].kind))
        if GROUND[laid.kind].forced and (refusal := cannot_enter(game, target, laid)):
            raise Illegal(GROUND[laid.kind].forced, refusal[1])
        if target.wire:
            raise Illegal("13.34", "terrain cannot go on a group on Wire")
        earlier = (d for d in side.discarding if d.target == target.spot and not _is_trap(game, side, d.card))
        if target.offered or any(game.cards[declared.card].faces[0].kind in GROUND for declared in earlier):
            raise Illegal("7.32", "only one terrain card may go on a group in a turn")

    def play(self, game: Game, side: Side) -> None:
        side.hand.remove(self.card)
        side.discarding.append(Declared(self.card, self.target, self.also))

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        side = asked.side
        if len(side.discarding) >= allowance(side) and not side.doctrine.cowers_freely:
            return
        rivals = game.rivals(side.seat)
        for card in unlike(game, sorted(side.hand)):
            yield cls.shared(card)
            kind = game.cards[card].faces[0].kind
            for other in rivals:
                if kind in ("wire", "sniper"):
                    yield from [cls.shared(card, group.spot) for group in other.groups]
                elif kind in GROUND:
                    yield from [cls.shared(card, g.spot) for g in other.groups + other.forming if g.moves or not g.men]


def is_sniping(game: Game, side: Side, order: Order) -> bool:
    if not isinstance(order, Discard) or not order.target:
        return False
    return order.card in side.hand and game.cards[order.card].faces[0].kind == "sniper"


def _is_trap(game: Game, side: Side, card: int) -> bool:
    kind = game.cards[card].faces[0].kind
    return kind in GROUND and bool(GROUND[terrain_kind(game, side, kind)].trap)


def _is_terrain(game: Game, side: Side, card: int) -> bool:
    return game.cards[card].faces[0].kind in GROUND and not _is_trap(game, side, card)


def resolve_discards(game: Game, side: Side) -> Procedure:
    """Plain discards, then the others as declared, but Wire last so that terrain can go beneath it."""
    if not side.discarding:
        return
    declared, spare = side.discarding, len(side.discarding) - allowance(side)
    side.hand += [each.card for each in declared]
    side.discarding = []
    plain = [each.card for each in declared if not each.target]
    extra = [card for card in plain if goes_free(game, side, card)][:spare] if spare > 0 else []
    shown = [card for card in plain if card in extra or side.doctrine.shows_discards or deck.removal(game, card)]
    if plain:
        rule = side.doctrine.cowers_freely if extra else side.doctrine.shows_discards or side.doctrine.discards[1]
        game.tell(DiscardsEvent(rule, seat=side.seat, count=len(plain), shown=shown))
    # What is shown goes first, so that the order of the events says nothing about the rest.
    for card in sorted(plain, key=lambda each: each not in shown) if shown else plain:
        deck.throw_away(game, side, card, shown=card in shown)
    aimed = [
        (each, [receiver(game, side, spot) for spot in (each.target, *each.also)]) for each in declared if each.target
    ]
    if not aimed:
        return
    under_terrain = [targets[0] for each, targets in aimed if _is_terrain(game, side, each.card)]
    for each, targets in sorted(aimed, key=lambda pair: game.cards[pair[0].card].faces[0].kind == "wire"):
        yield from _throw(game, side, each.card, targets[0], under_terrain)
        yield from clean_up(game)
        for target in (targets + targets[-1:] * side.shots)[1 : side.shots]:
            if (
                game.cards[each.card].faces[0].kind == "sniper"
                and target
                and target in game.groups()
                and can_snipe(target)
            ):
                game.in_use.append(each.card)
                yield from snipe(game, side, each.card, target)  # 48.4
                yield from clean_up(game)


def _throw(game: Game, side: Side, card: int, target: Group | None, under_terrain: list[Group | None]) -> Procedure:
    kind = game.cards[card].faces[0].kind
    if not target or target not in (*game.groups(), *game.sides[target.seat].forming):
        choices: dict[str, Group | None] = {
            f"aim at {called(game, group)}": group
            for group in game.enemies(side.seat)
            if _may_turn(game, side, card, group in under_terrain) and _could_take(game, side, card, group)
        }
        name = kind.title()
        target = yield from choose("redirect", "14.5", side, choices | {"drop it": None}, card=card, name=name)
    if not target:
        game.tell(DiscardsEvent("14.5", seat=side.seat, count=1, shown=[card]))
        deck.throw_away(game, side, card, shown=True)
    elif kind == "sniper":
        deck.spend(game, side, card)
        yield from snipe(game, side, card, target)
    elif kind == "wire":
        lay_wire(game, side, card, target)
    else:
        yield from impose(game, side, card, target)


def _may_turn(game: Game, side: Side, card: int, under_terrain: bool) -> bool:
    """Whether a discard whose target is gone may go on another group, for which terrain may be meant too (14.5)."""
    if not game.corrected(ONLY_SNIPERS_AND_MINES_TURN):
        return True
    second_terrain = under_terrain and _is_terrain(game, side, card)  # 7.32
    return game.cards[card].faces[0].kind in ("sniper", "minefield") and not second_terrain


def _could_take(game: Game, side: Side, card: int, group: Group) -> bool:
    try:
        Discard(card)._check_target(game, side, group.spot)
        check_by_specials(game, side, Discard(card, group.spot))
    except Illegal:
        return False
    return True
