"""A tournament's format. Its keys are those of a format file, and each tournament stores its own copy."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from referee.stored import StoredModel, key

System = Literal["round robin", "swiss", "knockout", "double elimination"]
TieBreak = Literal["buchholz", "sonneborn-berger", "head to head", "wins", "margin"]
Score = Literal["win", "draw", "loss"]
LONGEST_TERMS = 400  # characters
Points = Annotated[float, Field(ge=-10_000, le=10_000)]
Words = Annotated[str, Field(min_length=1, max_length=LONGEST_TERMS)]  # a game's terms, as in a challenge
Label = Annotated[str, Field(pattern=r"^[^\n\r:,]{1,60}$")]

MOST_SWISS_ROUNDS = 12
LONGEST_ROUND = 365  # days


class FormatPart(StoredModel):
    model_config = ConfigDict(frozen=True)


class PointsRow(FormatPart):
    """Points for one player's game. A condition that is left out always holds."""

    result: Annotated[Score | None, key("result")] = None
    by: Annotated[Literal["break", "conditions"] | None, key("by")] = None  # how the game was won
    scenario: Annotated[str, key("scenario")] = ""
    nation: Annotated[str, key("nation")] = ""
    troops: Annotated[str, key("troops")] = ""
    role: Annotated[Literal["attacker", "defender"] | None, key("role")] = None
    game: Annotated[Literal[1, 2] | None, key("game")] = None  # of two against one opponent
    points: Annotated[Points, key("points")] = 0
    casualties: Annotated[Points, key("casualties")] = 0  # times his victory points for the enemy's losses


class Division(FormatPart):
    name: Annotated[Label, key("name")]
    teaching: Annotated[Words | None, key("teaching")] = None  # a game before round 1, which does not count
    start_chit: Annotated[Annotated[int, Field(ge=0, le=2)], key("start_chit")] = 0  # for both sides of that game


class TournamentFormat(FormatPart):
    id: Annotated[Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]{0,19}$")], key("id")]
    name: Annotated[Label, key("name")]
    about: Annotated[Annotated[str, Field(max_length=1_000)], key("about")] = ""
    system: Annotated[System, key("system")]
    # of a Swiss; 0 for as many as a knock-out would take
    rounds: Annotated[Annotated[int, Field(ge=0, le=MOST_SWISS_ROUNDS)], key("rounds")] = 0
    cut: Annotated[Annotated[int, Field(ge=0, le=100)], key("cut")] = 0  # so many go on to a knock-out
    cut_adds_points: Annotated[bool, key("cut_adds_points")] = False  # its games add to the totals, which decide
    # one for each round; the list begins again when it is used up
    games: Annotated[Annotated[tuple[Words, ...], Field(max_length=20)], key("games")] = ()
    cut_games: Annotated[Annotated[tuple[Words, ...], Field(max_length=7)], key("cut_games")] = ()
    second_game: Annotated[Literal["never", "always", "optional"], key("second_game")] = "never"
    seeding: Annotated[Literal["rating", "ladder", "lot"], key("seeding")] = "rating"
    round_days: Annotated[Annotated[int, Field(ge=1, le=LONGEST_ROUND)], key("round_days")] = 60
    turn_days: Annotated[Annotated[int, Field(ge=1, le=30)], key("turn_days")] = 2
    win: Annotated[Points, key("win")] = 1
    draw: Annotated[Points, key("draw")] = 0.5
    loss: Annotated[Points, key("loss")] = 0
    points: Annotated[tuple[PointsRow, ...], key("points")] = ()  # the first that fits replaces the three above
    bonus: Annotated[tuple[PointsRow, ...], key("bonus")] = ()  # each that fits is added
    tie_breaks: Annotated[tuple[TieBreak, ...] | None, key("tie_breaks")] = None
    divisions: Annotated[Annotated[tuple[Division, ...], Field(max_length=8)], key("divisions")] = ()
    # For a squad swap: how many each entrant hands in, of different nations.
    squads: Annotated[Annotated[int, Field(ge=0, le=7)], key("squads")] = 0

    @property
    def has_table(self) -> bool:
        """Whether it begins with rounds that are played for points."""
        return self.system in ("round robin", "swiss")

    @property
    def breaks_ties_by(self) -> tuple[TieBreak, ...]:
        if self.tie_breaks is not None:
            return self.tie_breaks
        if self.system == "swiss":
            return "buchholz", "sonneborn-berger", "head to head"
        return "head to head", "sonneborn-berger", "wins"

    def all_games(self) -> list[tuple[tuple[str | int, ...], str]]:
        """The terms of each game that it names, with the keys that lead to them."""
        return [
            *((("games", at), words) for at, words in enumerate(self.games)),
            *((("cut_games", at), words) for at, words in enumerate(self.cut_games)),
            *(
                (("divisions", at, "teaching"), each.teaching)
                for at, each in enumerate(self.divisions)
                if each.teaching
            ),
        ]

    def contradiction(self) -> tuple[str, str] | None:
        """The first key that does not go with the others, and why."""
        names = [each.name.casefold() for each in self.divisions]
        faults = (
            (self.rounds and self.system != "swiss", "rounds", "only a Swiss has a set number of rounds"),
            (self.cut and not self.has_table, "cut", "only a Swiss or a round robin can have a cut"),
            (self.cut == 1, "cut", "a cut is to 2 players or more"),
            (self.cut_games and not self.cut, "cut_games", "there is no cut"),
            (self.cut_adds_points and self.cut != 2, "cut_adds_points", "only a cut to 2 can add to the totals"),
            (
                self.second_game == "optional" and (self.cut or not self.has_table),
                "second_game",
                "a knock-out cannot have an optional second game",
            ),
            (self.squads == 1, "squads", "each player hands in two squads or more"),
            (self.squads and len({words for _, words in self.all_games()}) > 1, "squads", "a squad swap has one game"),
            (len(set(names)) < len(names), "divisions", "two divisions have one name"),
        )
        return next(((where, why) for holds, where, why in faults if holds), None)
