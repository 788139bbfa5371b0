"""Points, tie-breaks and places."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from referee.tournament import brackets
from referee.tournament.formats import TieBreak, TournamentFormat
from referee.tournament.scoring import points_for, score_of
from referee.tournament.state import Pairing, Tournament

_SHARE = {"win": 1.0, "draw": 0.5, "loss": 0.0}
_DIGITS = 4  # so that sums of tenths compare equal


@dataclass
class PlayerScore:
    player: int
    points: float = 0
    won: int = 0  # forfeits count, and byes do not
    lost: int = 0
    drawn: int = 0
    margin: int = 0  # his victory points less his opponents'
    opponents: list[int] = field(default_factory=list)  # one for each pairing
    shares: dict[int, float] = field(default_factory=lambda: defaultdict(float))  # against each: 1 a win, 1/2 a draw
    tie_breaks: list[float] = field(default_factory=list)


def scores(tournament: Tournament, division: int, rounds: Sequence[list[Pairing]]) -> dict[int, PlayerScore]:
    found = {player: PlayerScore(player) for player in tournament.players_in(division)}
    for pairing in (pairing for pairings in rounds for pairing in pairings):
        for player in pairing.players:
            _add(tournament, found[player], pairing)
    for each in found.values():
        each.points = round(each.points, _DIGITS)
    return found


def bye_points(rules: TournamentFormat) -> float:
    """As for winning the round; but nothing in a round robin, where everyone has a bye."""
    return rules.win * (1 + (rules.second_game == "always")) if rules.system == "swiss" else 0


def _add(tournament: Tournament, his: PlayerScore, pairing: Pairing) -> None:
    rules, player = tournament.rules, his.player
    if pairing.is_bye:
        his.points += bye_points(rules) if pairing.part == "table" else 0
        return
    other = pairing.other(player)
    his.opponents.append(other)
    for game in pairing.games:
        if game.result and (score := score_of(game.result, player)):
            his.points += points_for(rules, game, player)
            his.won += score == "win"
            his.lost += score == "loss"
            his.drawn += score == "draw"
            his.shares[other] += _SHARE[score]
            for seat, whose in zip(game.result.seats, game.players, strict=False):
                his.margin += seat.victory_points * (1 if whose == player else -1)


def table(tournament: Tournament, division: int) -> list[PlayerScore]:
    """The order of a round robin or Swiss: by points, then by each tie-break in turn, then by seed."""
    found = scores(tournament, division, tournament.rounds_of(division, "table"))
    for name in tournament.rules.breaks_ties_by:
        level: dict[tuple[float, ...], list[int]] = defaultdict(list)
        for each in found.values():
            level[_rank(each)].append(each.player)
        for players in level.values():
            for player in players:
                found[player].tie_breaks.append(round(_TIE_BREAKS[name](found[player], found, players), _DIGITS))
    return sorted(found.values(), key=_rank)


def _rank(score: PlayerScore) -> tuple[float, ...]:
    return tuple(-each for each in (score.points, *score.tie_breaks))


def _head_to_head(his: PlayerScore, everyone: dict[int, PlayerScore], level: list[int]) -> float:
    """His share of the games among those who are level with him, if they have all met."""
    all_met = all(one in everyone[other].opponents for one in level for other in level if one != other)
    return sum(his.shares.get(other, 0) for other in level) if all_met else 0


# Each gets his score, everyone's, and the players who are still level with him.
_TIE_BREAKS: dict[TieBreak, Callable[[PlayerScore, dict[int, PlayerScore], list[int]], float]] = {
    "buchholz": lambda his, everyone, _: sum(everyone[other].points for other in his.opponents),
    "sonneborn-berger": lambda his, everyone, _: sum(everyone[o].points * share for o, share in his.shares.items()),
    "head to head": _head_to_head,
    "wins": lambda his, *_: his.won,
    "margin": lambda his, *_: his.margin,
}


def places(tournament: Tournament, division: int) -> list[tuple[int, PlayerScore]]:
    """Everyone with his place, the best first. In a knock-out alone, those who went out in one round share a place."""
    rules, knockout = tournament.rules, tournament.rounds_of(division, *brackets.PARTS)
    lasted = brackets.rounds_lasted(tournament, division)
    if not rules.has_table:
        ranked = sorted(scores(tournament, division, knockout).values(), key=lambda each: -lasted[each.player])
        shared: list[tuple[int, PlayerScore]] = []
        for _, level in groupby(ranked, lambda each: lasted[each.player]):
            shared += [(len(shared) + 1, each) for each in level]
        return shared
    ranked = table(tournament, division)
    if rules.cut_adds_points:
        final = scores(tournament, division, knockout)
        for each in ranked:
            each.points = round(each.points + final[each.player].points, _DIGITS)
        ranked.sort(key=lambda each: (not tournament.entrants[each.player].qualified, -each.points))
    else:
        ranked.sort(key=lambda each: -lasted[each.player])
    return list(enumerate(ranked, 1))
