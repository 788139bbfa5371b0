"""Demolition charges and artillery (21, 40)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, need
from referee.rules.combat.attack import Attack, add_modifiers, may_conceal, offer_concealment
from referee.rules.combat.casualties import withdraw
from referee.rules.combat.events import CaughtInBlastEvent, DemolitionEvent, DudEvent, FireMissionEvent, RadioEvent
from referee.rules.combat.fire import conceal, resolve, under_fire
from referee.rules.combat.malfunction import break_weapon, threshold
from referee.rules.corrections import BREEZE_BETWEEN_ATTACKS, NO_CONCEALING_FROM_ARTILLERY
from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import FireMission
from referee.rules.model.questions import Illegal, Procedure, enemy_group
from referee.rules.model.state import Game, Group, Man, Side, Spot, Weapon
from referee.rules.movement.ranges import infiltrators
from referee.rules.sequence.action import Action
from referee.stored import key


def carried(man: Man, kind: str) -> Weapon | None:
    return man.secondary if man.secondary and man.secondary.spec.kind == kind else None


def _weighed(game: Game, attack: Attack, what: str, strength: int, rule: str) -> Attack:
    attack.strength.add(what, strength, rule)
    add_modifiers(game, attack)
    return attack


def detonate(game: Game, group: Group, man: Man, charge: Weapon, target: Group) -> Procedure:
    man.secondary = None  # 21.2
    attack = _weighed(game, Attack("demo charge", group, target), "demo charge", charge.spec.strength, "21.3")
    game.tell(DemolitionEvent("21.3", group=group, man=man, target=target, strength=attack.strength))
    withdraw(game, group, man, "21.2")
    yield from conceal(game, attack)
    men = yield from under_fire(game, attack)
    group.fired_on = game.turn
    blasts = _blasts(game, group, charge, target)
    if game.corrected(BREEZE_BETWEEN_ATTACKS):
        blasts = iter(list(blasts))  # worked out now, before a Breeze can clear the Smoke (13.243)
    first = deck.draw(game)
    if first.red and first.rnc >= threshold(game, group.seat, charge.spec.fails):
        game.tell(DudEvent("21.4", group=group, man=man, drawn=first))
        return
    for index, each in enumerate(men):
        yield from resolve(game, attack, each, None if index else first)
    for friend, blast in blasts:
        game.tell(CaughtInBlastEvent("21.3", group=blast.target, man=friend, strength=blast.strength))
        yield from resolve(game, blast, friend)


def _blasts(game: Game, group: Group, charge: Weapon, target: Group) -> Iterator[tuple[Man, Attack]]:
    """The attack on each other friendly infiltrator, in his own group's terrain (21.3)."""
    for home, friend in infiltrators(game, target):
        if home.seat in game.sides[group.seat].team and game.value(Value.OWN_BLAST, 1, group.seat):
            yield (
                friend,
                _weighed(game, Attack("demo charge", target, home), "demo charge", charge.spec.strength, "21.3"),
            )


def _may_hide(game: Game, group: Group) -> bool:
    """Whether it can play a Concealed card against a call for artillery."""
    revealed = any(gun.hull and gun.hull.revealed for gun in group.guns)  # 34.5
    return not may_conceal(group) and not (revealed and game.corrected(NO_CONCEALING_FROM_ARTILLERY))


@dataclass(frozen=True)
class CallArtillery(Action, key="CallArtillery"):
    card: Annotated[int, key("card")]
    target: Annotated[Spot, key("target")]
    takes = "radio"

    def targets(self) -> tuple[Spot, ...]:
        return (self.target,)

    def _operator(self, group: Group) -> tuple[Man, Weapon]:
        for man in group.unpinned:
            if (radio := carried(man, "radio")) and not radio.broken:
                if man.serves is not None:
                    raise Illegal("11.2", f"{man.name} cannot use the radio while he is an assistant")
                return man, radio
        raise Illegal("40.1", f"no unpinned man in group {group.letter} has a working radio")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        need(game, side, self.card, "radio")
        enemy_group(game, side, self.target)
        self._operator(group)
        if not group.led:
            raise Illegal("40.1", "the radio must be in a group with an unpinned leader")

    def weight(self, radio: Weapon) -> tuple[str, int, str]:
        """What it calls down, how strong that is, and by which rule."""
        return "artillery", radio.spec.strength, "40.21"

    def mission(self, game: Game, radio: Weapon, group: Group, target: Group) -> Attack:
        attack = Attack("artillery", group, target, lobbed=True, past_shield=True, critical="40.22")
        return _weighed(game, attack, *self.weight(radio))

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        target, (man, radio) = enemy_group(game, side, self.target), self._operator(group)
        deck.spend(game, side, self.card)  # 40.3
        attack = self.mission(game, radio, group, target)
        game.tell(RadioEvent("40.2", group=group, target=target, card=self.card, strength=attack.strength))
        others = [] if game.value(Value.ARTILLERY_AIMED, 1, side.seat) else game.sides[target.seat].groups
        needs = 0
        if hider := next((each for each in (target, *others) if _may_hide(game, each)), None):
            needs = yield from offer_concealment(
                game, hider, "artillery", "40.2", firer=group, strength=attack.strength.total
            )
        card = deck.draw(game)
        lands = not card.red and card.rnc >= needs
        game.tell(FireMissionEvent("40.2", group=group, target=target, drawn=card, needs=needs, lands=lands))
        if card.red and card.rnc >= threshold(game, side.seat, radio.spec.fails):
            break_weapon(game, group, man, radio, "40.4")
        if lands and not (mission := game.modify(FireMission(group, target, card))).wasted:
            struck = mission.target
            yield from self.fall(game, radio, attack if struck is target else self.mission(game, radio, group, struck))

    def fall(self, game: Game, radio: Weapon, attack: Attack) -> Procedure:
        """The Fire Mission has been accepted."""
        for each in (yield from under_fire(game, attack)):
            yield from resolve(game, attack, each)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        if any(carried(man, "radio") for man in group.men):
            for card in held(game, side, "radio")[:1]:
                yield from (cls(group.letter, card, target.spot) for target in game.enemies(side.seat))
