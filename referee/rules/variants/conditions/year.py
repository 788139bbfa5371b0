"""The year in which a game is fought, where a challenge, a scenario or a draw has named one."""

from dataclasses import dataclass

from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hooks import Special, at
from referee.rules.model.state import Game
from referee.rules.model.terms import YEARS
from referee.rules.sequence.setup import DrawnYear


@dataclass(frozen=True)
class Year(Special):
    """Of two, the later holds: a challenge's comes after its scenario's."""

    name = "year"
    holds = "all"
    about = "The year is {{ it.year }}."
    year: int

    def check_figures(self) -> None:
        if self.year not in YEARS:
            raise ValueError(f"the year is one of {YEARS[0]} to {YEARS[-1]}")

    @at(Stage.BEFORE_SET_UP)
    def note_year(self, game: Game) -> None:
        game.notes.of(DrawnYear).year = f"{self.year}b"


def year_of(game: Game, usual: int = 0) -> int:
    named = game.specials.of(Year)
    return named[-1].year if named else int(game.notes.of(DrawnYear).year[:4] or usual)
