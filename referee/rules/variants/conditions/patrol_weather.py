"""Michael Nagel's weathers, from step 6 of "Meeting of Patrols ... Again?!". The fifth, dry, changes nothing."""

# Our readings:
# - Extreme temperatures draw a group and then one of its men. Vehicles and guns are not drawn.
# - In the mud a vehicle checks for Bog once for each Movement card, even in the jungle. An overrun is a sideways move,
#   so mud can stop it.
# - A group whose card is lost in the mud loses its action but has not moved: it keeps its trench, its flanking and its
#   infiltrators.
# - A Movement card makes no draw when it removes Wire, infiltrates, transfers a man or declares a Banzai.

from dataclasses import dataclass
from typing import ClassVar

from referee.rules.cardplay import deck
from referee.rules.combat.attack import Attack
from referee.rules.combat.casualties import apply_pin_result, lose, wound
from referee.rules.men.values import morale
from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import GroupMoved, MoveDirection, ToHit, TurnEnds
from referee.rules.model.hooks import Special, check_action, modify, on
from referee.rules.model.questions import Illegal, Procedure
from referee.rules.model.state import Game, Group, Man, Number, Side
from referee.rules.movement.moves import SIDEWAYS, Move, Swap, fords_surely
from referee.rules.sequence.action import Action
from referee.rules.sequence.cleanup import clean_up
from referee.rules.variants.conditions.events import ExposureEffect, ExposureEvent, ExposureGroupEvent, FootingEvent
from referee.rules.vehicles.damage import check_bog

RULE = "Patrols 6"


@dataclass(frozen=True)
class LightPrecipitation(Special):
    name = "light precipitation"
    holds = "all"
    about = "{{ it.name|capitalize }}: {{ it.modifier }} to Fire Strength, or for ordnance To Hit."
    modifier: ClassVar[int] = -1
    rule: ClassVar[str] = RULE

    @modify(Attack)
    def weaken_attack(self, game: Game, attack: Attack) -> None:
        if attack.kind != "ordnance":  # which has paid To Hit, as under Smoke
            attack.strength.add(self.name, self.modifier, self.rule)

    @modify(ToHit)
    def lower_to_hit(self, game: Game, to_hit: ToHit) -> None:
        to_hit.tally.add(self.name, self.modifier, self.rule)

    def remarks(self, game: Game, seat: int) -> list[str]:
        return [f"{self.name.capitalize()}: {self.modifier} to fire and To Hit."]


@dataclass(frozen=True)
class HeavyPrecipitation(LightPrecipitation):
    name = "heavy precipitation"
    modifier: ClassVar[int] = -2


@dataclass(frozen=True)
class ExtremeTemperatures(Special):
    name = "extreme temperatures"
    holds = "all"
    about = """Extreme temperatures: entrenching needs a number one higher. After each of your turns, one of your men
        is drawn for a morale check. Failing it pins him, wounds him if he is pinned, and kills him if he is wounded."""
    news = {
        ExposureGroupEvent: """@item The weather fell on {{ g(e.group) }}: #{{ e.drawn["card"] }} shows {{ e.position }}
            of {{ e.column }} [{{ rule }}].""",
        ExposureEvent: """@item{{ "" if e.passed else ".grave" }} {{ e.man }} of {{ g(e.group) }} faced the weather:
            {{ drawn(e.drawn) }} is {{ "" if e.passed else "not " }}under his Morale of {{ e.morale }},
            {{ "and he bore it" if e.passed else "and he was PINNED" if e.effect == "pin" else "and he gave way" }}
            [{{ rule }}].""",
    }

    @modify(Value.ENTRENCH)
    def raise_digging_number(self, game: Game, number: Number) -> None:
        number.value += 1  # so the desert's 1 becomes a 2

    @on(TurnEnds)
    def expose_one_man(self, game: Game, turn: TurnEnds) -> Procedure:
        groups = [group for group in turn.side.groups if group.infantry and not group.surrendered]
        if turn.side.seat != game.active or not groups:
            return
        group = _pick_group(game, groups)
        if not game.stopped:  # 16.3
            man = deck.pick(game, group, group.infantry, "the weather")
            if not game.stopped:
                yield from _expose(game, group, man)
        yield from clean_up(game)

    def remarks(self, game: Game, seat: int) -> list[str]:
        return ["Extreme temperatures: one man checks morale after each turn."]


def _pick_group(game: Game, groups: list[Group]) -> Group:
    if len(groups) == 1:
        return groups[0]  # 2.2
    card = deck.draw(game, number=False)
    position = card.position(len(groups))
    game.tell(ExposureGroupEvent(RULE, group=groups[position - 1], drawn=card, column=len(groups), position=position))
    return groups[position - 1]


def _expose(game: Game, group: Group, man: Man) -> Procedure:
    card, limit = deck.draw(game), morale(group, man)
    passed = card.rnc < limit  # 20.21
    effect: ExposureEffect = "none" if passed else "kill" if man.wounded else "wound" if man.pinned else "pin"
    game.tell(ExposureEvent(RULE, group=group, man=man, drawn=card, morale=limit, passed=passed, effect=effect))
    if effect == "kill":
        yield from lose(game, group, man, "killed", None, RULE)
    elif effect == "wound":
        yield from wound(game, group, man, None, RULE)
    elif effect == "pin":
        yield from apply_pin_result(game, group, man, card, None)


@dataclass(frozen=True)
class MuddyGround(Special):
    name = "muddy ground"
    holds = "all"
    about = """Muddy ground: a move needs a black number, unless its card is a Ford. On red, an advance or retreat goes
        sideways, and a sideways move is lost. Guns cannot move, vehicles check for Bog with each Movement card, and
        entrenching needs a number one higher."""
    news = {
        FootingEvent: """@item {{ G(e.group) }} set out through the mud with #{{ e.card }}, needing black:
            {{ drawn(e.drawn) }}, {{ "firm going" if e.firm else "stuck, and the card is lost" if e.stuck
            else "it slid sideways" }} [{{ rule }}].""",
    }

    @modify(Value.ENTRENCH)
    def raise_digging_number(self, game: Game, number: Number) -> None:
        number.value += 1  # so the desert's 1 becomes a 2

    @check_action(Action)
    def refuse_gun_moves(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if group.guns and isinstance(action, Move | Swap):
            raise Illegal(RULE, "a gun cannot be moved in muddy ground")

    @modify(MoveDirection)
    def draw_for_footing(self, game: Game, move: MoveDirection) -> None:
        group, card = move.group, move.card
        if game.stopped or fords_surely(game, game.sides[group.seat], card):
            return
        drawn = deck.draw(game)
        stuck = drawn.red and move.way == SIDEWAYS
        game.tell(FootingEvent(RULE, group=group, card=card, drawn=drawn, firm=not drawn.red, stuck=stuck))
        if drawn.red:
            move.way, move.wasted = SIDEWAYS, stuck

    @on(GroupMoved)
    def bog_on_moving(self, game: Game, moved: GroupMoved) -> None:
        if "jungle" not in game.terms.conditions:  # where 47.6 has made this same check
            check_bog(game, moved.group, RULE)

    def remarks(self, game: Game, seat: int) -> list[str]:
        return ["Muddy ground: a move needs a black number or a Ford."]


WEATHERS = tuple(each.name for each in (LightPrecipitation, HeavyPrecipitation, ExtremeTemperatures, MuddyGround))
