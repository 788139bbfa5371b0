"""Don Hawthorne's Chinese, and the minor powers of Jim Burnett's "Cold Front"."""

from dataclasses import dataclass

from referee.rules.model.hook_kinds import Stage, Value
from referee.rules.model.hook_objects import TakingTerrain
from referee.rules.model.hooks import Special, at, check, check_action, modify
from referee.rules.model.questions import Illegal
from referee.rules.model.state import Game, Group, Number, Side
from referee.rules.movement.moves import SIDEWAYS, Move, fords_surely
from referee.rules.sequence.action import Action
from referee.rules.sequence.setup import waiting_men
from referee.rules.variants.conditions.year import year_of

IN_MIDSTREAM = ("Chinese 3", "without a Ford, the Chinese leave a Stream with two sideways Movement cards")


def _leaders(side: Side) -> int:
    return sum(bool(man.leads) and not man.pinned for _, man in side.men())


@dataclass(frozen=True)
class Chinese(Special):
    name = "chinese"
    holds = ""

    def _wading(self, game: Game, group: Group) -> bool:
        if group.seat != self.seat or not group.ground.ford or not group.moves:
            return False
        return not fords_surely(game, self.side(game), group.moves[0].card)

    @check_action(Action)
    def limit_actions(self, game: Game, side: Side, group: Group, action: Action) -> None:
        if side.seat == self.seat and side.actions + 1 + bool(action.partner()) > (most := _leaders(side)):
            raise Illegal("Chinese 4", f"you have one action a turn for each unpinned leader, which makes {most}")
        if isinstance(action, Move) and action.way != SIDEWAYS and self._wading(game, group):
            raise Illegal(*IN_MIDSTREAM)

    @check(TakingTerrain)
    def keep_in_stream(self, game: Game, taking: TakingTerrain) -> None:
        if self._wading(game, taking.group):
            raise Illegal(*IN_MIDSTREAM)

    @modify(Value.DETOUR)
    def report_wading(self, game: Game, number: Number) -> None:
        if number.group and self._wading(game, number.group):
            number.value = 1

    def remarks(self, game: Game, seat: int) -> list[str]:
        side = self.side(game)
        if game.setting_up:
            return []
        wading = [f"{side.nation.title()} {group.letter}" for group in side.groups if self._wading(game, group)]
        said = [f"{side.nation.title()} actions a turn: {_leaders(side)}, one for each unpinned leader."]
        return said + [f"{group} needs a second sideways card to leave the Stream." for group in wading]


@dataclass(frozen=True)
class MinorPower(Special):
    name = "minor power"
    holds = ""

    def _outmatched(self, game: Game) -> bool:
        return "german" in self.side(game).enemies and year_of(game) in (1939, 1940)

    @at(Stage.BEFORE_SET_UP)
    @at(Stage.CLEANUP)
    def lower_morale(self, game: Game) -> None:
        side = self.side(game)
        for man in (*(man for _, man in side.men()), *waiting_men(side)) if self._outmatched(game) else ():
            if not man.machine:
                man.change("morale", "outmatched", -1, "Minor powers")
                man.change("panic", "outmatched", -1, "Minor powers")

    def remarks(self, game: Game, seat: int) -> list[str]:
        said = f"{self.side(game).nation.title()} Morale and Panic are 1 lower, against Germans before 1941."
        return [said] * self._outmatched(game)
