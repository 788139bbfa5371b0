"""Limits on how a side forms its groups (3.2)."""

from dataclasses import dataclass

from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import ProposedLineUp
from referee.rules.model.hooks import Special, check, modify
from referee.rules.model.questions import Illegal
from referee.rules.model.state import Game, Number
from referee.rules.sequence.setup import FRONT


@dataclass(frozen=True)
class Formation(Special):
    name = "formation"
    about = """forms {{ it.fewest }}{{ " to %d" % it.most if it.most > it.fewest }} group{{ "s" if it.most > 1 }}
        {{- ", from letter " ~ it.first if it.first != "A" }}
        {{- ", of at least %d men" % it.least if it.least }}
        {{- (" and" if it.least else ", of") ~ " at most %d men" % it.largest if it.largest }}."""
    fewest: int = 2
    most: int = len(FRONT)
    first: str = "A"
    least: int = 0  # men in a group, if not as usual
    largest: int = 0

    def check_figures(self) -> None:
        if self.first not in list(FRONT) or not 1 <= self.fewest <= self.most <= len(FRONT) - FRONT.index(self.first):
            raise ValueError("a side forms 1 to 4 groups, within the letters A to D")

    @modify(Value.FEWEST_GROUPS)
    def set_fewest(self, game: Game, number: Number) -> None:
        number.value = self.fewest

    @modify(Value.MOST_GROUPS)
    def set_most(self, game: Game, number: Number) -> None:
        number.value = self.most

    @modify(Value.LETTERS_SKIPPED)
    def set_first_letter(self, game: Game, number: Number) -> None:
        number.value = FRONT.index(self.first)

    @modify(Value.LARGEST_GROUP)
    def set_largest(self, game: Game, number: Number) -> None:
        number.value = self.largest or number.value

    @check(ProposedLineUp)
    def refuse_small_groups(self, game: Game, line_up: ProposedLineUp) -> None:
        for letter, men in line_up.groups.items() if line_up.side.seat == self.seat else ():
            if len(men) < self.least and not men[0].afv:
                raise Illegal("2.4", f"group {letter} has {len(men)}, and here a group needs {self.least} men")
