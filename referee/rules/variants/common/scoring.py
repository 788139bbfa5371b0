"""Other ways of counting victory points (16.4) and of breaking (16.5)."""

from dataclasses import dataclass

from referee.rules.model.doctrine import Doctrine
from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import ChitScore, Win
from referee.rules.model.hooks import Special, modify
from referee.rules.model.state import Game, Number
from referee.rules.model.terrain_types import NONE
from referee.rules.sequence.victory import points


@dataclass(frozen=True)
class Scoring(Special):
    name = "scoring"
    holds = "all"
    about = """Men score for their range chit only at chit {{ it.from_chit }} or beyond.
        {% if not it.vehicles %}Vehicles score nothing, whether alive or destroyed.{% endif %}
        {% if it.prisoner %}A prisoner is worth {{ it.prisoner }} points.{% endif %}"""
    from_chit: int
    vehicles: bool = True
    prisoner: int = 0  # if not as in 32.1

    @modify(Value.VEHICLES_SCORE)
    def score_vehicles(self, game: Game, number: Number) -> None:
        number.value = self.vehicles

    @modify(Value.CAPTURED_POINTS)
    def score_prisoners(self, game: Game, number: Number) -> None:
        number.value = self.prisoner or number.value

    @modify(ChitScore)
    def limit_scoring_groups(self, game: Game, score: ChitScore) -> None:
        if score.group.chit < self.from_chit or (score.group.afv and not self.vehicles):
            score.times = NONE

    def remarks(self, game: Game, seat: int) -> list[str]:
        return [] if game.setting_up else [f"Range chits score only from chit {self.from_chit}."]


@dataclass(frozen=True)
class WinsTies(Special):
    name = "wins ties"
    about = "wins if the points are level."
    endings = {"wins ties": "the fight ended with the points level"}

    def winner(self, game: Game) -> Win | None:
        if not game.stopped or game.terms.scenario.at_time != "points":
            return None
        own = self.side(game)
        best = max(points(game, other).total for other in game.rivals(own.seat))
        return (own.seat, self.name, "16.4") if not own.out and points(game, own).total == best else None

    def remarks(self, game: Game, seat: int) -> list[str]:
        return [] if game.setting_up else [f"The {self.side(game).nation.title()} side wins if the points are level."]


@dataclass(frozen=True)
class BreaksOver(Special):
    name = "breaks over"
    holds = "either"
    about = "breaks only when it has lost more than {{ it.percent }}% of its cards."
    percent: int
    rule: str = "2.4"

    def check_figures(self) -> None:
        if not 0 < self.percent < 100:
            raise ValueError("percent is 1 to 99")

    def modify_doctrine(self, doctrine: Doctrine) -> Doctrine:
        return doctrine.but(breaks=("pass", self.percent, self.rule))


@dataclass(frozen=True)
class NoPrisoners(Special):
    name = "no prisoners"
    holds = "all"
    sets = {Value.TAKEN_ALIVE: 0, Value.TAKEN_ROUTING: 0}
    about = "No prisoners are taken."


@dataclass(frozen=True)
class NeverBreaks(Special):
    name = "never breaks"
    holds = "either"
    about = "does not break, but fights to the last man."

    def modify_doctrine(self, doctrine: Doctrine) -> Doctrine:
        return doctrine.but(breaks=("reach", 100, "2.4"))
