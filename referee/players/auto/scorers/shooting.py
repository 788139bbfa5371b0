"""Attacks from a distance, and seeing the enemy at night."""

from referee.players.auto.evaluation.aims import unpinned
from referee.players.auto.evaluation.situation import Situation
from referee.players.auto.evaluation.worth import weapon_worth
from referee.players.auto.scoring import NEVER, Scorers
from referee.rules.combat.explosives import CallArtillery
from referee.rules.combat.fire import Fire
from referee.rules.combat.ordnance import Round, Shell
from referee.rules.combat.snipers import SniperCheck
from referee.rules.movement.ranges import CLOSEST
from referee.rules.variants.conditions.night import Starshell
from referee.rules.variants.house.fischer import NoNuisanceFire
from referee.rules.view import Aim, GroupView, WeaponView

KEPT = 0.5  # the chance that a weapon which is held back gets its shot at Relative Range 5
ACQUIRED = 0.15  # what a first shot adds to the chances of those that follow

scorers = Scorers()


def sighting(now: Situation, aim: Aim) -> float:
    """The chance of getting to act at all (38.3)."""
    if not _dark(aim):
        return 1.0
    return max(now.odds.below(aim.range + len(now.groups[aim.target].moves)), 0.2)


def _dark(aim: Aim) -> bool:
    return any(rule == "38.4" for _, rule in aim.halvings)


def expected(now: Situation, target: GroupView, strength: int) -> float:
    """After the Concealed card that they may hold, and with what the draws do to the weapons and the clock."""
    if target.spot in now.asleep:
        return NEVER
    harm, weights = now.harm(target, strength), now.weights
    if not (target.ground.fort or target.banzai or now.vehicle(target)):
        hidden = 0.6 * now.harm(target, strength - 1) + 0.4 * now.harm(target, strength - 2)
        harm += weights.hiding * now.count(target.spot.seat).holds("concealed") * (hidden - harm)
    return max(harm + (now.clock - weights.jam) * len(target.men), 0.0)  # at worst it is called off, 6.5


@scorers.scores(Fire)
def fire(now: Situation, order: Fire) -> float:
    group, target = now.own(order.group), now.groups[order.target]
    aim = now.aim(group, order.target)
    strength = aim.modifiers.total + sum(now.face(card, "fire").value >> len(aim.halvings) for card in order.cards)
    if order.ambush is not None:
        strength += now.face(order.ambush, "concealed").value
    exposed = sum(man.infiltrates is not None and man.number not in order.hold for man in group.men)  # 20.531
    cost = now.cost(*order.cards, order.ambush, *(card for card, _ in order.heroes))
    harm = 0.0 if strength < 0 and _ruled(now, NoNuisanceFire.name) else expected(now, target, strength)
    tank = now.vehicle(target)
    if tank and tank.machine and aim.range == CLOSEST:
        boxed = aim.flame + len(unpinned(group)) * tank.machine.open_topped  # 22.5, 28.7
        if boxed >= sum(now.face(card, "fire").needs for card in order.cards):
            harm += now.wreck(target, strength + (0 if aim.flame else target.cover))
    return sighting(now, aim) * (harm - cost - 0.6 * exposed)


def _ruled(now: Situation, name: str) -> bool:
    """Whether a rule that was added to the scenario binds this side."""
    clauses = [clause for seat, clause in now.view.added if seat in (None, now.view.seat)]
    return any(clause.name == name for clause in (*clauses, *(c for rule in now.view.house for c in rule.specials)))


@scorers.scores(Shell)
def shell(now: Situation, order: Shell) -> float:
    group = now.own(order.group)
    aim = now.aim(group, order.target)
    if order.target in now.asleep:
        return NEVER
    return sighting(now, aim) * sum(_round(now, group, aim, each) for each in order.rounds)


def _round(now: Situation, group: GroupView, aim: Aim, fired: Round) -> float:
    (_, man), target = now.find(fired.man), now.groups[aim.target]
    weapon: WeaponView = getattr(man, fired.slot)
    spec = weapon.spec
    shots = [shot for shot in aim.shots if (shot.man, shot.weapon) == (man.name, spec.name)]
    shot = shots[-1 if fired.slot == "turret" else 0]
    strength = (shot.least + shot.most) // 2
    if fired.at_crew:
        harm = now.harm(target, (spec.effect or 0) + (0 if spec.solid else aim.range))  # 28.3
    elif shot.at_armour:
        harm = now.wreck(target, strength, aim.flanking or target.moves[-1:] == [0])  # 28.46
    else:
        harm = now.shelled(target, strength)
    acquires = spec.acquires and weapon.acquired != aim.target and not (group.moves or target.moves)  # 27.1
    chance = now.odds.hits(shot.rung, shot.black_only) + ACQUIRED * acquires
    used_up = now.weights.jam * weapon_worth(spec)
    if spec.one_shot:  # it could be kept for a closer shot
        closest = spec.to_hit[CLOSEST] if spec.to_hit and aim.range < CLOSEST else None
        used_up = max(1.0, KEPT * (1 - now.elapsed**4) * now.odds.hits(closest, False) * harm if closest else 0.0)
    return chance * harm - used_up - now.cost(fired.card, fired.hero)


@scorers.scores(CallArtillery)
def call_artillery(now: Situation, order: CallArtillery) -> float:
    group, target = now.own(order.group), now.groups[order.target]
    shell = max(
        man.secondary.spec.strength for man in group.men if man.secondary and man.secondary.spec.kind == "radio"
    )
    cover = target.ground.shell_cover[0] if target.ground.shell_cover else target.cover
    exposure = 0 if now.vehicle(target) else cover - target.entrenched + target.wire + min(len(target.moves), 2)
    harm = now.harm(target, shell + exposure)
    return sighting(now, now.aim(group, order.target)) * (harm / 2 - now.cost(order.card))  # a black number lands it


@scorers.scores(Starshell)
def starshell(now: Situation, order: Starshell) -> float:
    """Light is worth what it adds to the Fire cards that the squad can use."""
    faces = now.fire_cards
    aims = [now.aim(group, order.target) for group in now.view.own.groups if group.men]
    lit = [(face.value, aim) for face in faces for aim in aims if face.needs <= aim.firepower and not aim.blocked]
    if not lit:
        return NEVER
    target, (value, aim) = now.groups[order.target], max(lit, key=lambda each: each[0])
    by_day, by_night = (expected(now, target, strength + aim.modifiers.total) for strength in (value, value // 2))
    return sighting(now, now.aim(now.own(order.group), order.target)) * (by_day - sighting(now, aim) * by_night)


@scorers.scores(SniperCheck)
def sniper_check(now: Situation, order: SniperCheck) -> float:
    return now.weights.sniper_check * now.cards_left / 100
