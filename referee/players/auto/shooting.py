"""Attacks from a distance, and seeing the enemy at night."""

from referee.players.auto.scoring import NEVER, scores
from referee.players.auto.situation import Situation
from referee.rules.explosives import CallArtillery
from referee.rules.fire import Fire
from referee.rules.snipers import SniperCheck
from referee.rules.specials.night import Starshell
from referee.rules.view import Aim, GroupView

JAM = 0.02  # for each draw, the risk of a malfunction
HIDING = 0.3  # the chance that they answer with a Concealed card


def sighting(now: Situation, aim: Aim) -> float:
    """The chance of getting to act at all (38.3)."""
    if not _dark(aim):
        return 1.0
    return max(now.odds.below(aim.range + len(now.groups[aim.target].moves)), 0.2)


def _dark(aim: Aim) -> bool:
    return any(rule == "38.4" for _, rule in aim.halvings)


def expected(now: Situation, target: GroupView, strength: int) -> float:
    hiding = 0 if target.ground.fort or target.banzai else HIDING
    return (1 - hiding) * now.harm(target, strength) + hiding * now.harm(target, strength - 2) - JAM * len(target.men)


@scores(Fire)
def fire(now: Situation, order: Fire) -> float:
    group, target = now.own(order.group), now.groups[order.target]
    aim = now.aim(group, order.target)
    strength = aim.modifiers.total + sum(now.face(card, "fire").value >> len(aim.halvings) for card in order.cards)
    if order.ambush is not None:
        strength += now.face(order.ambush, "concealed").value
    exposed = sum(man.infiltrates is not None and man.number not in order.hold for man in group.men)  # 20.531
    cost = now.cost(*order.cards, order.ambush, *(card for card, _ in order.heroes))
    return sighting(now, aim) * (expected(now, target, strength) - cost - 0.6 * exposed)


@scores(CallArtillery)
def call_artillery(now: Situation, order: CallArtillery) -> float:
    group, target = now.own(order.group), now.groups[order.target]
    shell = max(
        man.secondary.spec.strength for man in group.men if man.secondary and man.secondary.spec.kind == "radio"
    )
    cover = target.ground.shell_cover[0] if target.ground.shell_cover else target.cover
    harm = now.harm(target, shell + cover - target.entrenched + target.wire + min(len(target.moves), 2))
    return sighting(now, now.aim(group, order.target)) * (harm / 2 - now.cost(order.card))  # a black number lands it


@scores(Starshell)
def starshell(now: Situation, order: Starshell) -> float:
    """Light is worth what it adds to the Fire cards that the squad can use."""
    faces = [now.face(card, "fire") for card in now.held("fire")]
    aims = [now.aim(group, order.target) for group in now.view.own.groups if group.men]
    lit = [(face.value, aim) for face in faces for aim in aims if face.needs <= aim.firepower and not aim.blocked]
    if not lit:
        return NEVER
    target, (value, aim) = now.groups[order.target], max(lit, key=lambda each: each[0])
    by_day, by_night = (expected(now, target, strength + aim.modifiers.total) for strength in (value, value // 2))
    return sighting(now, now.aim(now.own(order.group), order.target)) * (by_day - sighting(now, aim) * by_night)


@scores(SniperCheck)
def sniper_check(now: Situation, order: SniperCheck) -> float:
    return 0.25 * now.cards_left / 100
