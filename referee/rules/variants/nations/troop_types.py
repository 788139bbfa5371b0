"""Partisans and Marines (37, 46), and men who never panic."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from referee.rules.cardplay.hand import holding, need
from referee.rules.combat.casualties import Panic
from referee.rules.combat.fire import Fire
from referee.rules.men.leaders import RANKING
from referee.rules.model.forces import EARLY_LEADERS, Role
from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import Harm
from referee.rules.model.hooks import Special, at, check_action, check_order, modify
from referee.rules.model.questions import Illegal, enemy_group
from referee.rules.model.state import Game, Group, Man, Number, Side
from referee.rules.sequence.action import Action
from referee.rules.sequence.setup import waiting_men
from referee.rules.variants.nations.events import StandsFastEvent


@dataclass(frozen=True)
class Partisans(Special):
    name = "partisans"
    holds = ""
    terrain: ClassVar[Mapping[str, str]] = {"minefield": "booby trap"}  # 37.6
    untrained: ClassVar[bool] = True  # 37.1 holds

    @at(Stage.BEFORE_SET_UP)
    def make_partisans(self, game: Game) -> None:
        for side in game.sides:
            if side.seat == self.seat:
                side.snipers = 2  # 37.4
                men = waiting_men(side) if self.untrained else []
                for man in men:
                    man.panic -= 1  # 37.1
                for man in [man for role in RANKING for man in men if man.leads == role][1:]:
                    man.leads = ""  # 37.1

    @modify(Value.CONCEALMENT)
    def hide_better(self, game: Game, number: Number) -> None:
        number.value += 1  # 37.2

    @modify(Value.FORD, Value.MARSH_MOVES)
    def cross_wet_ground(self, game: Game, number: Number) -> None:
        number.value = 1  # 37.3

    @modify(Value.AMBUSH)
    def allow_ambush(self, game: Game, number: Number) -> None:
        number.value = 1  # 37.5

    @check_action(Action)
    def limit_actions(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if side.seat != self.seat:
            return
        most = max(len(side.groups) - 1, 1)
        if self.untrained and side.actions + 1 + bool(action.partner()) > most:
            raise Illegal("37.1", f"partisans in {len(side.groups)} groups take at most {most} in actions a turn")
        if isinstance(action, Fire) and action.ambush is not None:
            need(game, side, action.ambush, "concealed")
            holding(side, action.ambush, *action.cards)
            if group.moves or group.ground.creep[0] >= 0:
                raise Illegal("37.5", "an ambush is made by a halted group in Woods or Brush")
            if group.pinned or enemy_group(game, side, action.target).pinned:
                raise Illegal("37.5", "there is no ambush while a man in either group is pinned")


@dataclass(frozen=True)
class Marines(Special):
    name = "marines"
    holds = ""

    @at(Stage.BEFORE_SET_UP)
    def make_marines(self, game: Game) -> None:
        side = self.side(game)
        for man in waiting_men(side) if self.name in side.doctrine.specials else ():
            make_marine(game, side, man)


def make_marine(game: Game, side: Side, man: Man) -> None:
    if man.morale == 1:
        man.morale, man.panic, man.rout = 2, 3, 3  # 46.2
    early = any(number in game.terms.armies[side.seat].men for number in EARLY_LEADERS)
    if early and man.weapon and man.weapon.type == "american/semi-automatic rifle":
        man.weapon.type = "american/bolt-action rifle"  # 46.5


@dataclass(frozen=True)
class NeverPanics(Special):
    name = "never panics"
    about = (
        """has {{ it.only ~ "s" if it.only else "men" }} who can be pinned but never panic, and cannot be given up."""
    )
    news = {StandsFastEvent: "@detail {{ e.man }} stood fast, still pinned [{{ rule }}]"}
    only: Role = ""
    rule: str = "2.4"

    def _steady(self, seat: int, man: Man) -> bool:
        return seat == self.seat and self.only in ("", man.leads)

    @check_order(Panic)
    def refuse_giving_up(self, game: Game, side: Side, order: Panic) -> None:
        for _, man in side.men():
            if order.man == man.number and self._steady(side.seat, man):
                raise Illegal(self.rule, f"in this scenario {man.name} never panics")

    def replace_harm(self, game: Game, harm: Harm) -> bool:
        if steady := harm.kind == "panic" and self._steady(harm.group.seat, harm.man):
            game.tell(StandsFastEvent(self.rule, group=harm.group, man=harm.man))
        return steady
