"""What is stored of a tournament."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from referee.stored import StoredModel, key
from referee.tournament.formats import TournamentFormat

FORMAT = 1
Phase = Literal["open", "playing", "over", "cancelled"]
# "table" is a round robin or Swiss. A knock-out has only "winners".
Part = Literal["teaching", "table", "winners", "losers", "final"]
Purpose = Literal["seeds", "sides", "tie", "squads"]
Leaving = Literal["withdrew", "removed", "no-show", "unreachable", "forgotten"]


class SquadList(StoredModel):
    """A force that an entrant has handed in, for others to play."""

    nation: Annotated[str, key("nation")]
    purchase: Annotated[str, key("purchase")]  # in the referee's own spelling
    points: Annotated[int, key("points")]


class Entrant(StoredModel):
    address: Annotated[str, key("address")]  # empty once he is forgotten
    division: Annotated[int, key("division")] = 0
    seed: Annotated[int, key("seed")] = 0  # from 1, once it has started
    left: Annotated[Leaving | None, key("left")] = None
    qualified: Annotated[int, key("qualified")] = 0  # his seed in the knock-out after a cut
    squads: Annotated[list[SquadList], key("squads")] = []


class SeatResult(StoredModel):
    """What one seat played, and how well."""

    nation: Annotated[str, key("nation")]
    role: Annotated[str, key("role")] = ""
    troops: Annotated[str, key("troops")] = ""
    victory_points: Annotated[int, key("victory_points")] = 0
    casualty_points: Annotated[int, key("casualty_points")] = 0  # those of them that are for the enemy's losses


class GameResult(StoredModel):
    # A forfeit was not played. A void game has no result.
    outcome: Annotated[Literal["won", "drawn", "forfeit", "void"], key("outcome")]
    winner: Annotated[int | None, key("winner")] = None  # a player, not a seat
    by: Annotated[Literal["break", "conditions"] | None, key("by")] = None
    scenario: Annotated[str, key("scenario")] = ""
    seats: Annotated[list[SeatResult], key("seats")] = []  # empty if the sides were never settled


class TournamentGame(StoredModel):
    players: Annotated[tuple[int, int], key("players")]  # by seat
    kind: Annotated[Literal["first", "second", "play-off"], key("kind")] = "first"
    replay: Annotated[bool, key("replay")] = False  # of a void game
    id: Annotated[str, key("id")] = ""  # until it is opened
    opened: Annotated[datetime | None, key("opened")] = None
    deadline: Annotated[datetime | None, key("deadline")] = None
    reminded: Annotated[bool, key("reminded")] = False
    result: Annotated[GameResult | None, key("result")] = None
    # In a squad swap, by seat: the entrant who handed the squad in, and its place among his.
    squads: Annotated[list[tuple[int, int]], key("squads")] = []


class Pairing(StoredModel):
    players: Annotated[tuple[int, ...], key("players")]  # one alone has a bye
    part: Annotated[Part, key("part")]
    terms: Annotated[str, key("terms")] = ""
    games: Annotated[list[TournamentGame], key("games")] = []
    want_second: Annotated[list[int], key("want_second")] = []
    winner: Annotated[int | None, key("winner")] = None  # who goes on, in a knock-out
    by_lot: Annotated[bool, key("by_lot")] = False

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1

    @property
    def eliminates(self) -> bool:
        return self.part not in ("teaching", "table")

    def other(self, player: int) -> int:
        return self.players[self.players[0] == player]


class TournamentRound(StoredModel):
    number: Annotated[int, key("number")]  # 0 for the teaching games
    pairings: Annotated[list[Pairing], key("pairings")]


class LotDrawn(StoredModel):
    """One roll of the tournament's dice. Its faces follow from its number."""

    dice: Annotated[str, key("dice")]
    purpose: Annotated[Purpose, key("purpose")]
    round: Annotated[int, key("round")]
    players: Annotated[list[int], key("players")]  # whom the dice are for, in their order
    time: Annotated[datetime, key("time")]


class Unsent(StoredModel):
    """A mail that an entrant is still to get. `about` names its macro."""

    player: Annotated[int, key("player")]
    about: Annotated[str, key("about")]
    round: Annotated[int, key("round")] = 0


class Tournament(StoredModel):
    format: Annotated[int, key("format")] = Field(FORMAT, le=FORMAT)
    name: Annotated[str, key("name")]
    origin: Annotated[str, key("origin")]  # the mail that created it
    organiser: Annotated[str, key("organiser")]  # empty once he is forgotten
    rules: Annotated[TournamentFormat, key("rules")]
    created: Annotated[datetime, key("created")]
    phase: Annotated[Phase, key("phase")] = "open"
    entrants: Annotated[list[Entrant], key("entrants")] = []
    rounds: Annotated[list[TournamentRound], key("rounds")] = []
    lots: Annotated[list[LotDrawn], key("lots")] = []
    unsent: Annotated[list[Unsent], key("unsent")] = []
    steps: Annotated[int, key("steps")] = 0  # of the desk's work on it
    fault: Annotated[str, key("fault")] = ""  # why its games cannot be opened, as the organiser has been told

    def number_of(self, address: str) -> int | None:
        return next((at for at, each in enumerate(self.entrants) if address and each.address == address), None)

    def divisions(self) -> list[int]:
        """Those that have players."""
        return sorted({each.division for each in self.entrants})

    def players_in(self, division: int) -> list[int]:
        """By seed."""
        found = [at for at, each in enumerate(self.entrants) if each.division == division]
        return sorted(found, key=lambda player: self.entrants[player].seed)

    def present(self, players: list[int] | tuple[int, ...]) -> list[int]:
        return [player for player in players if not self.entrants[player].left]

    def rounds_of(self, division: int, *parts: Part) -> list[list[Pairing]]:
        """The division's pairings of these parts, for each round that has any."""
        rounds = (
            [p for p in each.pairings if p.part in parts and self.entrants[p.players[0]].division == division]
            for each in self.rounds
        )
        return [pairings for pairings in rounds if pairings]

    def games(self) -> Iterator[tuple[TournamentRound, Pairing, TournamentGame]]:
        """The latest first."""
        return ((each, p, game) for each in self.rounds[::-1] for p in each.pairings for game in p.games)

    def unfinished(self) -> list[tuple[Pairing, TournamentGame]]:
        pairings = self.rounds[-1].pairings if self.phase == "playing" else []
        return [(pairing, game) for pairing in pairings for game in pairing.games if not game.result]
