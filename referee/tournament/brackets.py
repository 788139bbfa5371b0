"""Who meets whom in a knock-out or a double elimination."""

from collections import Counter
from itertools import combinations

from referee.tournament.matching import cheapest
from referee.tournament.state import Part, Tournament

PARTS: tuple[Part, ...] = ("winners", "losers", "final")
_WAITS = -1  # stands in the matching for the opponent of the odd player
_WAITED, _REPEAT = 10**9, 10**6  # what a pair on the losers' side costs


def _field(tournament: Tournament, division: int) -> list[int]:
    """Those who play in the knock-out, by their seeds for it."""
    players, entrants = tournament.players_in(division), tournament.entrants
    if not tournament.rules.has_table:
        return players
    return sorted((each for each in players if entrants[each].qualified), key=lambda each: entrants[each].qualified)


def first_round(players: list[int]) -> list[tuple[int, ...]]:
    """The best meets the worst, and the top two can meet only in the final. The top seeds have the byes."""
    order = [0]
    while len(order) < len(players):
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    pairs = zip(order[::2], order[1::2], strict=False)
    return [tuple(players[seed] for seed in pair if seed < len(players)) for pair in pairs]


def _losses(tournament: Tournament, division: int) -> dict[int, list[int]]:
    """The rounds of the knock-out, from 1, in which each of its players lost."""
    losses: dict[int, list[int]] = {player: [] for player in _field(tournament, division)}
    for number, pairings in enumerate(tournament.rounds_of(division, *PARTS), 1):
        for pairing in pairings:
            if pairing.winner is not None and not pairing.is_bye:
                losses[pairing.other(pairing.winner)].append(number)
    return losses


def lives(tournament: Tournament) -> int:
    return 2 if tournament.rules.system == "double elimination" else 1


def is_out(tournament: Tournament, player: int) -> bool:
    """Whether he has lost as often as the knock-out allows."""
    return len(_losses(tournament, tournament.entrants[player].division).get(player, ())) >= lives(tournament)


def next_pairs(tournament: Tournament, division: int) -> list[tuple[Part, tuple[int, ...]]]:
    """Nothing, once it has a winner."""
    losses, rounds = _losses(tournament, division), tournament.rounds_of(division, "winners")
    standing = tournament.present([player for player, lost in losses.items() if len(lost) < lives(tournament)])
    if not rounds:
        return [("winners", pair) for pair in first_round(list(losses))] if standing[1:] else []
    if not standing[1:]:
        return []
    unbeaten = [each.winner for each in rounds[-1] if each.winner is not None and not losses[each.winner]]
    if len(unbeaten) < 2 and len(standing) == 2:
        return [("final", tuple(sorted(standing, key=lambda player: len(losses[player]))))]
    pairs: list[tuple[Part, tuple[int, ...]]] = []
    pairs += [("winners", pair) for pair in zip(unbeaten[::2], unbeaten[1::2], strict=False)]
    beaten = {player: losses[player][0] for player in standing if losses[player]}
    pairs += [("losers", pair) for pair in _losers(tournament, division, beaten)]
    return pairs


def _losers(tournament: Tournament, division: int, beaten: dict[int, int]) -> list[tuple[int, int]]:
    """Pair those who have lost once, each given with that round.

    Nobody meets an old opponent if that can be helped, and those who lost in the same round meet first. Of an odd
    number, one waits: he who has sat out least, and of those the one who stayed unbeaten longest.
    """
    played = [p for pairings in tournament.rounds_of(division, *PARTS) for p in pairings if not p.is_bye]
    met, games = Counter(frozenset(p.players) for p in played), Counter(each for p in played for each in p.players)
    costs = {
        (one, other): _REPEAT * met[frozenset((one, other))] + abs(beaten[one] - beaten[other])
        for one, other in combinations(beaten, 2)
    }
    if len(beaten) % 2:
        most, latest = max(games[each] for each in beaten), max(beaten.values())
        costs |= {(each, _WAITS): _WAITED * (most - games[each]) + 100 * (latest - beaten[each]) for each in beaten}
    return [pair for pair in cheapest(costs) if _WAITS not in pair] if len(beaten) > 1 else []


def rounds_lasted(tournament: Tournament, division: int) -> dict[int, float]:
    """The round of the knock-out in which each went out: 0 if he missed the cut, and infinite if he is still in."""
    rounds = tournament.rounds_of(division, *PARTS)
    last = {each: at for at, pairings in enumerate(rounds, 1) for pairing in pairings for each in pairing.players}
    lasted = dict.fromkeys(tournament.players_in(division), 0.0)
    for player, lost in _losses(tournament, division).items():
        if len(lost) >= lives(tournament):
            lasted[player] = lost[-1]
        else:  # one who has left is placed just above those who lost in his last round
            lasted[player] = last.get(player, 0) + 0.5 if tournament.entrants[player].left else float("inf")
    return lasted
