"""Ordnance: mortars, guns and light anti-tank weapons (25 to 27, 30).

To Hit numbers are rungs of one ladder (25.6). Rung 1 is "0", rung 2 is "0-1" and so on up; rung 0 is "1", rung -1 is
"2" and so on down, where only that one number hits.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, holding, need, unlike
from referee.rules.combat.attack import Attack, add_modifiers, hull_down, offer_concealment
from referee.rules.combat.casualties import withdraw
from referee.rules.combat.events import AcquiredEvent, CalledOffEvent, HitEvent, OrdnanceEvent, ToHitEvent
from referee.rules.combat.fire import lose_other_acquisitions, resolve, under_fire
from referee.rules.combat.firepower import flanking
from referee.rules.combat.malfunction import break_weapon, threshold
from referee.rules.corrections import SAND_WEAKENS_ONLY_SHELLS
from referee.rules.men.rally import make_hero
from referee.rules.model.cards import Card
from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import GroupAttacked, Reach, ToHit
from referee.rules.model.questions import Illegal, Procedure, able, choose, enemy_group, member, once_each
from referee.rules.model.state import Game, Group, Man, Side, Spot, Weapon
from referee.rules.model.tally import Tally
from referee.rules.movement.ranges import CLOSEST, held_fire, out_of_sight, relative_range
from referee.rules.sequence.action import Action
from referee.rules.sequence.victory import check_game_end
from referee.stored import key

Slot = Literal["weapon", "secondary", "turret"]


def numbers(rung: int) -> str:
    """A rung as the cards print it."""
    return f"0-{rung - 1}" if rung > 1 else str(1 - rung)


def hits(rung: int, rnc: int) -> bool:
    return rnc < rung if rung > 0 else rnc == 1 - rung  # 25.6


class Round(NamedTuple):
    """One piece of ordnance, and the Fire card for it."""

    man: int
    card: int
    slot: Slot = "weapon"
    at_crew: bool = False  # against a vehicle, with the unboxed effect (28.3)
    hero: int | None = None


class Sight(NamedTuple):
    to_hit: Tally
    black_only: str  # the rule by which a red number misses
    bracketed: bool


def piece(man: Man, slot: Slot) -> Weapon:
    weapon: Weapon | None = getattr(man, slot)
    if not weapon or weapon.spec.to_hit is None:
        raise Illegal("25.1", f"{man.name} has no such ordnance")
    return weapon


def pieces(man: Man) -> Iterator[Slot]:
    if man.weapon and man.weapon.spec.to_hit:
        yield "weapon"
    if man.secondary and man.secondary.spec.to_hit:
        yield "secondary"
    if man.turret and man.turret.spec.to_hit:
        yield "turret"


def check_piece(game: Game, group: Group, man: Man, weapon: Weapon, target: Group) -> None:
    spec, ground = weapon.spec, group.ground
    if weapon.broken:
        raise Illegal("19.2", f"{man.name}'s {spec.name} is broken")
    if man.serves is not None:
        raise Illegal("11.2", f"{man.name} is an assistant")
    if group.moves and (rule := spec.halted or ("34.33" if man.gun else "28.22" if spec.fixed else "")):
        raise Illegal(rule, f"the {spec.name} cannot fire on the move")
    if spec.lobs and (ground.hampers or ground.roofed):
        raise Illegal("26.2", f"a mortar cannot fire from {ground.name}")
    if man.gun and ground.hampers:
        raise Illegal(ground.hampers, f"a gun cannot fire from {ground.name}")
    if spec.low and (ground.high or ground.facing) and not group.moves and not (ground.high and target.ground.high):
        raise Illegal(spec.low, f"the {spec.name} cannot fire while hull down")
    if spec.effect is None and not target.afv and not (spec.piercing and target.guns):
        raise Illegal(spec.one_shot or "30.6", f"the {spec.name} is ordnance only against a vehicle")
    if blind := held_fire(game, group, target).get(man.number) or out_of_sight(group, target, spec.lobs):
        raise Illegal(*blind)
    if (
        target.charge
        and target.charge.fought
        and target.charge.target == group.id
        and relative_range(group, target) == CLOSEST
    ):
        raise Illegal("45.47", f"ordnance cannot fire at a {target.charge.name} group that has closed with it")
    if blind := game.modify(Reach(group, target, ordnance=True)).refusal:
        raise Illegal(*blind)
    _row(group, man, weapon, target)


def _row(group: Group, man: Man, weapon: Weapon, target: Group) -> tuple[int, str]:
    """The printed rung, and the rule by which it is the bracketed one."""
    spec, distance, rule = weapon.spec, relative_range(group, target), ""
    row = spec.buttoned_to_hit if man.closed_up and spec.buttoned_to_hit else spec.to_hit
    if spec.bracketed_to_hit:
        assistant = group.assistant(weapon)
        crewed, rule = (
            assistant is not None and not assistant.pinned,
            group.ground.hampers or "13.32" * bool(group.wire),
        )
        if rule and not crewed:
            raise Illegal(rule, f"here the {spec.name} fires only with its crew")
        rule = rule or "" if crewed else "26.1" if spec.lobs else "30.2"
        row = spec.bracketed_to_hit if rule else row
    rung = row[distance] if row else None
    if rung is None:
        raise Illegal("26.3" if spec.lobs else "25.3", f"the {spec.name} cannot fire at Relative Range {distance}")
    return rung, rule


def sight(game: Game, group: Group, man: Man, weapon: Weapon, target: Group) -> Sight:
    """The To Hit number before Concealed."""
    spec, (rung, bracketed) = weapon.spec, _row(group, man, weapon, target)
    tally = Tally([(f"To Hit {numbers(rung)}", rung, bracketed or "25.3")])
    evasive = "25.31" if target.moves or (hull_down(game, group, target) and not spec.lobs) else ""  # 28.91
    tally.add("both hard to see", -bool(evasive and group.moves), "25.33")
    tally.add("acquired", int(weapon.acquired == target.id), "27.1")
    tally.add("Smoke", -len(group.smoke) - len(target.smoke), "25.7")  # 13.29
    tally.add("own Wire", -len(group.wire), "13.32")
    tally.add("wounded", -man.hurt, "33.2")
    tally.add("guard", -bool(man.prisoners), "32.21")
    if not (spec.lobs or spec.mounted) and man.heroes[man.wounded :]:
        tally.add("Hero", 1, "10.45")
    if spec.one_shot and group.ground.hampers:
        tally.add(f"from {group.ground.name}", -1, group.ground.hampers)
    if spec.piercing and not spec.mounted and flanking(group, target):
        tally.add("flanking", 1, "30.6")
    if man.hull:
        tally.add("crew killed", -man.hull.crew_lost, "28.431")
        tally.add("low mounting", -bool(spec.low), spec.low)
        tally.add("fixed gun, moving target", -bool(spec.fixed and target.moves), "28.21")  # 28.2
        tally.add("fixed gun, stuck", -2 * bool(spec.fixed and (man.hull.bogged or man.hull.immobile)), "28.23")
    black = game.modify(ToHit(group, target, tally, evasive or ("25.32" if group.moves else ""))).black
    return Sight(tally, black, bool(bracketed))


def hit(
    game: Game, group: Group, weapon: Weapon, target: Group, at_crew: bool, number: int, red: bool = False
) -> Attack:
    """The strength of a hit (25.4). The number is the one that counts towards it."""
    spec = weapon.spec
    armour = bool(target.afv) and spec.boxed is not None and not at_crew
    attack = Attack("ordnance", group, target, lobbed=spec.lobs, at_armour=armour, past_shield=True, red_hit=red)
    attack.solid = bool(spec.solid or spec.effect is None) and game.corrected(SAND_WEAKENS_ONLY_SHELLS)
    attack.strength.append((spec.name, (spec.boxed if armour else spec.effect) or 0, "25.42"))
    if target.afv and spec.piercing and (armour or not spec.solid):
        attack.strength.add("Relative Range", relative_range(group, target), "25.4" if spec.mounted else "30.6")
    elif not spec.solid and (armour or spec.effect is not None):  # 44.6
        attack.strength.add("To Hit number", number, "25.4")  # 30.5
    if target.afv:  # men who are with it suffer the unboxed effect
        attack.armour_only = spec.effect is None
        more = (spec.effect or 0) + (0 if spec.solid else number) - attack.strength.total
        for man in game.exposed(target):
            attack.by_man.setdefault(man.number, Tally()).add("unboxed", 0 if man.afv else more, "25.42")
    add_modifiers(game, attack)
    return attack


def strikes(game: Game, group: Group, weapon: Weapon, seen: Sight, card: Card) -> tuple[bool, bool]:
    """Whether this draw hits, and whether it jams the weapon."""
    spec, rung = weapon.spec, seen.to_hit.total
    fails = min(spec.fails - seen.bracketed, 5 if weapon.owner != group.seat else 6)  # 19.15, 20.741
    jams = card.red and not spec.one_shot and card.rnc >= threshold(game, group.seat, fails)  # 30.4
    struck = hits(rung, card.rnc) and not (card.red and seen.black_only) and not jams
    return struck, jams


def hit_with(game: Game, group: Group, weapon: Weapon, target: Group, at_crew: bool, rung: int, card: Card) -> Attack:
    """The attack that follows a hit with this card."""
    attack = hit(game, group, weapon, target, at_crew, card.rnc if rung > 0 else 0, card.red)  # 25.43, 28.3
    attack.critical = "26.5" if weapon.spec.lobs and not card.red else ""
    return attack


@dataclass(frozen=True)
class Shell(Action, key="Shell"):
    rounds: Annotated[tuple[Round, ...], key("rounds")]
    target: Annotated[Spot, key("target")]
    takes = "fire"

    def targets(self) -> tuple[Spot, ...]:
        return (self.target,)

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        target = enemy_group(game, side, self.target)
        once_each([each.man for each in self.rounds], "25.2")
        holding(side, *(card for each in self.rounds for card in (each.card, each.hero) if card is not None))
        for each in self.rounds:
            need(game, side, each.card, "fire")  # 25.3
            man = able(side, group, each.man)
            spec = (weapon := piece(man, each.slot)).spec
            check_piece(game, group, man, weapon, target)
            if each.at_crew and (not target.afv or spec.effect is None or spec.boxed is None):
                raise Illegal(spec.one_shot or "28.3", f"the {spec.name} has no choice between crew and armour here")
            if each.hero is not None:
                need(game, side, each.hero, "hero")
                if (spec.lobs and not man.hurt) or spec.mounted or man.heroes[man.wounded :]:
                    raise Illegal("10.45", f"a Hero does nothing for the {spec.name}")

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        target = enemy_group(game, side, self.target)
        for each in self.rounds:
            check_game_end(game)
            if game.exposed(target):
                yield from _fire(game, side, group, target, each)  # 25.1, 25.2

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        found = [(man.number, slot) for man in group.men for slot in pieces(man)]
        cards = held(game, side, "fire") if found else []
        for target in game.enemies(side.seat) if cards else ():
            for man, slot in found:
                for card in unlike(game, cards):
                    yield cls(group.letter, (Round(man, card, slot),), target.spot)
                    if target.afv:
                        yield cls(group.letter, (Round(man, card, slot, at_crew=True),), target.spot)
            if len(cards) > 1 and len(found) > 1:
                both = zip(found[:2], cards, strict=False)
                yield cls(group.letter, tuple(Round(man, card, slot) for (man, slot), card in both), target.spot)


def _fire(game: Game, side: Side, group: Group, target: Group, each: Round) -> Procedure:
    man = member(side, group, each.man)
    weapon = piece(man, each.slot)
    if each.hero is not None:
        make_hero(game, side, group, man, each.hero)
    deck.spend(game, side, each.card)
    seen = sight(game, group, man, weapon, target)
    least = hit(game, group, weapon, target, each.at_crew, 0).strength.total
    game.tell(OrdnanceEvent(
        "25.3", group=group, target=target, man=man, weapon=weapon, card=each.card, at_crew=each.at_crew,
        range=relative_range(group, target), to_hit=seen.to_hit, numbers=numbers(seen.to_hit.total),
        black_only=seen.black_only, weapon_kind=weapon.spec.kind,
    ))  # fmt: skip
    if not any(gun.hull and gun.hull.revealed for gun in target.guns):  # 34.5
        # As a measure of the threat, the strength of the hardest hit that it could score.
        threat = least + (0 if weapon.spec.solid else max(seen.to_hit.total - 1, 0))
        value = yield from offer_concealment(game, target, "ordnance", "25.34", firer=group, strength=threat)
        seen.to_hit.add("Concealed", -value, "25.34")
    rung = seen.to_hit.total
    choices = {"press": True, "call off": False} if rung > -6 else {"call off": False, "press": True}
    if not (
        yield from choose(
            "press", "6.5", side, choices, group=group, target=target, strength=least, numbers=numbers(rung)
        )
    ):
        game.tell(CalledOffEvent("6.5", group=group, target=target, strength=least))
        return
    card = _draw_to_hit(game, group, man, weapon, target, seen)
    if card:
        attack = hit_with(game, group, weapon, target, each.at_crew, rung, card)
        game.tell(HitEvent("25.4", group=group, target=target, strength=attack.strength, at_armour=attack.at_armour))
        for victim in (yield from under_fire(game, attack)):
            if victim.infiltrates != group.id:  # 20.54
                yield from resolve(game, attack, victim)


def _draw_to_hit(game: Game, group: Group, man: Man, weapon: Weapon, target: Group, seen: Sight) -> Card | None:
    spec, card, rung = weapon.spec, deck.draw(game), seen.to_hit.total
    struck, jams = strikes(game, group, weapon, seen, card)
    game.tell(
        ToHitEvent("25.3", group=group, man=man, to_hit=seen.to_hit, numbers=numbers(rung), drawn=card, hit=struck)
    )
    group.fired_on, target.shot_on = game.turn, game.turn
    if man.hull:
        man.hull.revealed = True  # 34.5
    game.announce(GroupAttacked(target))
    _acquire(game, group, man, weapon, target)
    if jams:  # 19.12
        break_weapon(game, group, man, weapon, "25.5")
    if spec.one_shot:
        man.secondary = None  # 30.3
    withdraw(game, group, man, "20.531")
    return card if struck else None


def _acquire(game: Game, group: Group, man: Man, weapon: Weapon, target: Group) -> None:
    had = weapon.acquired == target.id  # 27.12
    lose_other_acquisitions(man, target)
    clear = game.value(Value.ACQUIRES, not (group.smoke or target.smoke), group.seat)  # 27.11
    if weapon.spec.acquires and not had and clear and not (group.moves or target.moves):
        weapon.acquired = target.id
        game.tell(AcquiredEvent("27.1", group=group, man=man, target=target))
