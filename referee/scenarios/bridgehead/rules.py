"""A flak gun, scouts who move without a card, and a search for hidden Germans (Expand the Bridgehead 1, 2)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.combat.attack import Attack
from referee.rules.model.cards import NO_CARD
from referee.rules.model.hook_objects import GroupMoved
from referee.rules.model.hooks import Aim, Special, modify
from referee.rules.model.questions import Illegal, Procedure, listed
from referee.rules.model.state import Game, Group, Side
from referee.rules.movement import flanking
from referee.rules.movement.mines import check_minefield
from referee.rules.movement.moves import (
    ADVANCE,
    RETREAT,
    SIDEWAYS,
    check_range,
    give_up_position,
    lay_movement_card,
    unforded,
)
from referee.rules.sequence.action import Action
from referee.rules.variants.battlefield.hidden_groups import unexposed
from referee.rules.variants.common.victory_goals import Objective
from referee.scenarios.bridgehead.events import ScoutedEvent
from referee.stored import key

RULE = "Bridgehead 2"


@dataclass(frozen=True)
class FlakGun(Special):
    name = "flak gun"
    about = "has a flak gun, for which its vehicle stands. Its unboxed effect is doubled."
    card: int

    @modify(Attack)
    def double_effect(self, game: Game, attack: Attack) -> None:
        gun = attack.firer.afv
        unboxed = attack.kind == "ordnance" and not attack.at_armour
        if unboxed and gun and gun.weapon and (attack.firer.seat, gun.number) == (self.seat, self.card):
            attack.strength.add("flak gun", gun.weapon.spec.effect or 0, "Bridgehead 1")


@dataclass(frozen=True)
class Scout(Action, key="Scout"):
    way: Annotated[int, key("way")]
    untimely = (RULE, "only a scenario's scouts move without a card, in your own turn")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        scouts = next(each.men for each in game.specials.of(Scouts) if each.binds(side.seat))
        others = [man for man in group.men if man.number not in scouts]
        if len(others) == len(group.men) or len(others) > 1 or not all(man.leads for man in others):
            raise Illegal(RULE, "a group moves without a card only if it is scouts alone, or scouts and one leader")
        if group.pinned:
            raise Illegal("10.12", f"group {group.letter} cannot move while a man in it is pinned (5.1)")
        if group.wire:
            raise Illegal("13.34", f"group {group.letter} must first remove its Wire")
        if self.way == RETREAT and group.chit <= 0:
            raise Illegal("5.51", "a retreat from chit 0 or lower needs a Movement card with a red number")
        if self.way != SIDEWAYS:
            check_range(game, group, NO_CARD, self.way)

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        mines = group.laid if group.ground.mined else None
        give_up_position(game, group)
        drawn = deck.draw(game) if unforded(group) else None  # 8.53
        moves = not (drawn and drawn.red)
        if moves:
            lay_movement_card(game, side, group, NO_CARD, self.way)
        game.tell(ScoutedEvent(RULE, group=group, way=self.way, chit=group.chit, drawn=drawn))
        if moves:
            flanking.pass_by(game, group, self.way)
            game.announce(GroupMoved(group))
        if mines and not game.stopped:
            yield from check_minefield(game, group, mines)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        return (cls(group.letter, way) for way in (ADVANCE, SIDEWAYS, RETREAT))


@dataclass(frozen=True)
class Scouts(Special):
    name = "scouts"
    orders = (Scout,)
    about = """has scouts, cards {{ it.men|join(" and ") }}. A group of scouts alone, or with one leader, moves without
        a card, as its action: "C: scout forward", "scout sideways" or "scout back"."""
    news = {
        ScoutedEvent: """@item {{ G(e.group) }}{% if e.drawn %} drew {{ drawn(e.drawn) }} to ford, and{% endif %}
            {% if e.drawn and e.drawn['red'] %}stayed where it was{% else %}scouted
            {{ ("sideways at", "forward to", "back to")[e.way] }} chit {{ e.chit }}, with no card{% endif %}
            [{{ rule }}]."""
    }
    aim_words = "Its scouts move without a card only while they are a group apart, or with one leader."
    men: list[int]

    def aim(self, game: Game, seat: int) -> Aim | None:
        return {"kind": self.name, "apart": " ".join(map(str, self.men))} if seat == self.seat else None

    def remarks(self, game: Game, seat: int) -> list[str]:
        side = self.side(game)
        men = [man.name for man in (*side.muster.men, *(man for _, man in side.men())) if man.number in self.men]
        return [f"The {side.nation.title()} scouts: {listed(men)}."] if men else []


@dataclass(frozen=True)
class FindThem(Objective):
    name = "find them"
    holds = "side"
    about = "also wins at once when every hidden enemy group has been exposed."
    aim_words = "Also wins at once when every enemy group has been exposed."
    endings = {"find them": "the hidden groups were all found"}

    def met(self, game: Game, side: Side) -> bool:
        return not any(unexposed(game, group) for group in game.enemies(side.seat))
