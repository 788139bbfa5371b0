"""Picking up, handing over, giving up and repairing weapons (18, 19.3, 20.74, 21.1)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.combat.casualties import drop, release_assistant
from referee.rules.combat.malfunction import destroy
from referee.rules.corrections import CAPTOR_KEEPS_PRINTED_WEAPON, EXCHANGE_KEEPS_SECONDARY, SECONDARY_GIVEN_UP
from referee.rules.men.events import DestroyedEvent, HandedOverEvent, PickUpEvent, RepairEvent, WoundedRepairEvent
from referee.rules.men.values import armed, check_line, crews, line_up
from referee.rules.model.hook_kinds import Value
from referee.rules.model.questions import Illegal, Order, Question, able, member, own_group
from referee.rules.model.state import Game, Group, Man, Side, Weapon
from referee.rules.sequence.action import Action
from referee.stored import key


def _on_foot(man: Man) -> Man:
    if man.machine:
        raise Illegal("34.1", "the crew of a gun or vehicle keeps to its own weapons")
    return man


def check_carrier(group: Group | None, man: Man, weapon: Weapon) -> None:
    """Whether he can take on a secondary weapon."""
    if _on_foot(man).weapon and man.weapon and not man.weapon.spec.light:
        raise Illegal("21.1", f"a man with a {man.weapon.spec.name} cannot carry a {weapon.spec.name}")
    if man.weapon and man.wounded:
        raise Illegal("33.6", f"{man.name} is wounded and can carry only one weapon")
    if group and group.ground.fort:
        raise Illegal("23.3", "no secondary weapon goes in a Pillbox")


def _check_taker(game: Game, group: Group, man: Man, weapon: Weapon) -> None:
    own_radio = weapon.spec.kind == "radio" and weapon.owner == group.seat
    belongs_inside = own_radio and game.value(Value.RADIO_IN_PILLBOX, 0, group.seat)
    check_carrier(None if belongs_inside else group, man, weapon)


def arm(game: Game, group: Group, man: Man, weapon: Weapon, sling: bool = False) -> None:
    """He takes a weapon, and drops what he cannot carry with it (18.21, 21.1)."""
    old, spare = man.weapon, man.secondary
    weapon.changed_hands = game.corrected(CAPTOR_KEEPS_PRINTED_WEAPON)
    if weapon.spec.secondary:
        man.secondary = weapon
    elif not weapon.spec.light or man.wounded:
        man.weapon, man.secondary = weapon, None
    elif sling and old and old.owner == group.seat and old.spec.light and not old.changed_hands:
        man.weapon, man.secondary = weapon, old  # 20.74
    else:
        man.weapon = weapon
    for each in old, spare:
        if each and each not in (man.weapon, man.secondary):
            drop(game, group, man, each, "18.21")
    if man.serves is not None and (man.serves == weapon.id or weapon.spec.bracketed):
        man.serves = None  # 18.22


def within_reach(game: Game, group: Group, man: Man) -> list[tuple[Group, Weapon]]:
    places = [group, game.find(man.infiltrates)]  # 20.57
    return [(place, weapon) for place in places if place for weapon in place.loose]


@dataclass(frozen=True)
class PickUp(Action, key="PickUp"):
    man: Annotated[int, key("man")]
    weapon: Annotated[int, key("weapon")]
    line: Annotated[tuple[int, ...], key("line")] = ()

    def _find(self, game: Game, group: Group, man: Man) -> tuple[Group, Weapon]:
        for place, weapon in within_reach(game, group, man):
            if weapon.id == self.weapon:
                return place, weapon
        raise Illegal("18.2", f"that weapon is not lying where {man.name} can reach it")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        man = _on_foot(able(side, group, self.man, "18.2"))
        place, weapon = self._find(game, group, man)
        assistant = place.assistant(weapon)
        if assistant and place is not group:
            raise Illegal("20.57", f"the {weapon.spec.name} still has its assistant")
        if assistant and assistant is not man and not assistant.pinned:
            raise Illegal("18.22", f"only its assistant, {assistant.name}, may take the {weapon.spec.name}")
        if weapon.spec.secondary:
            _check_taker(game, group, man, weapon)
        if self.line:
            kept = [pair for pair in crews(group) if man not in pair]
            check_line(
                group.men,
                self.line,
                kept + ([(man, assistant)] if assistant and assistant is not man else []),
            )

    def act(self, game: Game, side: Side, group: Group) -> None:
        man = member(side, group, self.man)
        place, weapon = self._find(game, group, man)
        card = None if man.serves == weapon.id else deck.draw(game)  # 18.22
        needs = game.value(Value.PICK_UP, 0, side.seat, place)
        taken = card is None or (not card.red and card.rnc >= needs)  # 18.2
        game.tell(PickUpEvent(
            "18.2" if card else "18.22", group=group, man=man, weapon=weapon, drawn=card, taken=taken,
            needs=needs or None,
        ))  # fmt: skip
        if taken:
            place.loose.remove(weapon)
            arm(game, group, man, weapon)
            line_up(group, self.line)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        for man in group.men:
            if group.loose or man.infiltrates is not None:
                for _, weapon in within_reach(game, group, man):
                    if not armed(man) or not weapon.spec.light or weapon.spec.automatic:
                        yield cls(group.letter, man.number, weapon.id)


def _can_carry_both(game: Game, man: Man, weapon: Weapon | None) -> bool:
    """Whether his secondary weapon, if he has one, lets him take this main weapon (21.1, 33.6)."""
    if not man.secondary:
        return True
    light = weapon is not None and weapon.spec.light
    return light and man.secondary.spec.secondary and not man.wounded and game.corrected(EXCHANGE_KEEPS_SECONDARY)


@dataclass(frozen=True)
class HandOver(Action, key="HandOver"):
    """A secondary weapon changes hands; or two men, one of them wounded, exchange their main weapons (18.21)."""

    giver: Annotated[int, key("giver")]
    taker: Annotated[int, key("taker")]
    secondary: Annotated[bool, key("secondary")]

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        giver, taker = _on_foot(able(side, group, self.giver, "18.3")), _on_foot(able(side, group, self.taker, "18.21"))
        weapon = giver.secondary if self.secondary else giver.weapon
        if giver is taker or not weapon or (self.secondary and not weapon.spec.secondary):
            raise Illegal("18.21", f"{giver.name} has no such weapon to give to another man")
        if self.secondary:
            _check_taker(game, group, taker, weapon)
            if taker.secondary:
                raise Illegal("21.1", f"{taker.name} already has a secondary weapon")
        elif not (giver.wounded or (taker.wounded and taker.weapon)):
            raise Illegal("18.21", "main weapons change hands only from a wounded man")
        elif not (_can_carry_both(game, giver, taker.weapon) and _can_carry_both(game, taker, giver.weapon)):
            raise Illegal("21.1", "the secondary weapon must be handed to someone else first")

    def act(self, game: Game, side: Side, group: Group) -> None:
        giver, taker = member(side, group, self.giver), member(side, group, self.taker)
        weapon = giver.secondary if self.secondary else giver.weapon
        assert weapon
        if self.secondary:
            giver.secondary, taker.secondary = None, giver.secondary
        else:
            giver.weapon, taker.weapon = taker.weapon, giver.weapon
            for man, other in (giver, taker), (taker, giver):
                if man.weapon:
                    man.weapon.changed_hands = game.corrected(CAPTOR_KEEPS_PRINTED_WEAPON)
                if man.weapon and man.weapon.spec.bracketed and man.serves is not None:
                    other.serves = man.serves if man.serves == man.weapon.id else other.serves  # 33.3
                    man.serves = None
            line_up(group, ())
        game.tell(HandedOverEvent("18.21", group=group, man=giver, taker=taker, weapon=weapon, swap=not self.secondary))

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        for giver in group.men:
            if giver.secondary or giver.wounded:
                takers = [man for man in group.unpinned if man is not giver]
                best = sorted(takers, key=lambda man: (man.serves is None, -man.morale))[:2]
                yield from (cls(group.letter, giver.number, man.number, bool(giver.secondary)) for man in best)


@dataclass(frozen=True)
class Repair(Action, key="Repair"):
    man: Annotated[int, key("man")]
    secondary: Annotated[bool, key("secondary")] = False
    turret: Annotated[bool, key("turret")] = False

    def _weapon(self, man: Man) -> Weapon:
        weapon = man.turret if self.turret else man.secondary if self.secondary else man.weapon
        if not weapon or not weapon.broken:
            raise Illegal("19.3", f"{man.name} has nothing to repair")
        return weapon

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        self._weapon(man := able(side, group, self.man, "19.3"))
        if man.afv:
            return  # anywhere, 19.3
        if group.moves:
            raise Illegal("19.3", "a weapon cannot be repaired on the move")
        if group.ground.no_repair:
            raise Illegal(group.ground.no_repair, f"a weapon cannot be repaired in {group.ground.name}")

    def act(self, game: Game, side: Side, group: Group) -> None:
        man = member(side, group, self.man)
        weapon = self._weapon(man)
        if man.hurt:
            card = deck.draw(game)
            game.tell(WoundedRepairEvent("33.4", group=group, man=man, drawn=card, able=not card.red))
            if card.red or game.stopped:
                return
        card, spec = deck.draw(game), weapon.spec
        repair = game.value(Value.REPAIR, spec.repair, side.seat)
        ruined, mended = card.red and card.rnc >= spec.ruin, not card.red and card.rnc >= repair
        game.tell(RepairEvent(
            "19.3", group=group, man=man, weapon=weapon, drawn=card, repair=repair, ruin=spec.ruin, mended=mended,
            ruined=ruined,
        ))  # fmt: skip
        weapon.broken = not mended
        if ruined:
            destroy(group, man, weapon)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        for man in group.men:
            if man.weapon and man.weapon.broken:
                yield cls(group.letter, man.number)
            if man.secondary and man.secondary.broken:
                yield cls(group.letter, man.number, secondary=True)
            if man.turret and man.turret.broken:
                yield cls(group.letter, man.number, turret=True)


def captured_weapon(game: Game, side: Side, man: Man) -> Weapon | None:
    """The one that he can give up; of two, his main weapon (20.74)."""
    weapons = man.weapons() if game.corrected(SECONDARY_GIVEN_UP) else [man.weapon]
    return next((weapon for weapon in weapons if weapon and weapon.owner != side.seat), None)


@dataclass(frozen=True)
class GiveUp(Action, key="GiveUp"):
    """Drop or destroy a captured weapon (20.74)."""

    man: Annotated[int, key("man")]
    destroys: Annotated[bool, key("destroys")]

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        man = able(side, group, self.man)
        if not captured_weapon(game, side, man):
            raise Illegal("20.74", f"{man.name} has no captured weapon")

    def act(self, game: Game, side: Side, group: Group) -> None:
        man = member(side, group, self.man)
        weapon = captured_weapon(game, side, man)
        assert weapon
        if self.destroys:
            game.tell(DestroyedEvent("20.74", group=group, man=man, weapon=weapon))
            destroy(group, man, weapon)
        else:
            drop(game, group, man, weapon, "20.74")

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        for man in group.men:
            if captured_weapon(game, side, man):
                yield from (cls(group.letter, man.number, destroys) for destroys in (False, True))


@dataclass(frozen=True)
class Abandon(Order, key="Abandon"):
    """Put down a weapon too heavy for one man. It is no action (45.6, 50.7)."""

    group: Annotated[str, key("group")]
    man: Annotated[int, key("man")]

    def check(self, game: Game, asked: Question) -> None:
        man = able(asked.side, own_group(asked.side, self.group), self.man)
        if not man.weapon or not man.weapon.spec.heavy:
            raise Illegal("18.21", f"{man.name} has no heavy or captured weapon to abandon")

    def play(self, game: Game, side: Side) -> None:
        group = own_group(side, self.group)
        man = member(side, group, self.man)
        assert man.weapon
        release_assistant(group, man.weapon)
        drop(game, group, man, man.weapon, man.weapon.spec.heavy)

    @classmethod
    def candidates(cls, game: Game, asked: Question) -> Iterator[Self]:
        return (
            cls(g.letter, man.number)
            for g in asked.side.groups
            for man in g.men
            if man.weapon and man.weapon.spec.heavy
        )
