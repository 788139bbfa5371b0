"""A squad leader who fights on after his squad has broken (The Colmar Pocket's optional rule)."""

from dataclasses import dataclass
from typing import Annotated

from referee.rules.combat.casualties import lose
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hooks import Special, at
from referee.rules.model.notes import RuleState
from referee.rules.model.questions import Procedure
from referee.rules.model.state import Game, Man
from referee.rules.sequence.cleanup import clean_up
from referee.rules.sequence.victory import broken
from referee.scenarios.colmar.events import LastStandEvent
from referee.stored import key


@dataclass(slots=True)
class StandState(RuleState):
    begun: Annotated[bool, key("last stand")] = False


@dataclass(frozen=True)
class LastStand(Special):
    name = "last stand"
    states = (StandState,)
    about = """does not lose by breaking while its SL lives. The other men then rout, and he and any vehicle fight on
        until he is lost."""
    news = {
        LastStandEvent: "@item.grave {{ whose(e.seat).title() }} squad broke, but {{ e.man }} FIGHTS ON [{{ rule }}]."
    }

    def _leader(self, game: Game) -> Man | None:
        return next((man for _, man in self.side(game).men() if man.leads == "SL"), None)

    @at(Stage.BEFORE_END_CHECK)
    def put_off_breaking(self, game: Game) -> None:
        side, state, leader = self.side(game), game.notes.of(StandState), self._leader(game)
        if leader and not state.begun and broken(side) and not side.resigned:
            state.begun = True
            side.grit += len(game.terms.armies[side.seat].men)
            game.tell(LastStandEvent("16.5", seat=side.seat, man=leader))
        elif state.begun and not leader:
            side.grit = 0

    @at(Stage.AFTER_END_CHECK)
    def rout_the_others(self, game: Game) -> Procedure:
        side, leader = self.side(game), self._leader(game)
        if game.notes.of(StandState).begun and (
            men := [each for each in side.men() if each[1] is not leader and not each[1].afv]
        ):
            for group, man in men:
                yield from lose(game, group, man, "routed", None, "16.5")
            yield from clean_up(game)

    def remarks(self, game: Game, seat: int) -> list[str]:
        if not (leader := self._leader(game)) or game.setting_up:
            return []
        whose, begun = self.side(game).nation.title(), game.notes.of(StandState).begun
        if begun:
            return [f"The {whose} squad has broken, and loses when {leader.name} is lost."]
        return [f"If the {whose} squad breaks, {leader.name} fights on."]
