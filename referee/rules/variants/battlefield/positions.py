"""Winning by standing where the enemy's groups began."""

from dataclasses import dataclass, field
from typing import Annotated

from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import GroupMoved
from referee.rules.model.hooks import Aim, at, on
from referee.rules.model.notes import RuleState
from referee.rules.model.state import Game, Group, Side
from referee.rules.movement.ranges import CLOSEST
from referee.rules.sequence.events import TerrainCapturedEvent
from referee.rules.variants.common.victory_goals import Objective
from referee.stored import key


@dataclass(slots=True)
class FirstPositions(RuleState):
    letters: Annotated[str, key("first positions")] = ""  # at the enemy's chit 0
    # By a group's id, the position whose terrain it has taken (20.8).
    captured: Annotated[dict[int, str], key("positions captured")] = field(default_factory=dict)


@dataclass(frozen=True)
class Occupy(Objective):
    name = "occupy"
    holds = "side"
    states = (FirstPositions,)
    about = """wins at once by occupying every position in which the enemy began, all at one time. A group occupies one
        by halting at chit 5 of that letter, or by taking its terrain (20.8), while no enemy group stands there."""
    aim_words = """To win at once: occupy every position in which the enemy began, each with a group halted at chit 5
        of its letter.{% if view.turn %} Still to take: {{ aim["left"].split()|join(", ") }}.{% endif %}"""
    endings = {"occupy": "the positions were occupied"}

    def _enemies_at_home(self, game: Game) -> list[Group]:
        return [group for group in game.enemies(self.side(game).seat) if group.chit == 0]

    @at(Stage.BEFORE_FIRST_TURN)
    def note_positions(self, game: Game) -> None:
        game.notes.of(FirstPositions).letters = "".join(group.letter for group in self._enemies_at_home(game))

    @on(TerrainCapturedEvent)
    def note_capture(self, game: Game, event: TerrainCapturedEvent) -> None:
        if event.group.seat == self.seat and (captor := self.side(game).group(event.group.letter)):
            captured = game.notes.of(FirstPositions).captured
            captured.pop(captor.id, None)
            if any(group.spot == event.target for group in self._enemies_at_home(game)):
                captured[captor.id] = event.target.letter

    @on(GroupMoved)
    def forget_capture(self, game: Game, moved: GroupMoved) -> None:
        game.notes.of(FirstPositions).captured.pop(moved.group.id, None)

    def occupied(self, game: Game, side: Side) -> set[str]:
        state = game.notes.of(FirstPositions)
        halted = [group for group in side.groups if group.men and not group.moves]  # 16.422
        held = {state.captured.get(group.id, group.file if group.chit == CLOSEST else "") for group in halted}
        return (held & {*state.letters}) - {group.file for group in self._enemies_at_home(game)}

    def left(self, game: Game, side: Side) -> list[str]:
        return sorted({*game.notes.of(FirstPositions).letters} - self.occupied(game, side))

    def met(self, game: Game, side: Side) -> bool:
        return bool(self.occupied(game, side)) and not self.left(game, side)

    def progress(self, game: Game, side: Side) -> Aim:
        left = " ".join(self.left(game, side))
        return {"left": left, "reach": CLOSEST, "cover": 0, "kill": left}
