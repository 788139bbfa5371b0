"""Seats that fight on one side, each with its own hand and its own turn."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import ProposedLineUp
from referee.rules.model.hooks import Special, at, check
from referee.rules.model.questions import Illegal
from referee.rules.model.state import LETTERS, Game, Side
from referee.rules.sequence.setup import frontage


def _same_role(game: Game, side: Side) -> list[Side]:
    parts = game.terms.scenario.sides
    return [other for other in game.sides if other is not side and parts[other.seat].role == parts[side.seat].role]


def line_up_allies(game: Game, seats: Sequence[int], leading: Collection[int] = ()) -> list[int]:
    """These seats with allies together: any that is `leading`, and then from the left."""

    def place(seat: int) -> tuple[int, bool, int]:
        side = game.sides[seat]
        return min(map(game.order.index, side.team)), seat not in leading, LETTERS.index(frontage(game, side)[0])

    return sorted(seats, key=place)


@dataclass(frozen=True)
class Allies(Special):
    """Sides with the same role are allies. They stand side by side, and play one after another from the left."""

    name = "allies"
    holds = "all"
    about = """Sides with the same role are allies, each with its own hand, letters and turn. They cannot attack each
        other, and win or lose together. A squad that breaks leaves the table, and its ally fights on."""

    @at(Stage.BEFORE_SET_UP)
    def join_sides(self, game: Game) -> None:
        for side in game.sides:
            side.allies = tuple(other.seat for other in _same_role(game, side))
        game.order = line_up_allies(game, game.order)
        game.active = game.order[0]

    @check(ProposedLineUp)
    def keep_letters_apart(self, game: Game, line_up: ProposedLineUp) -> None:
        for ally in _same_role(game, line_up.side):
            if not {*frontage(game, line_up.side)}.isdisjoint(frontage(game, ally)):
                raise Illegal("2.4", 'allies need different letters: give each the rule "formation"')
