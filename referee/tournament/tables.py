"""A tournament as plain data, for mail and for a club's site. It holds names, and never an address."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from referee.tournament import brackets, pairing, standings
from referee.tournament.formats import TournamentFormat
from referee.tournament.scoring import points_for, score_of
from referee.tournament.state import Pairing, Part, Phase, Tournament, TournamentGame


@dataclass(frozen=True)
class GameLine:
    id: str  # empty if it was never opened
    kind: str  # first, second or play-off
    names: tuple[str, ...]  # by seat
    nations: tuple[str, ...]  # by seat; empty until it is over
    outcome: str  # won, drawn, forfeit or void; empty until it is over
    winner: str
    deadline: datetime | None


@dataclass(frozen=True)
class MatchLine:
    part: Part
    names: tuple[str, ...]  # one alone has a bye
    games: list[GameLine]
    goes_on: str  # in a knock-out
    by_lot: bool


@dataclass(frozen=True)
class RoundSheet:
    number: int  # 0 for the teaching games
    title: str  # "final", "semi-finals" or "quarter-finals" for those of a knock-out; else empty
    terms: str
    matches: list[MatchLine]  # of a knock-out: the winners of the first two meet next, and so on


@dataclass(frozen=True)
class CrossCell:
    """One player's pairing in a round robin or Swiss."""

    round: int
    opponent: int | None  # his row in the standings, from 1; None for a bye
    scores: list[str]  # for each game: win, draw, loss, forfeit win, forfeit loss, void or playing
    points: float


@dataclass(frozen=True)
class StandingRow:
    place: int
    name: str
    seed: int
    points: float
    won: int  # in the round robin or Swiss, if there is one
    lost: int
    drawn: int
    tie_breaks: list[float]  # in the order of the format's `breaks_ties_by`
    status: str  # withdrawn, out, qualified, or empty
    cells: list[CrossCell]


@dataclass(frozen=True)
class DivisionSheet:
    name: str  # empty if the format has no divisions
    rows: list[StandingRow]
    rounds: list[RoundSheet]
    table_rounds: int  # that are planned before any knock-out
    winner: str  # once the tournament is over

    @property
    def bracket(self) -> list[RoundSheet]:
        return [each for each in self.rounds if each.matches[0].part in brackets.PARTS]


@dataclass(frozen=True)
class TournamentSheet:
    name: str
    phase: Phase
    rules: TournamentFormat
    divisions: list[DivisionSheet]  # before the start, their rows are the entrants


def sheet(tournament: Tournament, names: Sequence[str]) -> TournamentSheet:
    """`names` has one for each entrant."""
    divisions = [_division(tournament, each, names) for each in tournament.divisions()]
    return TournamentSheet(tournament.name, tournament.phase, tournament.rules, divisions)


def _division(tournament: Tournament, division: int, names: Sequence[str]) -> DivisionSheet:
    rules, places = tournament.rules, standings.places(tournament, division)
    lasted, table = brackets.rounds_lasted(tournament, division), tournament.rounds_of(division, "table")
    row_of = {score.player: row for row, (_, score) in enumerate(places, 1)}
    cells: dict[int, list[CrossCell]] = {player: [] for player in row_of}
    for number, pairings in enumerate(table, 1):
        for each in pairings:
            for player in each.players:
                cells[player].append(_cell(rules, number, each, player, row_of))
    rows = []
    for place, score in places:
        player, entrant = score.player, tournament.entrants[score.player]
        status = "qualified" * bool(entrant.qualified) if lasted[player] in (0, float("inf")) else "out"
        record = score.points, score.won, score.lost, score.drawn, score.tie_breaks
        status = "withdrawn" if entrant.left else status
        rows.append(StandingRow(place, names[player], entrant.seed, *record, status, cells[player]))
    rounds = [
        RoundSheet(each.number, _title(tournament, own), max(p.terms for p in own), [_match(p, names) for p in own])
        for each in tournament.rounds
        if (own := [p for p in each.pairings if p.players[0] in row_of])
    ]
    name = rules.divisions[division].name if rules.divisions else ""
    planned = pairing.table_rounds(tournament, division) if rules.has_table else 0
    return DivisionSheet(name, rows, rounds, planned, rows[0].name if tournament.phase == "over" else "")


def _title(tournament: Tournament, pairings: Sequence[Pairing]) -> str:
    if pairings[0].part == "winners" and brackets.lives(tournament) == 1:
        return {1: "final", 2: "semi-finals", 4: "quarter-finals"}.get(len(pairings), "")
    return "final" if pairings[0].part == "final" else ""


def _cell(rules: TournamentFormat, number: int, each: Pairing, player: int, row_of: dict[int, int]) -> CrossCell:
    if each.is_bye:
        return CrossCell(number, None, [], standings.bye_points(rules))
    points = sum(points_for(rules, game, player) for game in each.games)
    return CrossCell(number, row_of[each.other(player)], [_score(game, player) for game in each.games], points)


def _score(game: TournamentGame, player: int) -> str:
    if not game.result:
        return "playing"
    return "forfeit " * (game.result.outcome == "forfeit") + (score_of(game.result, player) or "void")


def _match(each: Pairing, names: Sequence[str]) -> MatchLine:
    games, goes_on = [_game(game, names) for game in each.games], "" if each.winner is None else names[each.winner]
    return MatchLine(each.part, tuple(names[player] for player in each.players), games, goes_on, each.by_lot)


def _game(game: TournamentGame, names: Sequence[str]) -> GameLine:
    result, players = game.result, tuple(names[player] for player in game.players)
    nations = tuple(seat.nation for seat in result.seats) if result else ()
    winner = names[result.winner] if result and result.winner is not None else ""
    return GameLine(game.id, game.kind, players, nations, result.outcome if result else "", winner, game.deadline)
