"""Other ways of counting victory points (16.4) and of breaking (16.5)."""

from dataclasses import dataclass

from referee.rules.model.forces import Doctrine
from referee.rules.model.hooks import Special, Win
from referee.rules.model.state import Game, Group
from referee.rules.model.terrain_types import NONE, Modifier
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

    def figure(self, game: Game, name: str, value: int) -> int:
        return {"vehicles score": self.vehicles, "captured points": self.prisoner or value}.get(name, value)

    def scores(self, game: Game, group: Group, times: Modifier) -> Modifier:
        return times if group.chit >= self.from_chit and (self.vehicles or not group.afv) else NONE

    def remark(self, game: Game) -> str:
        return "" if game.setting_up else f"Range chits score only from chit {self.from_chit}."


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

    def remark(self, game: Game) -> str:
        return "" if game.setting_up else f"The {self.side(game).nation.title()} side wins if the points are level."


@dataclass(frozen=True)
class NeverBreaks(Special):
    name = "never breaks"
    holds = "either"
    about = "does not break, but fights to the last man."

    def amend(self, doctrine: Doctrine) -> Doctrine:
        return doctrine.but(breaks=("reach", 100, "2.4"))
