"""Fire attacks (6)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, holding, need
from referee.rules.combat.attack import (
    Attack,
    VolleyCheck,
    add_modifiers,
    closed_to_fire,
    concealed_value,
    exposure,
    offer_concealment,
)
from referee.rules.combat.casualties import shoot, withdraw
from referee.rules.combat.events import BoxedAttackEvent, CalledOffEvent, FireEvent
from referee.rules.combat.firepower import Firer, boxed_firepower, firers, flanking, marksmanship, total
from referee.rules.combat.malfunction import check_weapons
from referee.rules.corrections import BREEZE_BETWEEN_ATTACKS, WOUNDED_FLAME_IS_IDLE
from referee.rules.men.rally import make_hero, offer_hero_before
from referee.rules.men.values import defence_modifiers
from referee.rules.model.cards import Card
from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import FireCards, GroupAttacked
from referee.rules.model.questions import Asking, Illegal, Procedure, choose, enemy_group, member, own_group
from referee.rules.model.state import Game, Group, Man, Side, Spot
from referee.rules.model.tally import Tally
from referee.rules.movement.ranges import adjacent, cannot_fire, escorts, relative_range
from referee.rules.sequence.action import Action
from referee.rules.vehicles.damage import critical, hit_armour, hit_crew
from referee.stored import key


@dataclass(frozen=True)
class Fire(Action, key="Fire"):
    cards: Annotated[tuple[int, ...], key("cards")]
    target: Annotated[Spot, key("target")]
    # a Hero card and the man that it doubles (10.45)
    heroes: Annotated[tuple[tuple[int, int], ...], key("heroes")] = ()
    hold: Annotated[tuple[int, ...], key("hold")] = ()  # infiltrators and flamethrowers that do not fire
    ambush: Annotated[int | None, key("ambush")] = None  # a partisan's Concealed card (37.5)
    takes = "fire"

    def targets(self) -> tuple[Spot, ...]:
        return (self.target,)

    def firing(self, game: Game, group: Group, target: Group) -> list[Firer]:
        black = not any(game.cards[card].red for card in self.cards)
        return firers(game, group, target, self.hold, {man: card for card, man in self.heroes}, black)

    def needed(self, game: Game, side: Side) -> int:
        group, target = own_group(side, self.group), enemy_group(game, side, self.target)
        return max(_printed_need(side, self.cards) + marksmanship(game, group, target)[0], 1)

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        target = enemy_group(game, side, self.target)
        if not self.cards:
            raise Illegal("6.1", "an attack needs a Fire card")
        holding(side, *self.cards, *(card for card, _ in self.heroes))
        for card in self.cards:
            need(game, side, card, "fire")
        if blind := cannot_fire(game, group, target):
            raise Illegal(*blind)
        for number in self.hold:
            man = member(side, group, number)
            if man.infiltrates is None and not (man.weapon and man.weapon.spec.flame):  # 22.2
                raise Illegal("19.14", f"{man.name} must fire: only an infiltrator or a flamethrower may hold back")
        if self.ambush is not None and not game.value(Value.AMBUSH, 0, side.seat):
            raise Illegal("37.5", "only partisans add a Concealed card to an attack")
        firing = self.firing(game, group, target)
        firepower = total(firing)
        self._check_heroes(game, side, group, target, firepower)
        if firepower < self.needed(game, side) and not self.pierces(game, side, group, target, firing):
            self._refuse_firepower(game, side, group, target, firepower)

    def pierces(self, game: Game, side: Side, group: Group, target: Group, firing: list[Firer]) -> bool:
        """Whether boxed firepower alone could play these cards (28.31)."""
        return bool(target.afv or target.guns) and sum(
            boxed_firepower(game, group, target, firing, self.hold)
        ) >= self.needed(game, side)

    def _check_heroes(self, game: Game, side: Side, group: Group, target: Group, firepower: int) -> None:
        for card, number in self.heroes:
            need(game, side, card, "hero")
            man = member(side, group, number)
            if man.machine:
                raise Illegal("28.421", "a Hero adds nothing to the fire of a vehicle or gun")
            if man.pinned:
                raise Illegal("10.4", f"{man.name} is pinned: play the Hero on him first, and it doubles him too")
            if man.weapon and man.weapon.spec.black_hero and game.cards[card].red and not man.hurt:
                raise Illegal(man.weapon.spec.black_hero, "only the black Hero card doubles this machine gun")
            others = tuple(hero for hero in self.heroes if hero[0] != card)
            if total(replace(self, heroes=others).firing(game, group, target)) >= firepower:
                raise Illegal("10.45", f"that Hero would add nothing to {man.name}'s firepower")

    def _refuse_firepower(self, game: Game, side: Side, group: Group, target: Group, firepower: int) -> None:
        change, national = marksmanship(game, group, target)
        rule = national if 0 < change >= self.needed(game, side) - firepower else "6.3" if self.cards[1:] else "6.1"
        raise Illegal(
            rule,
            f"that needs firepower {self.needed(game, side)}, and group {group.letter} has {firepower} "
            f"at Relative Range {relative_range(group, target)}",
        )

    def attack(
        self, game: Game, side: Side, group: Group, target: Group, firing: list[Firer], boxed: bool = False
    ) -> Attack:
        """The attack as it stands before Concealed (6.4)."""
        flames = [firer for firer in firing if firer.weapon and firer.weapon.spec.flame]
        if game.corrected(WOUNDED_FLAME_IS_IDLE):
            flames = [firer for firer in flames if firer.firepower]  # 33.2
        attack = Attack("fire", group, target, flame=bool(flames), at_armour=boxed and bool(target.afv))
        attack.past_shield = boxed or bool(flanking(group, target))
        values = [side.doctrine.faces[card]["fire"].value for card in self.cards]
        attack.strength += [(f"Fire {value}", value, "6.1") for value in values]
        all_flame = bool(flames) and total(flames) >= self.needed(game, side)
        for why, rule in halvings(game, group, target, all_flame):
            halved = [value // 2 for value in values]  # each card by itself
            attack.strength.add(why, sum(halved) - sum(values), rule)
            values = halved
        if self.ambush is not None:
            attack.strength.add("ambush", concealed_value(side, self.ambush), "37.5")
        if attack.at_armour and not all_flame and escorts(game, target):
            attack.strength.add("escorted", -1, "28.71")
        add_modifiers(game, attack)
        return attack

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        target = enemy_group(game, side, self.target)
        firing = self.firing(game, group, target)
        attack = self.attack(game, side, group, target, firing)
        second = (
            self.attack(game, side, group, target, firing, True)
            if self.pierces(game, side, group, target, firing)
            else None
        )
        for card, number in self.heroes:
            make_hero(game, side, group, member(side, group, number), card)
        deck.spend(game, side, *self.cards, *([] if self.ambush is None else [self.ambush]))
        game.tell(FireEvent(
            "6.4", group=group, target=target, cards=list(self.cards), range=relative_range(group, target),
            firepower=total(firing), needed=self.needed(game, side), flame=attack.flame, strength=attack.strength,
            firers=[(firer.man.name, firer.firepower, firer.notes) for firer in firing],
            marksmanship=list(marksmanship(game, group, target)),
        ))  # fmt: skip
        attacks = [attack, second] if second else [attack]
        forced = game.modify(VolleyCheck(attacks)).called_off
        if not forced:
            yield from conceal(game, attack)
        if forced or not (yield from _press(game, attack, second is not None)):
            game.tell(CalledOffEvent(forced or "6.5", group=group, target=target, strength=attack.strength.total))
            return
        group.fired_on = game.turn
        shooters = [firer.man for firer in firing]
        for man in shooters:
            lose_other_acquisitions(man, target)
        men = yield from under_fire(game, attack)
        if second and (total(firing) < self.needed(game, side) or closed_to_fire(game, target)):
            men = []
        if (yield from _volley(game, attack, men, firing)) and second:  # 28.31
            yield from _second_attack(game, attack, second, firing)
        for man in shooters:
            withdraw(game, group, man, "20.531")

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        cards = held(game, side, "fire")
        if not cards:
            return
        sets = [each for size in range(1, len(cards) + 1) for each in combinations(cards, size)]
        printed = [(each, _printed_need(side, each)) for each in sets]
        variants = _variants(game, side, group)
        for target in game.enemies(side.seat):
            added, spot = marksmanship(game, group, target)[0], target.spot
            boxed = len(group.men) if target.afv or target.guns else 0
            for heroes, hold, ambush in variants:
                doubled = {man: card for card, man in heroes} if heroes else None
                most = max(total(firers(game, group, target, hold, doubled, True)), boxed)
                for each, needs in printed if most > 0 else ():
                    if needs + added <= most:
                        yield cls(group.letter, each, spot, heroes, hold, ambush)


_Variant = tuple[tuple[tuple[int, int], ...], tuple[int, ...], int | None]  # an order's heroes, hold and ambush


def _variants(game: Game, side: Side, group: Group) -> list[_Variant]:
    """The ways of firing that are proposed with each set of cards."""
    variants: list[_Variant] = [((), (), None)]
    if lurking := [man.number for man in group.men if man.infiltrates is not None]:
        variants.append(((), tuple(lurking), None))
    for card in held(game, side, "hero")[:1]:
        best = sorted(group.unpinned, key=lambda man: -man.weapon.spec.firepower[4] if man.weapon else 0)
        variants += [(((card, man.number),), (), None) for man in best[:2]]
    if game.value(Value.AMBUSH, 0, side.seat):
        variants += [((), (), card) for card in held(game, side, "concealed")[:1]]
    return variants


def _printed_need(side: Side, cards: tuple[int, ...]) -> int:
    faces = side.doctrine.faces
    return sum([faces[card]["fire"].needs for card in cards])  # 6.3


def lose_other_acquisitions(man: Man, target: Group) -> None:
    for weapon in man.weapons():
        if weapon.acquired != target.id:
            weapon.acquired = None  # 27.3


def _volley(game: Game, attack: Attack, men: list[Man], firing: list[Firer]) -> Asking[bool]:
    """Whether any weapon is still firing at the end of it."""
    for man in men:
        drawn = yield from resolve(game, attack, man)
        if not check_weapons(game, attack.firer, firing, drawn, attack.strength):
            return False
    return True


def _second_attack(game: Game, first: Attack, attack: Attack, firing: list[Firer]) -> Procedure:
    """With the same cards, on the armour or the gun shield (28.7, 34.4)."""
    attack.concealed = first.concealed
    if game.corrected(BREEZE_BETWEEN_ATTACKS) and not attack.firer.smoke and not attack.target.smoke:
        attack.strength = Tally(term for term in attack.strength if term[2] not in ("13.21", "13.22"))  # 13.243
    attack.strength += [term for term in first.strength if term[2] in ("6.44", "19.13")]
    if machines := [man for man in attack.target.men if man.machine]:
        game.tell(BoxedAttackEvent("28.7", group=attack.firer, target=attack.target, strength=attack.strength))
        yield from _volley(game, attack, machines, firing)


def halvings(game: Game, group: Group, target: Group, all_flame: bool) -> Iterator[tuple[str, str]]:
    if group.moves and not all_flame:  # 22.1
        yield "halved, moving", "12.1"
    if group.ground.fort and group.id in target.passed and adjacent(group, target):
        yield "halved, to the rear", "23.7"
    yield from game.modify(FireCards(target)).halvings  # 38.41


def conceal(game: Game, attack: Attack) -> Procedure:
    value = yield from offer_concealment(
        game, attack.target, attack.kind, "9.1", firer=attack.firer, strength=attack.strength.total
    )
    attack.concealed = value
    attack.strength.add("Concealed", -value, "6.44")


def _press(game: Game, attack: Attack, boxed: bool) -> Asking[bool]:
    """Seeing the final strength, the firer may drop the attack (6.5)."""
    target, strength = attack.target, attack.strength.total
    weakest = min(
        (man.panic if man.pinned else man.morale)
        + defence_modifiers(target, man).total
        - exposure(game, attack, man).total
        for man in game.exposed(target)
    )
    hopeful = boxed or (strength + 6 >= weakest and not closed_to_fire(game, target))
    choices = {"press": True, "call off": False} if hopeful else {"call off": False, "press": True}
    side = game.sides[attack.firer.seat]
    return (yield from choose("press", "6.5", side, choices, group=attack.firer, target=target, strength=strength))


def under_fire(game: Game, attack: Attack) -> Asking[list[Man]]:
    """Begin to resolve an attack, and return whom it falls on, in order."""
    target = attack.target
    target.shot_on = game.turn
    yield from begin_attack(game, target, attack.kind, strength=attack.strength.total)
    return attack.falls_on(game)


def begin_attack(game: Game, target: Group, against: str, **facts: object) -> Procedure:
    yield from offer_hero_before(game, target, against, **facts)
    game.announce(GroupAttacked(target))


def resolve(game: Game, attack: Attack, man: Man, card: Card | None = None) -> Asking[Card]:
    card = card or deck.draw(game)
    strength = Tally(
        [("strength", attack.strength.total, "6.4"), *exposure(game, attack, man), ("drawn", card.signed, "6.5")]
    )
    target, by = attack.target, attack.firer.seat
    if not man.afv:
        yield from shoot(game, target, man, strength, card, by, attack.past_shield)
    elif attack.at_armour:
        yield from hit_armour(game, target, man, strength, card, by, flank_shot(attack), attack.hull_down)
    else:
        lucky = critical(game, target, man, card, by, attack.critical, attack.hull_down) if attack.critical else None
        yield from lucky or hit_crew(game, target, man, strength, card, by)
    return card


def flank_shot(attack: Attack) -> str:
    """The rule by which an attack meets a vehicle's flank armour, if one does."""
    target, hull = attack.target, attack.target.men[0].hull
    side_on = any(not step.way for step in target.moves)
    exposed = flanking(attack.firer, target) or side_on or (hull and hull.bogged)
    return "28.46" if exposed and attack.kind == "ordnance" else attack.flank
