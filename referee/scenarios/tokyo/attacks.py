"""How the monster attacks, and how men fight it hand to hand (Tokyo 5, 7, 9, 11)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, holding, need
from referee.rules.combat.attack import Attack, add_terrain, offer_concealment, printed_cover
from referee.rules.combat.casualties import lose, release_assistant, withdraw
from referee.rules.combat.close_combat import CloseCombat, melee
from referee.rules.combat.events import BlowEvent, CombatDeclaredEvent, PairedEvent
from referee.rules.combat.explosives import carried, detonate
from referee.rules.combat.fire import Fire
from referee.rules.combat.infiltration import Infiltrate, pass_morale_check
from referee.rules.men.rally import Rally, offer_hero_before
from referee.rules.men.values import KIA, combat_value, morale, names
from referee.rules.model.cards import ROUT_COLUMN
from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import Melee, TurnBegins, TurnEnds
from referee.rules.model.hooks import Special, after_action, before_action, check_action, modify, on
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Asking, Illegal, Procedure, able, enemy_group, member, once_each
from referee.rules.model.state import Game, Group, Man, Side, Spot
from referee.rules.model.tally import Tally
from referee.rules.movement.fieldworks import LaySmoke
from referee.rules.movement.moves import Move, RemoveWire
from referee.rules.movement.ranges import CLOSEST, closest, relative_range
from referee.rules.movement.terrain_cards import TakeTerrain
from referee.rules.sequence.action import Action
from referee.rules.sequence.victory import check_game_end
from referee.rules.vehicles.close_assault import odds
from referee.rules.vehicles.damage import immobilise, kill_crewman
from referee.rules.vehicles.events import AssaultEffect, AssaultEvent
from referee.scenarios.tokyo.events import ChargeBittenEvent, LiftsEvent, RoarEvent, ThrowEvent, WeaponCrushedEvent
from referee.scenarios.tokyo.monster import HIT_POINTS, MonsterState, combat_strength, hurt, is_monster
from referee.stored import key

AGAINST_VEHICLES = 20  # added to its draw; and a total above this lifts the vehicle
HELPER = 3  # 20.622


@dataclass(slots=True)
class MonsterAttacks(RuleState):
    # The enemy's cards that have seen it attack or roar, and so are past scaring.
    hardened: Annotated[list[int], key("past scaring")] = field(default_factory=list)
    lifted_on: Annotated[int, key("vehicle lifted on")] = 0  # a turn
    charges: Annotated[list[int], key("charges bitten")] = field(default_factory=list)  # the groups that they came from
    lying: Annotated[list[int], key("weapons lying")] = field(default_factory=list)  # before the attack in hand, by id


def _unscared(game: Game, side: Side) -> list[tuple[Group, Man]]:
    seen = game.notes.of(MonsterAttacks).hardened
    return [
        (g, man) for other in game.rivals(side.seat) for g, man in other.men() if not man.afv and man.number not in seen
    ]


def _harden(game: Game, side: Side) -> None:
    game.notes.of(MonsterAttacks).hardened += [man.number for _, man in _unscared(game, side)]


@dataclass(frozen=True)
class MonsterAction(Action):
    untimely = ("2.4", "that is done only by a monster, in its own turn")


@dataclass(frozen=True)
class Roar(MonsterAction, key="Roar"):
    card: Annotated[int, key("card")]

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        need(game, side, self.card, "radio")
        if not _unscared(game, side):
            raise Illegal("Tokyo 5", "a roar scares only men who have not yet seen the monster attack or roar")

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        men = _unscared(game, side)
        _harden(game, side)
        deck.spend(game, side, self.card)
        for home, man in men:
            card, limit = deck.draw(game), morale(home, man)
            game.tell(RoarEvent("Tokyo 5", group=home, man=man, drawn=card, morale=limit, passed=card.rnc < limit))
            if card.rnc >= limit:  # 20.21
                yield from lose(game, home, man, "routed", side.seat, "Tokyo 5")

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        return (cls(group.letter, card) for card in held(game, side, "radio")[:1])


@dataclass(frozen=True)
class MonsterAttack(MonsterAction):
    target: Annotated[Spot, key("target")]

    def targets(self) -> tuple[Spot, ...]:
        return (self.target,)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        return (cls(group.letter, other.spot) for other in game.enemies(side.seat))


@dataclass(frozen=True)
class Maul(MonsterAttack, key="Maul"):
    def allowed(self, game: Game, side: Side, group: Group) -> None:
        target = enemy_group(game, side, self.target)
        if relative_range(group, target) != CLOSEST:
            raise Illegal("Tokyo 9", "close combat needs Relative Range 5")
        if target.ground.fort:
            raise Illegal("23.5", "there is no close combat against a Pillbox")

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        target = enemy_group(game, side, self.target)
        if target.afv:
            yield from _crush(game, group, target, target.afv)
            return
        yield from offer_hero_before(game, target, "close combat")
        man = deck.pick(game, target, game.exposed(target), "close combat")
        game.tell(PairedEvent("Tokyo 9", group=group, man=group.men[0], target=target, defender=man))
        mate = target.assistant(man.weapon) or (target.gunner(man) if man.serves is not None else None)  # 20.71
        yield from _fight(game, group, target, [man, mate] if mate and not mate.pinned else [man])


def _crush(game: Game, group: Group, target: Group, vehicle: Man) -> Procedure:
    """As rule 28.8, but a low total does the monster no harm."""
    tally, card = odds(game, group, group.men[0], target, explosive=False), deck.draw(game)
    tally.add("monster", AGAINST_VEHICLES - game.notes.of(MonsterState).damage // 5, "Tokyo 7")
    total = tally.total + card.signed
    effect: AssaultEffect = "none" if total < 6 else "immobilise" if total == 6 else "destroy"
    game.tell(AssaultEvent(
        "28.82", group=group, man=group.men[0], target=target, odds=tally, drawn=card, total=total, effect=effect,
        explosive=False,
    ))  # fmt: skip
    if effect == "immobilise":
        yield from immobilise(game, target, vehicle, group.seat, "28.82")
    elif effect == "destroy":
        yield from lose(game, target, vehicle, "killed", group.seat, "28.82")
    if total > AGAINST_VEHICLES:
        game.notes.of(MonsterAttacks).lifted_on = game.turn
        game.tell(LiftsEvent("Tokyo 11", man=vehicle))


def _margin(game: Game, group: Group, home: Group, men: list[Man]) -> Asking[int]:
    """By how much the men beat the monster. The first of them draws."""
    monster, lead = group.men[0], men[0]
    theirs, own = combat_strength(game, monster), combat_value(home, lead)
    own.add("helpers", HELPER * sum(not man.hurt for man in men[1:]), "20.622")
    facts = {"man": lead, "foe": monster, "own": own.total, "theirs": theirs.total}
    theirs.add("Concealed", -(yield from offer_concealment(game, home, "close combat", "20.621", **facts)), "20.621")
    totals = []
    for party, man, value in (home, lead, own), (group, monster, theirs):
        card = deck.draw(game, party.seat)
        totals.append(value.total + game.value(Value.CLOSE_COMBAT_NUMBER, card.signed, party.seat))
        game.tell(BlowEvent("20.7", group=party, man=man, value=value, drawn=card, total=totals[-1]))
    return totals[0] - totals[1]


def _fight(game: Game, group: Group, home: Group, men: list[Man]) -> Procedure:
    """One round. A tie kills the man, as it always does, and costs the monster nothing."""
    margin, lead = (yield from _margin(game, group, home, men)), men[0]
    for man in men:
        withdraw(game, home, man, "20.73")
    if margin > 0:
        yield from hurt(game, group, Tally([("close combat", margin, "Tokyo 9")]), home.seat, "Tokyo 9")
    elif lead.gun:
        yield from kill_crewman(game, home, lead, group.seat)
    else:
        if carried(lead, "demo charge"):
            lead.secondary = None
            game.notes.of(MonsterAttacks).charges.append(home.id)
        yield from _destroy(game, home, lead, group.seat, "Tokyo 9")


def _destroy(game: Game, home: Group, man: Man, by: int, rule: str) -> Procedure:
    """Kill him, and destroy all that he carries."""
    weapons = [] if man.machine else man.weapons()
    if weapons:
        man.weapon = man.secondary = man.turret = None
    yield from lose(game, home, man, "killed", by, rule)
    for weapon in weapons:
        release_assistant(home, weapon)
        game.tell(WeaponCrushedEvent("Tokyo 11", weapon=weapon))


@dataclass(frozen=True)
class Hurl(MonsterAttack, key="Hurl"):
    def allowed(self, game: Game, side: Side, group: Group) -> None:
        enemy_group(game, side, self.target)
        if not game.notes.of(MonsterAttacks).lifted_on:
            raise Illegal("Tokyo 11", "the monster holds no vehicle")

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        target = enemy_group(game, side, self.target)
        game.notes.of(MonsterAttacks).lifted_on = 0
        needs = Tally([("Relative Range", relative_range(group, target), "Tokyo 11")])
        needs.add(target.ground.name, printed_cover(game, target) - target.entrenched, "Tokyo 11")
        hidden = yield from offer_concealment(game, target, "ordnance", "Tokyo 11", firer=group, strength=KIA)
        needs.add("Concealed", -hidden, "Tokyo 11")
        card = deck.draw(game)
        hit = not card.red and card.rnc <= needs.total
        game.tell(ThrowEvent("Tokyo 11", target=target, to_hit=needs, needs=needs.total, drawn=card, hit=hit))
        if hit:
            men = game.exposed(target)
            yield from _destroy(game, target, men[card.position(min(len(men), 10)) - 1], side.seat, "Tokyo 11")


@dataclass(frozen=True)
class Grapple(CloseCombat, key="Grapple"):
    """Close combat with the monster, for which nobody need infiltrate."""

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        once_each([number for number, _ in self.men], "Tokyo 9")
        holding(side, *self.movement_cards())
        for card in self.movement_cards():
            need(game, side, card, "movement")
        if not any(map(is_monster, closest(game, group))):
            raise Illegal("Tokyo 9", "close combat needs Relative Range 5")
        if group.ground.fort:
            raise Illegal("23.5", "there is no close combat from a Pillbox")
        for number, _ in self.men:
            if (man := able(side, group, number, "Tokyo 9")).machine or man.hurt:
                raise Illegal("Tokyo 9", f"only an unwounded man can attack the monster so, which {man.name} is not")

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        men, going = [member(side, group, number) for number, _ in self.men], []
        game.tell(CombatDeclaredEvent("Tokyo 9", group=group, men=names(men)))
        for man, (_, card) in zip(men, self.men, strict=True):
            if (yield from pass_morale_check(game, side, group, man, card, "20.52")):
                going.append(man)
            check_game_end(game)  # 16.3
        if going:
            yield from melee(game, group, going, next(filter(is_monster, closest(game, group))))

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        men = sorted((man for man in group.unpinned if not man.machine and not man.hurt), key=lambda man: man.morale)
        if men and closest(game, group):
            numbers, cards = [man.number for man in men], held(game, side, "movement")
            yield cls(group.letter, tuple((number, None) for number in numbers))
            if cards:
                yield cls(group.letter, tuple(zip(numbers, [*cards, *[None] * len(men)], strict=False)))


@dataclass(frozen=True)
class MonstrousAttacks(Special):
    name = "monstrous attacks"
    states = (MonsterAttacks,)
    orders = (Maul, Hurl, Roar)
    enemy_orders = (Grapple,)
    about = """breathes fire, with firepower 25 at Relative Range 4 and 50 at 5, even at armour. Movement does not
        weaken this, and terrain does. Its victims' weapons are destroyed.

        Until it has attacked, "B: roar" spends a Radio card, and each man who fails a morale check routs.

        At Relative Range 5, "B: maul A" is close combat with a man at random. Its CCV is its hit points, less 50 if
        it is stunned. Against a vehicle it adds 20, less 1 for each 5 of damage, and a total above 20 lifts the wreck
        for "B: hurl at A" in its next turn. A demo charge that it eats may explode, inside it or among its enemies.

        Men fight it without infiltrating, by "A: close combat NAMES". If they win it loses the difference, and if not
        their best man dies. Only a man with a demo charge infiltrates."""
    news = {
        RoarEvent: "@item {{ e.man }} of {{ g(e.group) }} heard the roar, with Morale {{ e.morale }}:"
        " {{ drawn(e.drawn) }}. He {{ 'stood' if e.passed else 'RAN' }} [{{ rule }}].",
        WeaponCrushedEvent: "@item The {{ e.weapon }} was destroyed [{{ rule }}].",
        LiftsEvent: "@item.grave The monster LIFTED the {{ e.man }} [{{ rule }}].",
        ThrowEvent: "@item The monster hurled the vehicle at {{ g(e.target) }}, needing black"
        " {{ e.needs }} or less: {{ drawn(e.drawn) }}. It {{ 'HIT' if e.hit else 'missed' }}"
        " [{{ rule }}].",
        ChargeBittenEvent: "@item The monster drew {{ drawn(e.drawn) }} for the demo charge, and"
        " {{ 'swallowed it' if e.swallowed else 'spat it back' }}. With {{ e.position % 10 }} in column 0, it"
        " {{ 'EXPLODED' if e.explodes else 'had not been set' }} [{{ rule }}].",
    }

    @check_action(Action)
    def limit_actions(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if is_monster(group):
            if not isinstance(action, MonsterAction | Fire | Move | TakeTerrain | Rally | RemoveWire | LaySmoke):
                raise Illegal("Tokyo 1", 'the monster does nothing of the kind: its close combat is "maul"')
            if isinstance(action, MonsterAction | Fire | Move) and group.pinned:
                raise Illegal("Tokyo 10", "the monster is stunned")
            if isinstance(action, Fire) and action.heroes:
                raise Illegal("Tokyo 7", "a Hero does not double the monster's firepower")
        elif type(action) is CloseCombat:
            raise Illegal("Tokyo 9", "men fight the monster without infiltrating")
        elif isinstance(action, Infiltrate):
            for each in action.attempts:
                if each.keeps_charge or each.drops or not carried(member(side, group, each.man), "demo charge"):
                    raise Illegal(
                        "Tokyo 9",
                        "a man infiltrates the monster only to set off a demo charge: others just enter close combat",
                    )

    @modify(Attack)
    def respect_cover(self, game: Game, attack: Attack) -> None:
        if attack.flame and is_monster(attack.firer):
            attack.flame = False
            if attack.at_armour or not attack.target.afv:  # 28.32
                add_terrain(game, attack)

    @modify(Melee)
    def fight_the_monster(self, game: Game, fight: Melee) -> None:
        if is_monster(fight.target):
            best = sorted(fight.attackers, key=lambda man: -combat_value(fight.group, man).total)
            fight.instead = _fight(game, fight.target, fight.group, best)

    @before_action(Action)
    def note_attack(self, game: Game, group: Group, action: Action) -> bool:
        if is_monster(group) and action.targets():
            _harden(game, self.side(game))
            game.notes.of(MonsterAttacks).lying = [each.id for other in game.groups() for each in other.loose]
        return True

    @after_action(Fire)
    def burn_weapons(self, game: Game, group: Group, action: Fire) -> None:
        earlier = game.notes.of(MonsterAttacks).lying
        for other in game.groups() if is_monster(group) else ():
            for weapon in [each for each in other.loose if each.id not in earlier and each.spec.kind != "demo charge"]:
                other.loose.remove(weapon)
                release_assistant(other, weapon)
                game.tell(WeaponCrushedEvent("Tokyo 11", weapon=weapon))

    @on(TurnEnds)
    def drop_vehicle(self, game: Game, turn: TurnEnds) -> None:
        state = game.notes.of(MonsterAttacks)
        if game.active == self.seat and state.lifted_on < game.turn:
            state.lifted_on = 0

    @on(TurnBegins)
    def settle_charges(self, game: Game, turn: TurnBegins) -> Procedure:
        charges = game.notes.of(MonsterAttacks).charges
        while charges and turn.side.groups[0].men and not game.stopped:
            yield from _bite_charge(game, turn.side.groups[0], game.find(charges.pop(0)))

    def remarks(self, game: Game, seat: int) -> list[str]:
        state = game.notes.of(MonsterAttacks)
        return [
            "The monster holds a vehicle, which it may hurl in its next turn." * bool(state.lifted_on),
            "The monster has a demo charge in its mouth." * bool(state.charges),
            "The monster can still scare men with a roar." * bool(game.turn and _unscared(game, self.side(game))),
        ]


def _bite_charge(game: Game, group: Group, source: Group | None) -> Procedure:
    """`source` is the group of the man who carried it, unless that is gone."""
    card, enemy = deck.draw(game), game.rivals(group.seat)[0].seat
    position, charge = card.position(ROUT_COLUMN), game.new_weapon("any/demo charge", enemy)
    explodes = position % 2 == 1
    game.tell(ChargeBittenEvent("Tokyo 11", drawn=card, position=position, swallowed=card.red, explodes=explodes))
    if card.red and explodes:
        blast = deck.draw(game)
        strength = Tally(
            [("demo charge", charge.spec.strength, "21.3"), (f"drawn #{blast.number}", blast.signed, "6.5")]
        )
        strength.add("doubled", strength.total, "Tokyo 11")
        strength.add("burst heart", HIT_POINTS * (blast.signed == 6), "Tokyo 11")
        yield from hurt(game, group, strength, enemy, "Tokyo 11")
    elif source and not card.red and explodes:
        yield from detonate(game, group, group.men[0], charge, source)
    elif source and not card.red:
        source.loose.append(charge)
