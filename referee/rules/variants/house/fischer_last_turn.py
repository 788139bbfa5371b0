"""Fischer's tenth modification: the loser of a race to a range chit has one more turn."""

from dataclasses import dataclass
from typing import Annotated

from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import Victory, Win
from referee.rules.model.hooks import Special, at, modify
from referee.rules.model.notes import RuleState
from referee.rules.model.state import Game
from referee.rules.sequence.victory import broken, finish
from referee.rules.variants.common.victory_goals import Assemble, Foothold, Goal
from referee.rules.variants.house.events import GoalLostEvent, LastTurnEvent
from referee.stored import key

RULE = "Fischer 10"


@dataclass(slots=True)
class GoalReached(RuleState):
    # The seat, and the turn in which it got there.
    first: Annotated[tuple[int, int] | None, key("goal reached")] = None


def _first(game: Game) -> tuple[int, int] | None:
    return game.notes.of(GoalReached).first


def _goals(game: Game) -> list[Goal | Foothold]:
    return [special for special in game.specials.of(Special) if isinstance(special, Goal | Foothold)]


def _reached(game: Game, seat: int) -> str:
    """The name of the goal that this seat is at, if any. An assembly, once made, stands while its men do."""
    side, first = game.sides[seat], _first(game)
    noted = first is not None and first[0] == seat
    for goal in _goals(game):
        stands = noted and isinstance(goal, Assemble) and goal.there(game, side) >= goal.men
        if goal.binds(seat) and not side.out and (stands or goal.met(game, side)):
            return goal.name
    return ""


@dataclass(frozen=True)
class LastTurn(Special):
    name = "last turn"
    holds = "all"
    states = (GoalReached,)
    about = "When a side has its men at the range chit that wins, the enemy has one last turn."
    endings = {"last turn": "the last turn made it a draw"}
    news = {
        LastTurnEvent: "@item.grave {{ who(e.seat) }} reached the goal: the enemy has a last turn [{{ rule }}].",
        GoalLostEvent: "@item.grave {{ who(e.seat) }} lost the goal, and play goes on [{{ rule }}].",
    }

    @at(Stage.BEFORE_END_CHECK)
    def track_goal(self, game: Game) -> None:
        there = [side.seat for side in game.sides if not side.resigned and _reached(game, side.seat)]
        if first := _first(game):
            seat = first[0]
            if seat not in there:
                game.notes.of(GoalReached).first = None
                game.tell(GoalLostEvent(RULE, seat=seat))
            elif len(there) > 1 or broken(game.sides[seat]) or self._answered(game, seat):
                finish(game, [], "last turn", RULE)
        if there and not _first(game):
            seat = game.active if game.active in there else there[0]
            game.notes.of(GoalReached).first = seat, game.turn
            game.tell(LastTurnEvent(RULE, seat=seat))

    def _answered(self, game: Game, seat: int) -> bool:
        """Whether the enemy has met a victory condition of his own, other than by the clock."""
        return not game.stopped and any(
            (win := each.winner(game)) and win[0] != seat for each in game.specials.of(Special)
        )

    def winner(self, game: Game) -> Win | None:
        if not (first := _first(game)):
            return None
        seat = first[0]
        return (seat, goal, "16.42") if (goal := _reached(game, seat)) else None

    @modify(Victory)
    def wait_for_last_turn(self, game: Game, victory: Victory) -> None:
        first = _first(game)
        if first and not game.stopped and any(victory.win[1] == goal.name for goal in _goals(game)):
            seat, turn = first
            victory.postponed |= any(rival.last_turn <= turn for rival in game.rivals(seat))

    def remarks(self, game: Game, seat: int) -> list[str]:
        if game.result or not _goals(game):
            return []
        if not (first := _first(game)):
            return [f"By house rule, a win at a range chit is not at once: the enemy first has a last turn [{RULE}]."]
        nation = game.sides[first[0]].nation.title()
        return [f"LAST TURN: the {nation} side wins unless the enemy undoes or equals its goal, or breaks it [{RULE}]."]
