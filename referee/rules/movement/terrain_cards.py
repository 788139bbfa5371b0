"""Terrain cards: played, discarded on the enemy, accepted and rejected (5.3, 7.3, 8.1, 13.5)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import face_name, faces, holding, need, terrain_kind, unlike
from referee.rules.combat.casualties import withdraw
from referee.rules.combat.malfunction import destroy
from referee.rules.corrections import NO_MARSH_WITH_GUN_IN_TRANSIT, NO_OPEN_GROUND_FROM_MINES
from referee.rules.model.cards import Face
from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import MinesDiscarded, TakingTerrain
from referee.rules.model.hooks import run_moment
from referee.rules.model.questions import Illegal, Order, Procedure, Question, own_group
from referee.rules.model.state import Game, Group, Laid, Side, Spot
from referee.rules.model.terrain_types import GROUND
from referee.rules.movement import flanking, group_transfer, man_transfer
from referee.rules.movement.events import (
    AcceptedEvent,
    DummyEvent,
    ImposedEvent,
    LeftBehindEvent,
    MirageEvent,
    RejectedEvent,
    TerrainEvent,
    WireLapsesEvent,
)
from referee.rules.movement.mines import mine_attack, mine_attack_on_all
from referee.rules.movement.moves import leave_weapons, moves_needed, stranded
from referee.rules.movement.ranges import CLOSEST, infiltrators, relative_range
from referee.rules.sequence.action import Action
from referee.rules.vehicles.damage import barred, check_gun_climbs, enter_bad_ground
from referee.stored import key


def terrain_face(game: Game, side: Side, card: int, hopeful: bool = False) -> Face:
    """The card as terrain. One that may prove a mirage can be tried though it is a Cower card (52.16)."""
    holding(side, card)
    face = game.cards[card].faces[0]
    if face.kind not in GROUND:
        raise Illegal("5.3", f"#{card} is not a terrain card")
    if hopeful and GROUND[terrain_kind(game, side, face.kind)].mirage:
        return face
    return need(game, side, card, face.kind)


def check_ready(game: Game, group: Group, whose: str, rule: str) -> None:
    """Whether a group can take terrain."""
    if not group.men and group in game.sides[group.seat].forming:
        return
    game.announce(TakingTerrain(group))
    if not group.moves:
        raise Illegal(rule, f"{whose} {group.letter} is not moving: terrain goes on a Movement card")
    if len(group.moves) < moves_needed(game, group):
        raise Illegal(group.ground.two_moves, f"it takes two Movement cards to leave {group.ground.name}")


def cannot_enter(game: Game, group: Group, laid: Laid) -> tuple[str, str] | None:
    """The rule and the reason, if the terrain is barred to a member. One in transit may end up with either group."""
    if game.corrected(NO_MARSH_WITH_GUN_IN_TRANSIT) and (group.leaving or game.incoming(group)):
        group = replace(group, men=game.exposed(group))
    return barred(game, group, laid)


@dataclass(frozen=True)
class TakeTerrain(Action, key="TakeTerrain"):
    card: Annotated[int, key("card")]
    face_down: Annotated[bool, key("face_down")] = False  # as Open Ground
    under: Annotated[bool, key("under")] = False  # beneath the Smoke, which stays (13.5)
    by_men: ClassVar[bool] = False
    ends_move: ClassVar[bool] = True

    def actors(self, side: Side) -> list[Group]:
        return [forming(side, self.group) or own_group(side, self.group)]

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        check_ready(game, group, "group", "5.3")
        if group in side.forming and not man_transfer.arriving(game, group):
            raise Illegal("17.8", "a transfer cannot end in the turn in which it began")
        if self.face_down:  # 13.5
            holding(side, self.card)  # 8.1
            if group.ground.mined and game.corrected(NO_OPEN_GROUND_FROM_MINES):
                raise Illegal("8.1", "it takes two Movement cards to leave a Minefield for Open Ground")
        elif GROUND[terrain_face(game, side, self.card, hopeful=True).kind].mined:
            raise Illegal("24.3", "a Minefield goes on an enemy group")
        elif group.wire:
            raise Illegal("13.34", "only Open Ground can be played on a group on Wire")
        laid = self._laid(game, side)
        if refusal := cannot_enter(game, group, laid):
            raise Illegal(*refusal)
        _check_guns(group, laid)
        for man in game.incoming(group) if group in side.forming else ():
            check_gun_climbs(game, game.home(group, man), [man], GROUND[laid.kind])
        if self.under and not (self.face_down and any(not smoke.above for smoke in group.smoke)):
            raise Illegal("13.5", "only Open Ground goes under Smoke, and only between it and a Movement card")

    def _laid(self, game: Game, side: Side) -> Laid:
        if self.face_down:
            return Laid(self.card, "open", side.seat)
        return Laid(self.card, terrain_kind(game, side, game.cards[self.card].faces[0].kind))

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        face, laid = game.cards[self.card].faces[0], self._laid(game, side)
        name = GROUND["open"].name if self.face_down else face_name(game, side, face)
        if GROUND[laid.kind].mirage and _vanishes(game, side, group, self.card):
            return
        mines = group.laid if group.ground.mined else None
        deck.lay(game, side, self.card, self.face_down)
        game.tell(TerrainEvent("8.1" if self.face_down else "5.3", group=group, name=name, under=self.under))
        clear_for_terrain(game, group, keep_smoke=self.under or (self.face_down and bool(group.wire)))
        if mines:
            group.offered = laid  # the card lies there while the mines go off
            yield from mine_attack_on_all(game, group, mines)
            group.offered = None
        enter(game, group, laid, played=True)

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        side = asked.side
        for group in (*side.groups, *side.forming):
            if (group.moves or group in side.forming) and not group.acted:
                for card in unlike(game, sorted(side.hand)):
                    if game.cards[card].faces[0].kind in GROUND:
                        yield cls.shared(group.letter, card)
                    yield cls.shared(group.letter, card, face_down=True)
                    if group.smoke and not faces(game, side, card):
                        yield cls(group.letter, card, face_down=True, under=True)


def _check_guns(group: Group, laid: Laid) -> None:
    if group.guns and len(group.moves) < 2 and not group.ground.bare:
        raise Illegal("34.3", f"a gun needs two Movement cards to leave {group.ground.name}")
    if group.guns and GROUND[laid.kind].high and (len(group.moves) < 2 or group.moves[0].way):
        raise Illegal("34.31", "a gun needs two Movement cards, the first sideways, to climb a Hill")


def forming(side: Side, letter: str) -> Group | None:
    return next((group for group in side.forming if group.letter == letter), None) if side.forming else None


def _vanishes(game: Game, side: Side, group: Group, card: int) -> bool:
    drawn = deck.draw(game)
    game.tell(MirageEvent("52.16", group=group, card=card, drawn=drawn, real=not drawn.red))
    if drawn.red:
        deck.throw_away(game, side, card, shown=True)
    return drawn.red


def clear_for_terrain(game: Game, group: Group, keep_smoke: bool = False) -> None:
    """Any terrain card clears a group's Smoke, flankers and loose weapons, even if it is then rejected."""
    deck.clear_smoke(game, group, "13.241", least_above=int(keep_smoke))  # 13.24
    flanking.slip_flanks(game, group, "17.42")
    leave_weapons(game, group)


def enter(game: Game, group: Group, laid: Laid, played: bool) -> None:
    side = game.sides[group.seat]
    deck.lift_terrain(game, group.terrain)  # 7.34
    deck.discard_from_table(game, *(step.card for step in group.moves))  # 5.41
    group.terrain, group.moves = laid, []
    if group in side.forming:
        man_transfer.complete_new_group(game, side, group)
    if group.wire and (group.ground.no_wire or group.ground.ford):
        deck.discard_from_table(game, *group.wire)
        group.wire = []
        game.tell(WireLapsesEvent("13.3", group=group))
    for man in list(stranded(group)):
        assert man.weapon
        game.tell(LeftBehindEvent(man.weapon.spec.heavy, group=group, weapon=man.weapon))
        destroy(group, man, man.weapon)
    for enemy, man in infiltrators(game, group):
        if relative_range(enemy, group) < CLOSEST:
            withdraw(game, enemy, man, "20.53")
    enter_bad_ground(game, group, entering=True)
    if group.heading:
        group_transfer.arrive(game, side, group, played)


def receiver(game: Game, side: Side, spot: Spot) -> Group | None:
    """The enemy group at a spot, even one that is only forming (17.92)."""
    if spot.seat in side.team or not 0 <= spot.seat < len(game.sides):
        return None
    other = game.sides[spot.seat]
    return other.group(spot.letter) or forming(other, spot.letter)


def impose(game: Game, side: Side, card: int, group: Group) -> Procedure:
    """Terrain discarded on an enemy group (7.3)."""
    face = game.cards[card].faces[0]
    laid = Laid(card, terrain_kind(game, side, face.kind))
    ground = GROUND[laid.kind]
    game.tell(ImposedEvent(
        ground.trap or ground.forced or "7.3", seat=side.seat, target=group, card=card,
        name=face_name(game, side, face), forced=bool(ground.forced or ground.trap),
    ))  # fmt: skip
    if ground.trap:
        (deck.spend if game.value(Value.TRAPS_RETURN, 0, side.seat) else deck.remove)(game, side, card)
        yield from mine_attack(game, group, laid, by=side.seat)
        return
    if ground.mined:
        yield from run_moment(game, mines := MinesDiscarded(game.sides[group.seat], group, laid, side))
        if mines.dealt_with:
            return
    deck.lay(game, side, card)
    clear_for_terrain(game, group)
    if ground.forced:
        yield from accept(game, group, laid)
    else:
        group.offered = laid


def accept(game: Game, group: Group, laid: Laid) -> Procedure:
    stop_in(game, group, laid)
    if group.ground.mined:
        yield from mine_attack(game, group, laid)


def stop_in(game: Game, group: Group, laid: Laid) -> None:
    """A group enters terrain that it did not play. Mines have yet to attack it."""
    enter(game, group, laid, played=False)
    if rule := group.ground.dummy:
        card = deck.draw(game)
        real = not card.red and card.rnc > 0
        game.tell(DummyEvent(rule, group=group, drawn=card, real=real))
        if not real:
            laid.kind = "open"
    if group.ground.mined:
        laid.spent = not game.value(Value.MINES_RETURN, 0, None)  # 24.6


def offered(side: Side) -> list[Group]:
    return [group for group in side.groups + side.forming if group.offered]


@dataclass(frozen=True)
class Respond(Order, key="Respond"):
    """Accept or reject terrain, before one's own turn. It is no action (7.31)."""

    group: Annotated[str, key("group")]
    accepts: Annotated[bool, key("accepts")]
    untimely = ("7.3", "no terrain is waiting to be accepted or rejected; a Stream or Minefield never is")

    def check(self, game: Game, asked: Question) -> None:
        if all(group.letter != self.group for group in offered(asked.side)):
            raise Illegal("7.3", f"no terrain is waiting on group {self.group}")
        for group in offered(asked.side):
            if (
                group.letter == self.group
                and self.accepts
                and group.offered
                and (refusal := cannot_enter(game, group, group.offered))
            ):
                raise Illegal("7.33", refusal[1])

    def play(self, game: Game, side: Side) -> Procedure:
        group = next(group for group in offered(side) if group.letter == self.group)
        laid, group.offered = group.offered, None
        assert laid
        name = GROUND[laid.kind].name
        if self.accepts:
            game.tell(AcceptedEvent("7.31", group=group, name=name))
            yield from accept(game, group, laid)
        else:
            _reject(game, side, group, name)
            deck.lift_terrain(game, laid)

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        return (cls(group.letter, accepts) for group in offered(asked.side) for accepts in (True, False))


def _reject(game: Game, side: Side, group: Group, name: str) -> None:
    if group in side.forming:
        game.tell(RejectedEvent("17.92", group=group, name=name, chit=group.chit, halted=True, turned=False))
        man_transfer.recall(game, side, group.letter, "17.92")
        return
    top = group.moves[-1] if group.moves else None  # a vehicle may have been stopped since (28.441)
    turned = bool(top and top.way)
    if top and turned:
        group.chit, top.way = group.chit - top.way, 0  # 7.32
    elif top:
        deck.discard_from_table(game, group.moves.pop().card)  # 7.32
    game.tell(RejectedEvent("7.32", group=group, name=name, chit=group.chit, halted=not group.moves, turned=turned))
    flanking.stop_flanking(game, group, "7.32")
    group_transfer.cancel(game, group, "7.32")
