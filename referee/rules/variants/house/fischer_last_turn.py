"""Fischer's tenth modification: the loser of a race to a range chit has one more turn."""

from dataclasses import dataclass

from referee.rules.model.hooks import Special, Win
from referee.rules.model.state import Game
from referee.rules.sequence.victory import broken, finish
from referee.rules.variants.common.victory_goals import Assemble, Foothold, Goal

RULE = "Fischer 10"
NOTE = "goal reached"  # the seat, and the turn in which it got there


def _goals(game: Game) -> list[Goal | Foothold]:
    return [special for special in game.specials if isinstance(special, Goal | Foothold)]


def _reached(game: Game, seat: int) -> str:
    """The name of the goal that this seat is at, if any. An assembly, once made, stands while its men do."""
    side, noted = game.sides[seat], NOTE in game.notes and game.notes[NOTE][0] == seat
    for goal in _goals(game):
        stands = noted and isinstance(goal, Assemble) and goal.there(game, side) >= goal.men
        if goal.binds(seat) and not side.out and (stands or goal.met(game, side)):
            return goal.name
    return ""


@dataclass(frozen=True)
class LastTurn(Special):
    name = "last turn"
    holds = "all"
    about = "When a side has its men at the range chit that wins, the enemy has one last turn."
    endings = {"last turn": "the last turn made it a draw"}
    news = {
        "last_turn": "@item.grave {{ who(e.seat) }} reached the goal: the enemy has a last turn [{{ rule }}].",
        "goal_lost": "@item.grave {{ who(e.seat) }} lost the goal, and play goes on [{{ rule }}].",
    }

    def intervene(self, game: Game) -> None:
        there = [side.seat for side in game.sides if not side.resigned and _reached(game, side.seat)]
        if NOTE in game.notes:
            seat = game.notes[NOTE][0]
            if seat not in there:
                del game.notes[NOTE]
                game.tell("goal_lost", RULE, seat=seat)
            elif len(there) > 1 or broken(game.sides[seat]) or self._answered(game, seat):
                finish(game, [], "last turn", RULE)
        if there and NOTE not in game.notes:
            seat = game.active if game.active in there else there[0]
            game.notes[NOTE] = [seat, game.turn]
            game.tell("last_turn", RULE, seat=seat)

    def _answered(self, game: Game, seat: int) -> bool:
        """Whether the enemy has met a victory condition of his own, other than by the clock."""
        return not game.stopped and any((win := each.winner(game)) and win[0] != seat for each in game.specials)

    def winner(self, game: Game) -> Win | None:
        if NOTE not in game.notes:
            return None
        seat = game.notes[NOTE][0]
        return (seat, goal, "16.42") if (goal := _reached(game, seat)) else None

    def postpones(self, game: Game, win: Win) -> bool:
        if NOTE not in game.notes or game.stopped or all(win[1] != goal.name for goal in _goals(game)):
            return False
        seat, turn = game.notes[NOTE]
        return any(rival.last_turn <= turn for rival in game.rivals(seat))

    def remark(self, game: Game) -> str:
        if game.result or not _goals(game):
            return ""
        if NOTE not in game.notes:
            return f"By house rule, a win at a range chit is not at once: the enemy first has a last turn [{RULE}]."
        nation = game.sides[game.notes[NOTE][0]].nation.title()
        return f"LAST TURN: the {nation} side wins unless the enemy undoes or equals its goal, or breaks it [{RULE}]."
