"""Banzai attacks (45.4)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, ClassVar, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, need
from referee.rules.combat.casualties import lose
from referee.rules.combat.close_combat import melee
from referee.rules.combat.malfunction import destroy
from referee.rules.men.rally import unpin
from referee.rules.men.values import names
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import EndingActions
from referee.rules.model.hooks import Special, at, check, check_action
from referee.rules.model.questions import Asking, Illegal, Order, Procedure, Question, able, enemy_group, own_group
from referee.rules.model.state import Charge, Game, Group, Man, Side, Spot
from referee.rules.movement import group_transfer
from referee.rules.movement.events import LeftBehindEvent
from referee.rules.movement.moves import RETREAT, SIDEWAYS, Move, RemoveWire, give_up_position, lay_movement_card
from referee.rules.movement.ranges import CLOSEST, apart, behind, relative_range
from referee.rules.sequence.action import Action
from referee.rules.variants.nations.events import (
    BanzaiEndsEvent,
    BanzaiEvent,
    ChargeEndsEvent,
    CounterattackEvent,
    StormEvent,
    ThroughMinesEvent,
)
from referee.stored import key

CHARGE_RULE = "Saddle 4"  # of the Banzai in which a pin does not kill: see charge.py


def _out_of_reach(game: Game, group: Group, target: Group) -> str:
    if apart(group.letter, target.letter) > 1:
        return "is neither opposite nor adjacent"
    if behind(group, target):
        return "is behind this group"
    if any(other.letter == group.letter and other.chit > target.chit for other in game.enemies(group.seat)):
        return f"is screened by their {group.letter}"
    return ""


def _name(game: Game, seat: int) -> str:
    """What this side calls such an attack."""
    return next((each.name.title() for each in game.specials.of(Banzai) if each.binds(seat)), "Banzai")


def must_charge(game: Game, group: Group) -> bool:
    target = engaged(game, group)
    return target is not None and not target.ground.mined and bool(_chargers(group))  # 24.7


def _chargers(group: Group) -> list[Man]:
    return group.unpinned if group.charge and group.charge.steady else list(group.men)


def engaged(game: Game, group: Group) -> Group | None:
    """The target of its Banzai, if it has reached it."""
    target = game.find(group.charge.target) if group.charge else None
    return target if target and relative_range(group, target) == CLOSEST else None


@dataclass(frozen=True)
class DeclareBanzai(Action, key="DeclareBanzai"):
    card: Annotated[int, key("card")]
    target: Annotated[Spot, key("target")]
    untimely = ("45.4", "only the Japanese make Banzai attacks, in their own turn")
    called: ClassVar[str] = "Banzai attack"

    def movement_cards(self) -> tuple[int, ...]:
        return (self.card,)

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        need(game, side, self.card, "movement")
        target = enemy_group(game, side, self.target)
        if group.guns:
            raise Illegal("34.7", f"a gun takes no part in a {self.called}")
        if not any(man.leads for man in group.men):
            raise Illegal("45.4", "a Banzai attack needs the SL or ASL in the group")
        self.check_reach(game, group, target)
        if target.ground.fort:
            raise Illegal("45.423", f"there is no {self.called} on a Pillbox")
        if group.leaving or game.incoming(group):
            raise Illegal("17.8", f"a man is transferring to or from group {group.letter}")

    def check_reach(self, game: Game, group: Group, target: Group) -> None:
        if why := _out_of_reach(game, group, target):
            raise Illegal("45.4", f"their {target.letter} {why}")

    def declare(self, game: Game, group: Group, target: Group) -> None:
        game.tell(BanzaiEvent("45.4", group=group, target=target, card=self.card, rallied=names(group.pinned)))
        group.charge = Charge(target.id, target.chit)

    def act(self, game: Game, side: Side, group: Group) -> None:
        self.declare(game, group, enemy_group(game, side, self.target))
        for man in group.men:
            unpin(man)  # 45.41
            man.serves = None
            if man.weapon and man.weapon.spec.heavy:
                game.tell(LeftBehindEvent(man.weapon.spec.heavy, group=group, weapon=man.weapon))
                destroy(group, man, man.weapon)
        give_up_position(game, group, slips=False)
        group_transfer.cancel(game, group, "45.4")
        ground = group.ground
        if group.wire or ground.two_moves or ground.sideways or ground.mined:
            deck.spend(game, side, self.card)  # on the table it would help them out, and it may serve no other purpose
        else:
            lay_movement_card(game, side, group, self.card, SIDEWAYS)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        if not group.charge:
            for card in held(game, side, "movement")[:1]:
                yield from (cls(group.letter, card, target.spot) for target in game.enemies(side.seat))


@dataclass(frozen=True)
class Storm(Action, key="Storm"):
    """All of a Banzai group enter close combat (45.422)."""

    untimely = DeclareBanzai.untimely

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if not (target := engaged(game, group)):
            what = _name(game, side.seat)
            raise Illegal("45.422", f"group {group.letter} is not at Relative Range 5 to the target of a {what}")
        if target.ground.mined:
            raise Illegal("24.7", "men in a Minefield cannot be attacked in close combat")
        if not _chargers(group):
            raise Illegal("10.1", f"every man in group {group.letter} is pinned")

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        target = engaged(game, group)
        assert target and group.charge
        group.charge.fought = True
        game.tell(StormEvent("45.422", group=group, target=target, men=names(_chargers(group))))
        attackers = []
        for man in _chargers(group):
            if (yield from cross_mines(game, group, man)):
                attackers.append(man)
        yield from melee(game, group, attackers, target)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        if group.charge:
            yield cls(group.letter)


def cross_mines(game: Game, group: Group, man: Man) -> Asking[bool]:
    """To fight from a Minefield a man must once draw a black number (45.423)."""
    crossed = group.charge.past_mines if group.charge else []
    if not (group.laid and group.ground.mined) or (man.number, group.laid.card) in crossed:
        return True
    crossed.append((man.number, group.laid.card))
    card = deck.draw(game)
    game.tell(ThroughMinesEvent("45.423", group=group, man=man, drawn=card, lives=not card.red))
    if card.red:
        yield from lose(game, group, man, "killed", None, "45.423")
    return not card.red


@dataclass(frozen=True)
class CancelBanzai(Order, key="CancelBanzai"):
    group: Annotated[str, key("group")]
    untimely = DeclareBanzai.untimely

    def check(self, game: Game, asked: Question) -> None:
        group = own_group(asked.side, self.group)
        target = game.find(group.charge.target) if group.charge else None
        if not target or not group.charge:
            raise Illegal("45.43", f"group {group.letter} is not in a Banzai attack")
        if target.chit >= group.charge.target_chit and not _out_of_reach(game, group, target):
            raise Illegal("45.43", "a Banzai ends only if its target retreats, moves out of reach or is screened")

    def play(self, game: Game, side: Side) -> None:
        end_charge(game, own_group(side, self.group))

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        return (cls(group.letter) for group in asked.side.groups if group.charge)


def end_charge(game: Game, group: Group) -> None:
    steady, group.charge = group.charge and group.charge.steady, None
    game.tell(ChargeEndsEvent(CHARGE_RULE, group=group) if steady else BanzaiEndsEvent("45.43", group=group))


@dataclass(frozen=True)
class Counterattack(Action, key="Counterattack"):
    """The target of a Banzai fights back, with no infiltration or morale check (45.47)."""

    target: Annotated[Spot, key("target")]
    men: Annotated[tuple[int, ...], key("men")] = ()  # by default, all who are unpinned
    untimely = ("45.47", "only the target of a Banzai counterattacks, in its own turn")

    def targets(self) -> tuple[Spot, ...]:
        return (self.target,)

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        target = enemy_group(game, side, self.target)
        if not (target.charge and target.charge.fought and engaged(game, target) is group):
            what = _name(game, target.seat)
            raise Illegal("45.47", f"their {target.letter} has not closed with group {group.letter} in a {what}")
        if target.ground.mined or group.ground.mined:
            raise Illegal("24.7", "there is no counterattack in a Minefield")
        if target.shot_on == game.turn:
            raise Illegal("45.47", f"their {target.letter} has been fired on this turn")
        if all(man.pinned for man in group.infantry):
            raise Illegal("10.1", f"every man in group {group.letter} is pinned")
        for number in self.men:
            if able(side, group, number).machine:
                raise Illegal("34.7", "a gun does not attack in close combat")

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        target = enemy_group(game, side, self.target)
        assert target.charge
        target.charge.countered_on = game.turn
        men = [man for man in group.infantry if not man.pinned and (not self.men or man.number in self.men)]
        for man in men:
            man.serves = None  # 20.61
        game.tell(CounterattackEvent("45.47", group=group, target=target, men=names(men)))
        yield from melee(game, group, men, target)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        return (cls(group.letter, other.spot) for other in game.enemies(side.seat) if other.charge)


@dataclass(frozen=True)
class Banzai(Special):
    name = "banzai"
    about = "may make Banzai attacks (45.4)."
    orders = (Storm, DeclareBanzai, CancelBanzai)
    enemy_orders = (Counterattack,)

    @check_action(Action)
    def limit_actions(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if side.seat != self.seat:
            for spot in () if isinstance(action, Counterattack) else action.targets():
                if (charge := enemy_group(game, side, spot).charge) and charge.countered_on == game.turn:
                    raise Illegal("45.47", f"their {spot.letter} has been counterattacked this turn")
        else:
            self.limit_own_actions(game, side, group, action)

    def limit_own_actions(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if group.charge:
            _forbid_charger(game, group, action)
        elif action.movement_cards():
            for other in side.groups:
                if other.charge and not other.played_movement and not engaged(game, other):
                    raise Illegal("45.42", f"group {other.letter}'s Banzai has first call on Movement cards")

    @check(EndingActions)
    def require_charge(self, game: Game, ending: EndingActions) -> None:
        for group in ending.side.groups:
            if not group.acted and must_charge(game, group):
                raise Illegal("45.422", f"group {group.letter} has reached its target and must charge")

    @at(Stage.CLEANUP)
    def track_target(self, game: Game) -> None:
        for group in game.groups():
            if group.charge:
                if not (target := game.find(group.charge.target)):
                    end_charge(game, group)
                elif not target.moves:  # an advance that may yet be rejected is not counted
                    group.charge.target_chit = max(group.charge.target_chit, target.chit)


def _forbid_charger(game: Game, group: Group, action: Action) -> None:
    if isinstance(action, Storm):
        return
    if action.ends_move:
        raise Illegal("45.421", "a Banzai group takes no terrain of its own")
    if must_charge(game, group):
        raise Illegal("45.422", f"group {group.letter} has reached its target and must charge")
    if not (isinstance(action, RemoveWire) or (isinstance(action, Move) and action.way != RETREAT)):
        raise Illegal("45.42", "a Banzai group may only advance, move sideways or charge")
