"""Michael Nagel's weathers, from step 6 of "Meeting of Patrols ... Again?!". The fifth, dry, changes nothing."""

from dataclasses import dataclass
from typing import ClassVar

from referee.rules.cardplay import deck
from referee.rules.combat.attack import Attack
from referee.rules.combat.casualties import frighten, lose, wound
from referee.rules.men.values import morale
from referee.rules.model.hooks import Special
from referee.rules.model.questions import Illegal, Procedure
from referee.rules.model.state import Game, Group, Man, Side, Tally
from referee.rules.movement.moves import SIDEWAYS, Move, Swap, fords_surely
from referee.rules.sequence.action import Action
from referee.rules.sequence.cleanup import aftermath
from referee.rules.vehicles.damage import check_bog

RULE = "Patrols 6"


@dataclass(frozen=True)
class LightPrecipitation(Special):
    name = "light precipitation"
    holds = "all"
    about = "{{ it.name|capitalize }}: {{ it.modifier }} to Fire Strength, or for ordnance To Hit."
    modifier: ClassVar[int] = -1
    rule: ClassVar[str] = RULE

    def modify_attack(self, game: Game, attack: Attack) -> None:
        if attack.kind != "ordnance":  # which has paid To Hit, as under Smoke
            attack.strength.add(self.name, self.modifier, self.rule)

    def modify_to_hit(self, game: Game, group: Group, target: Group, to_hit: Tally) -> None:
        to_hit.add(self.name, self.modifier, self.rule)

    def remark(self, game: Game) -> str:
        return f"{self.name.capitalize()}: {self.modifier} to fire and To Hit."


@dataclass(frozen=True)
class HeavyPrecipitation(LightPrecipitation):
    name = "heavy precipitation"
    modifier: ClassVar[int] = -2


def _harder_digging(name: str, value: int) -> int:
    """A 0 becomes a 1, and the desert's 1 a 2."""
    return value + (name == "entrench")


@dataclass(frozen=True)
class ExtremeTemperatures(Special):
    name = "extreme temperatures"
    holds = "all"
    about = """Extreme temperatures: entrenching needs a number one higher. After each of your turns, one of your men
        is drawn for a morale check. Failing it pins him, wounds him if he is pinned, and kills him if he is wounded."""
    news = {
        "exposure_group": """@item The weather fell on {{ g(e.group) }}: #{{ e.drawn["card"] }} shows {{ e.position }}
            of {{ e.column }} [{{ rule }}].""",
        "exposure": """@item{{ "" if e.passed else ".grave" }} {{ e.man }} of {{ g(e.group) }} faced the weather:
            {{ drawn(e.drawn) }} is {{ "" if e.passed else "not " }}under his Morale of {{ e.morale }},
            {{ "and he bore it" if e.passed else "and he was PINNED" if e.effect == "pin" else "and he gave way" }}
            [{{ rule }}].""",
    }

    def figure(self, game: Game, name: str, value: int) -> int:
        return _harder_digging(name, value)

    def turn_ends(self, game: Game, side: Side) -> Procedure:
        groups = [group for group in side.groups if group.infantry and not group.surrendered]
        if side.seat != game.active or not groups:
            return
        group = _pick_group(game, groups)
        if not game.stopped:  # 16.3
            man = deck.pick(game, group, group.infantry, "the weather")
            if not game.stopped:
                yield from _expose(game, group, man)
        yield from aftermath(game)

    def remark(self, game: Game) -> str:
        return "Extreme temperatures: one man checks morale after each turn."


def _pick_group(game: Game, groups: list[Group]) -> Group:
    if len(groups) == 1:
        return groups[0]  # 2.2
    card = deck.draw(game, number=False)
    position = card.position(len(groups))
    game.tell("exposure_group", RULE, group=groups[position - 1], drawn=card, column=len(groups), position=position)
    return groups[position - 1]


def _expose(game: Game, group: Group, man: Man) -> Procedure:
    card, limit = deck.draw(game), morale(group, man)
    passed = card.rnc < limit  # 20.21
    effect = "none" if passed else "kill" if man.wounded else "wound" if man.pinned else "pin"
    game.tell("exposure", RULE, group=group, man=man, drawn=card, morale=limit, passed=passed, effect=effect)
    if effect == "kill":
        yield from lose(game, group, man, "killed", None, RULE)
    elif effect == "wound":
        yield from wound(game, group, man, None, RULE)
    elif effect == "pin":
        yield from frighten(game, group, man, card, None)


@dataclass(frozen=True)
class MuddyGround(Special):
    name = "muddy ground"
    holds = "all"
    about = """Muddy ground: a move needs a black number, unless its card is a Ford. On red, an advance or retreat goes
        sideways, and a sideways move is lost. Guns cannot move, vehicles check for Bog with each Movement card, and
        entrenching needs a number one higher."""
    news = {
        "footing": """@item {{ G(e.group) }} set out through the mud with #{{ e.card }}, needing black:
            {{ drawn(e.drawn) }}, {{ "firm going" if e.firm else "stuck, and the card is lost" if e.stuck
            else "it slid sideways" }} [{{ rule }}].""",
    }

    def figure(self, game: Game, name: str, value: int) -> int:
        return _harder_digging(name, value)

    def forbid(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if group.guns and isinstance(action, Move | Swap):
            raise Illegal(RULE, "a gun cannot be moved in muddy ground")

    def divert(self, game: Game, group: Group, card: int, way: int) -> int | None:
        if game.stopped or fords_surely(game, game.sides[group.seat], card):
            return way
        drawn = deck.draw(game)
        stuck = drawn.red and way == SIDEWAYS
        game.tell("footing", RULE, group=group, card=card, drawn=drawn, firm=not drawn.red, stuck=stuck)
        return None if stuck else SIDEWAYS if drawn.red else way

    def moved(self, game: Game, group: Group) -> None:
        if "jungle" not in game.terms.conditions:  # where 47.6 has made this same check
            check_bog(game, group, RULE)

    def remark(self, game: Game) -> str:
        return "Muddy ground: a move needs a black number or a Ford."


WEATHERS = tuple(each.name for each in (LightPrecipitation, HeavyPrecipitation, ExtremeTemperatures, MuddyGround))
