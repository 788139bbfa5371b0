"""A vehicle's own actions: buttoning up, getting out of a bog, firing smoke and overrunning (25.8, 28, 29, 31.22)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, need, unlike
from referee.rules.combat.attack import Attack, add_modifiers
from referee.rules.combat.casualties import lose
from referee.rules.combat.explosives import carried
from referee.rules.combat.fire import conceal, lose_other_acquisitions, resolve, under_fire
from referee.rules.combat.firepower import firers
from referee.rules.combat.malfunction import check_weapons
from referee.rules.corrections import NO_OVERRUN_IN_SAND, OVERRUN_IS_MOVEMENT
from referee.rules.men.rally import offer_hero
from referee.rules.model.cards import ROUT_COLUMN, Card
from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import SmokePlay
from referee.rules.model.questions import Asking, Illegal, Procedure, any_group, enemy_group
from referee.rules.model.state import Game, Group, Man, Side, Smoke, Spot, Weapon
from referee.rules.movement.moves import SIDEWAYS, Move
from referee.rules.movement.ranges import CLOSEST, closest, held_fire, out_of_sight, relative_range
from referee.rules.sequence.action import Action
from referee.rules.vehicles.close_assault import assault_column
from referee.rules.vehicles.damage import barred, button_up, check_bog, immobilise, parts
from referee.rules.vehicles.events import (
    MagneticMineEvent,
    MishapEvent,
    OverrunDeclaredEvent,
    OverrunEvent,
    SmokeFiredEvent,
    UnbogEvent,
)
from referee.stored import key


def vehicle(group: Group, rule: str) -> Man:
    if not group.afv:
        raise Illegal(rule, f"group {group.letter} is not a vehicle")
    return group.afv


@dataclass(frozen=True)
class ButtonUp(Action, key="ButtonUp"):
    def allowed(self, game: Game, side: Side, group: Group) -> None:
        man = vehicle(group, "28.43")
        if parts(man)[0].open_topped or parts(man)[1].buttoned:
            raise Illegal("28.43", f"the {man.name} is open-topped, or buttoned up already")

    def act(self, game: Game, side: Side, group: Group) -> None:
        button_up(game, group, group.men[0], "28.43")

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        if group.afv:
            yield cls(group.letter)


def _stuck(game: Game, group: Group, man: Man) -> bool:
    """Whether it cannot move, and a Movement card may free it."""
    hull = parts(man)[1]
    return bool(game.value(Value.REMOBILISE, 0, group.seat, group)) if hull.immobile else hull.bogged


@dataclass(frozen=True)
class Unbog(Action, key="Unbog"):
    card: Annotated[int, key("card")]
    takes = "movement"

    def movement_cards(self) -> tuple[int, ...]:
        return (self.card,)

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        man = vehicle(group, "28.53")
        need(game, side, self.card, "movement")
        if not _stuck(game, group, man):
            raise Illegal("28.53", f"the {man.name} is not bogged, or is past help")
        if man.pinned:
            raise Illegal("28.42", f"the {man.name} is pinned")

    def act(self, game: Game, side: Side, group: Group) -> None:
        deck.spend(game, side, self.card)
        man, card = group.men[0], deck.draw(game)
        needs = game.value(Value.UNBOG, 0, side.seat)
        if free := not card.red and card.rnc >= needs:
            parts(man)[1].bogged = parts(man)[1].immobile = False
        game.tell(UnbogEvent("28.53", group=group, man=man, card=self.card, drawn=card, free=free, needs=needs or None))

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        if group.afv and _stuck(game, group, group.afv):
            yield from (cls(group.letter, card) for card in unlike(game, held(game, side, "movement")))


@dataclass(frozen=True)
class FireSmoke(Action, key="FireSmoke"):
    """A heavy gun lays Smoke on another group, of either side (25.8)."""

    card: Annotated[int, key("card")]
    target: Annotated[Spot, key("target")]

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        target = any_group(game, self.target)
        if target is group or not game.modify(SmokePlay(group, target, self.card)).allowed:
            self._check_gun(game, side, group, target)
        if target.ground.no_smoke or game.breeze:
            raise Illegal("13.2", "Smoke cannot be laid in Marsh, or after a Breeze")

    def _check_gun(self, game: Game, side: Side, group: Group, target: Group) -> None:
        man = vehicle(group, "25.8")
        need(game, side, self.card, "smoke")
        gun = man.weapon
        if not side.doctrine.vehicle_smoke or not gun or gun.broken or (gun.spec.boxed or 0) < 4 or man.pinned:
            raise Illegal(
                "25.8", "that needs an American, British or German vehicle with a working gun of boxed effect 4"
            )
        check_smoke_round(game, group, gun, target)

    def act(self, game: Game, side: Side, group: Group) -> Procedure | None:
        target = any_group(game, self.target)
        for man in group.men:
            lose_other_acquisitions(man, target)
        deck.lay(game, side, self.card)
        target.smoke.append(Smoke(self.card))
        game.tell(SmokeFiredEvent("25.8", group=group, target=target, card=self.card, count=len(target.smoke)))
        return None

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        for card in smoke_cards(game, side, group) if _has_ordnance(group) else ():
            yield from (cls(group.letter, card, other.spot) for other in game.groups())


def check_smoke_round(game: Game, group: Group, gun: Weapon, target: Group) -> None:
    if gun.spec.fixed and group.moves:
        raise Illegal("28.22", "an assault gun cannot fire on the move")
    hidden = (group.ground.hidden or target.ground.hidden) and not (group.ground.high or target.ground.high)
    blind = hidden if target.seat == group.seat else out_of_sight(group, target)
    if target is group or (blind and not gun.spec.lobs):
        raise Illegal("25.8", "the Smoke must go on another group that it can see")
    if group.afv and (refusal := held_fire(game, group, target).get(group.afv.number)):
        raise Illegal(*refusal)


def _has_ordnance(group: Group) -> bool:
    return any(man.machine or (man.weapon and man.weapon.spec.lobs) for man in group.men)


def smoke_cards(game: Game, side: Side, group: Group) -> list[int]:
    """The cards to try as Smoke. Where a rule object says which serve, they may be ones that the troops cannot use."""
    if game.specials.handlers[SmokePlay] and _has_ordnance(group):
        return [c for c in unlike(game, sorted(side.hand)) if game.cards[c].faces[-1].kind in ("smoke", "fire")]
    return held(game, side, "smoke")[:1]


@dataclass(frozen=True)
class Overrun(Action, key="Overrun"):
    card: Annotated[int, key("card")]
    target: Annotated[Spot, key("target")]
    flank: Annotated[Spot | None, key("flank")] = None
    takes = "movement"

    def targets(self) -> tuple[Spot, ...]:
        return (self.target,)

    def movement_cards(self) -> tuple[int, ...]:
        return (self.card,)

    def _move(self) -> Move:
        return Move(self.group, self.card, SIDEWAYS, self.flank)  # 29.2

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        man, target = vehicle(group, "29.1"), enemy_group(game, side, self.target)
        hull, ground = parts(man)[1], target.ground
        if man.pinned or hull.bogged or hull.immobile:
            raise Illegal("29.1", f"the {man.name} cannot move")
        self._move().allowed(game, side, group)
        if target.afv or relative_range(group, target) != CLOSEST:
            raise Illegal("29.1", "an overrun is made on men or a gun at Relative Range 5")
        sand = ground.two_moves and not ground.no_vehicle  # Marsh in all but that vehicles may enter it (52.15)
        if ground.mined or ground.fort or (sand and game.corrected(NO_OVERRUN_IN_SAND)):
            raise Illegal("29.1", f"there is no overrun into {ground.name}")
        if target.laid and (refusal := barred(game, group, target.laid)):
            raise Illegal("29.1" if ground.two_moves else refusal[0], refusal[1])
        if refusal := held_fire(game, group, target).get(man.number):
            raise Illegal(*refusal)
        if all(each.man is not man for each in firers(game, group, target)) or parts(man)[0].overrun[man.closed_up] < 0:
            raise Illegal("29.11", "an overrun needs a working machine gun or flamethrower")

    def attack(self, game: Game, group: Group, target: Group, drawn: int) -> Attack:
        man = group.men[0]
        machine, hull = parts(man)
        flame = any(each.weapon and each.weapon.spec.flame for each in firers(game, group, target))
        attack, value = Attack("overrun", group, target, flame=flame), machine.overrun[man.closed_up]
        attack.strength.add("overrun", value, "29.2")
        if len([weapon for weapon in man.weapons() if not weapon.broken]) < hull.weapons:
            attack.strength.add("a weapon out", value // (4 if hull.flame and not flame else 2) - value, "29.11")
        attack.strength.add("drawn", drawn, "29.2")
        add_modifiers(game, attack)
        return attack

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        man, target = group.men[0], enemy_group(game, side, self.target)
        if side.doctrine.moves_freely and not game.corrected(OVERRUN_IS_MOVEMENT):
            side.free_actions -= 1
        game.tell(OverrunDeclaredEvent("29.1", group=group, man=man, target=target))
        yield from self._move().act(game, side, group)
        moved = any(step.card == self.card for step in group.moves)
        if group.afv and moved and not game.stopped and not _bogs(game, group, target):
            parts(man)[1].overran = target.id  # 29.5
            group.fired_on, card = game.turn, deck.draw(game)
            attack = self.attack(game, group, target, card.rnc)
            game.tell(
                OverrunEvent(
                    "29.2", group=group, target=target, drawn=card, strength=attack.strength, flame=attack.flame
                )
            )
            yield from conceal(game, attack)
            yield from _run_over(game, attack, man)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        for target in closest(game, group) if group.afv else ():
            yield from (cls(group.letter, card, target.spot) for card in unlike(game, held(game, side, "movement")))


def _bogs(game: Game, group: Group, target: Group) -> bool:
    bogs = target.ground.bogs
    if bogs and check_bog(game, group, "29.43", shift=bogs[0], into=target.ground):
        return True
    return bool(target.wire) and check_bog(game, group, "29.43", wire=True)


def _run_over(game: Game, attack: Attack, tank: Man) -> Procedure:
    group, target, defenders = attack.firer, attack.target, game.sides[attack.target.seat]
    firing = firers(game, group, target)
    close = game.value(Value.CLOSE_QUARTERS, bool(target.ground.close_quarters or target.smoke), target.seat)  # 29.4
    men = yield from under_fire(game, attack)
    while not target.surrendered and (
        yield from offer_hero(game, defenders, [m for m in men if not m.hull and not m.heroes], "overrun", group=target)
    ):
        pass
    for man in men:  # 29.6
        standing, card = not man.pinned, deck.draw(game)
        yield from resolve(game, attack, man, card)
        if close and standing and (yield from _mishap(game, group, tank, man, card)):  # 13.28, 29.44, 29.46
            return  # 29.44
        mine = carried(man, "atmm")
        if (
            card.red
            and mine
            and man in game.exposed(target)
            and not man.pinned
            and (yield from _mine(game, attack, tank, man))
        ):
            return
        if not check_weapons(game, group, firing, card, attack.strength):
            return


def _mishap(game: Game, group: Group, tank: Man, man: Man, card: Card) -> Asking[bool]:
    """A Hero makes the red number one higher (10.44, 29.42)."""
    numbers = {card.rnc, card.rnc + bool(man.heroes)} if card.red else set()
    wrecked = 5 in numbers and card.rnc != 6 and parts(tank)[0].open_topped
    if not wrecked and 6 not in numbers:
        return False
    rule = "29.41" if parts(tank)[0].open_topped else "29.42"
    game.tell(MishapEvent(rule, group=group, man=tank, defender=man, destroyed=wrecked))
    yield from lose(game, group, tank, "killed", None, rule) if wrecked else immobilise(game, group, tank, None, rule)
    return True


def _mine(game: Game, attack: Attack, tank: Man, man: Man) -> Asking[bool]:
    card, column, by = deck.draw(game, attack.target.seat), assault_column(tank), attack.target.seat
    sticks, number = not card.red and column in card.red_columns, card.position(ROUT_COLUMN)
    game.tell(
        MagneticMineEvent(
            "31.22", group=attack.target, man=man, drawn=card, column=column, sticks=sticks, number=number
        )
    )
    if sticks:
        man.secondary = None
        group = attack.firer
        yield from (
            lose(game, group, tank, "killed", by, "31.22") if number > 5 else immobilise(game, group, tank, by, "31.22")
        )
    return sticks
