"""Infiltration (20.1 to 20.5)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, holding, need
from referee.rules.combat.attack import concealed_value
from referee.rules.combat.casualties import capture, drop, pin, withdraw
from referee.rules.combat.events import DashesEvent, InfiltrationDeclaredEvent, InfiltrationEvent, MoraleCheckEvent
from referee.rules.combat.explosives import carried, detonate
from referee.rules.corrections import NO_UNARMED_ASSAULT, ONE_CHARGE_A_TURN
from referee.rules.men.rally import offer_hero_before
from referee.rules.men.values import disband, morale, names
from referee.rules.model.cards import Card
from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import InfiltrationColumn
from referee.rules.model.questions import Asking, Illegal, Procedure, able, enemy_group, member, once_each
from referee.rules.model.state import Game, Group, Man, Side, Spot
from referee.rules.model.tally import Tally
from referee.rules.movement.events import FordEvent
from referee.rules.movement.moves import fords_surely, moves_needed, unforded
from referee.rules.movement.ranges import CLOSEST, closest, infiltrators, relative_range
from referee.rules.sequence.action import Action
from referee.rules.sequence.victory import check_game_end
from referee.rules.vehicles.close_assault import assault, assault_column
from referee.stored import key


class Attempt(NamedTuple):
    man: int
    target: Spot
    movement: int | None = None  # spares him the morale check (20.22)
    concealed: int | None = None
    keeps_charge: bool = False  # he will not set off his demolition charge (21.2)
    drops: bool = False  # he leaves his flamethrower or secondary weapon behind (20.23)


@dataclass(frozen=True)
class Infiltrate(Action, key="Infiltrate"):
    attempts: Annotated[tuple[Attempt, ...], key("attempts")]

    def targets(self) -> tuple[Spot, ...]:
        return tuple(attempt.target for attempt in self.attempts)

    def movement_cards(self) -> tuple[int, ...]:
        return tuple(attempt.movement for attempt in self.attempts if attempt.movement is not None)

    def only_movement(self) -> bool:
        return len(self.movement_cards()) == len(self.attempts)

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        once_each([attempt.man for attempt in self.attempts], "20.2")
        holding(
            side,
            *self.movement_cards(),
            *(each.concealed for each in self.attempts if each.concealed is not None),
        )
        _check_start(game, group)
        for attempt in self.attempts:
            _check_attempt(game, side, group, attempt)

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        men = [member(side, group, attempt.man) for attempt in self.attempts]
        targets = [enemy_group(game, side, attempt.target) for attempt in self.attempts]
        game.tell(InfiltrationDeclaredEvent("20.2", group=group, men=names(men)))
        for target in dict.fromkeys(targets):
            yield from offer_hero_before(game, target, "infiltration")
        blasted: list[Group] = []
        for attempt, man, target in zip(self.attempts, men, targets, strict=True):
            check_game_end(game)
            if game.exposed(target):
                yield from _attempt(game, side, group, man, target, attempt, blasted)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        for target in closest(game, group):
            men = [man for man in group.unpinned if man.infiltrates is None and not man.hurt and not man.prisoners]
            men.sort(key=lambda man: (not carried(man, "demo charge"), not _rifleman(man), -man.morale))
            moves, hides = held(game, side, "movement"), held(game, side, "concealed")
            for man in men[:2]:
                yield cls(group.letter, (Attempt(man.number, target.spot),))
                if moves:
                    hide = next((card for card in hides if card != moves[0]), None)
                    yield cls(group.letter, (Attempt(man.number, target.spot, moves[0], hide),))
            if len(bold := [man for man in men if man.morale >= 3 and _rifleman(man)]) > 1:
                yield cls(group.letter, tuple(Attempt(man.number, target.spot) for man in bold))


def _rifleman(man: Man) -> bool:
    return man.serves is None and man.weapon is not None and man.weapon.spec.light


def _check_start(game: Game, group: Group) -> None:
    if group.wire:
        raise Illegal("13.36", "nobody infiltrates from Wire")
    if group.ground.mined:
        raise Illegal("20.24", "nobody infiltrates from a Minefield")
    if group.ground.two_moves and len(group.moves) < moves_needed(game, group):
        raise Illegal("20.24", f"nobody infiltrates from {group.ground.name} until two Movement cards cover it")
    if group.ground.fort:
        raise Illegal("23.5", "nobody infiltrates from a Pillbox")


def _stays_armed(game: Game, man: Man, drops: bool) -> bool:
    """Whether he has a weapon left after `_unburden`."""
    if not game.corrected(NO_UNARMED_ASSAULT):
        return bool(man.secondary or (man.weapon and not man.weapon.spec.cumbersome and not drops))
    if man.secondary:
        return bool(man.weapon) or not drops
    return bool(man.weapon and not (drops or man.weapon.spec.cumbersome or man.weapon.spec.heavy))


def _check_attempt(game: Game, side: Side, group: Group, attempt: Attempt) -> None:
    man, target = able(side, group, attempt.man, "20.2"), enemy_group(game, side, attempt.target)
    if relative_range(group, target) != CLOSEST:
        raise Illegal("20.1", f"their {target.letter} is at Relative Range {relative_range(group, target)}, not 5")
    if target.ground.mined:
        raise Illegal("20.25", "a group in a Minefield cannot be infiltrated")
    if man.machine:
        raise Illegal("28.8" if man.afv else "34.7", "vehicles and guns do not infiltrate")
    if target.afv and not _stays_armed(game, man, attempt.drops):
        raise Illegal("28.8", f"{man.name} would be unarmed, and could do nothing to a vehicle")
    if man.infiltrates is not None:
        raise Illegal("20.2", f"{man.name} is already an infiltrator")
    if man.hurt:
        raise Illegal("33.5", f"{man.name} is wounded")
    if man.prisoners:
        raise Illegal("32.21", f"{man.name} is guarding prisoners")
    if attempt.movement is not None:
        need(game, side, attempt.movement, "movement")
    elif group.ground.sideways and not group.moves:
        raise Illegal("20.24", f"to infiltrate from {group.ground.name} each man needs a Movement card")
    if attempt.concealed is not None:
        need(game, side, attempt.concealed, "concealed")
    if attempt.drops and not (man.secondary or (man.weapon and man.weapon.spec.flame)):
        raise Illegal("20.23", f"{man.name} has no flamethrower or secondary weapon to leave")
    if attempt.keeps_charge and not (carried(man, "demo charge") or carried(man, "atmm")):
        raise Illegal("21.2", f"{man.name} has no demolition charge")


def pass_morale_check(game: Game, side: Side, group: Group, man: Man, card: int | None, rule: str) -> Asking[bool]:
    """He spends a Movement card or passes a morale check; a Hero lets him try again (20.21, 10.43)."""
    if card is not None:
        deck.spend(game, side, card)
        game.tell(DashesEvent("20.22", group=group, man=man, card=card))
        return True
    while True:
        drawn, limit = deck.draw(game), morale(group, man)
        passed = drawn.rnc < limit  # 20.21
        game.tell(MoraleCheckEvent("20.21", group=group, man=man, drawn=drawn, morale=limit, passed=passed, under=rule))
        if passed:
            return True
        if (yield from pin(game, group, man, by_check=True)) or game.stopped:
            return False


def _attempt(
    game: Game, side: Side, group: Group, man: Man, target: Group, attempt: Attempt, blasted: list[Group]
) -> Procedure:
    """`blasted` holds the groups against which this one has set off a charge this turn."""
    _unburden(game, group, man, attempt.drops)
    unopposed = target.surrendered and attempt.movement is None  # 50.41
    if not unopposed and not (yield from pass_morale_check(game, side, group, man, attempt.movement, "20.2")):
        return
    check_game_end(game)
    shifts = column(game, group, target, attempt.concealed is not None)
    if attempt.concealed is not None and not target.surrendered:
        deck.spend(game, side, attempt.concealed)
        shifts.add("Concealed", -concealed_value(side, attempt.concealed), "9.4")
    card = deck.draw(game, number=False)
    if attempt.movement is not None and _swept_back(game, side, group, man, attempt.movement, card):
        return
    at = min(max(shifts.total, 1), 10)  # 20.4
    done = at in card.red_columns  # 20.3
    game.tell(
        InfiltrationEvent("20.3", group=group, man=man, target=target, shifts=shifts, column=at, drawn=card, done=done)
    )
    if not done:
        return
    man.infiltrates = target.id
    keeps = attempt.keeps_charge or not game.value(Value.DEMOLITION, 1, side.seat)
    keeps |= target in blasted and game.corrected(ONE_CHARGE_A_TURN)  # 21.3
    if target.afv:
        yield from assault(game, group, man, target, keeps)  # 28.83
    elif target.surrendered:
        yield from round_up(game, group, man, target)
    elif (charge := carried(man, "demo charge")) and not keeps and not game.stopped:
        blasted.append(target)
        yield from detonate(game, group, man, charge, target)


def round_up(game: Game, group: Group, man: Man, target: Group) -> Procedure:
    """An infiltrator takes all of a group that has surrendered (50.41)."""
    for prisoner in list(target.men):
        yield from capture(game, target, prisoner, group, "50.41")
    withdraw(game, group, man, "20.53")


def _unburden(game: Game, group: Group, man: Man, willingly: bool) -> None:
    disband(group, man)  # 20.23
    if willingly and man.secondary:
        drop(game, group, man, man.secondary, "20.23")
    elif man.weapon and (willingly or man.weapon.spec.cumbersome or man.weapon.spec.heavy):
        drop(game, group, man, man.weapon, "20.23")


def _swept_back(game: Game, side: Side, group: Group, man: Man, movement: int, card: Card) -> bool:
    """From a Stream, the one card is both his ford and his attempt (20.24)."""
    if not unforded(group) or fords_surely(game, side, movement):
        return False
    game.tell(FordEvent("20.24", group=group, man=man, card=movement, drawn=card, across=not card.red))
    return card.red


def column(game: Game, group: Group, target: Group, concealed: bool = False) -> Tally:
    """The column in which a red number succeeds, before Concealed."""
    if target.surrendered:
        return Tally([("surrendered", 1, "50.41")])
    if (tank := target.afv) and tank.hull:
        shifts = Tally([(tank.name, assault_column(tank), "28.8")])
        shifts.add("crew killed", -tank.hull.crew_lost, "28.4312")
    else:
        shifts = Tally([("defenders", len(game.exposed(target)), "20.3")])
        shifts.add("pinned defenders", -len(target.pinned), "20.38")  # 10.14
    shifts.add("Smoke", -2 * (len(group.smoke) + len(target.smoke)), "20.32")  # 13.27
    shifts.apply(f"from {group.ground.name}", group.ground.creep)
    shifts.add("into a Pillbox", bool(target.ground.fort) * 1, "20.36")
    shifts.add("own group moving", 2 * bool(group.moves), "20.39")
    shifts.add("their group moving", 2 * bool(target.moves or not target.men), "20.39")
    shifts.add("own group infiltrated", 2 * bool(infiltrators(game, group)), "20.39")
    shifts.apply("fieldcraft", game.sides[group.seat].doctrine.creep)
    game.modify(InfiltrationColumn(group, target, shifts, concealed))
    return shifts


def own_infiltrators(group: Group) -> Sequence[Man]:
    return [man for man in group.men if man.infiltrates is not None]


@dataclass(frozen=True)
class Withdraw(Action, key="Withdraw"):
    """One man gives up his infiltration (20.56)."""

    man: Annotated[int, key("man")]

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        if (man := member(side, group, self.man)).infiltrates is None:
            raise Illegal("20.56", f"{man.name} is not an infiltrator")

    def act(self, game: Game, side: Side, group: Group) -> None:
        withdraw(game, group, member(side, group, self.man), "20.56")

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        return (cls(group.letter, man.number) for man in own_infiltrators(group))


def review(game: Game, group: Group, man: Man) -> None:
    """End a man's infiltration if its target is gone or too far away."""
    target = game.find(man.infiltrates)
    if not target:
        man.infiltrates = None
    elif relative_range(group, target) < CLOSEST - 1:  # at range 4 he keeps his place, 20.55
        withdraw(game, group, man, "20.53")
