"""Who meets whom in a round robin or a Swiss. Each function gives pairs, and one player alone for a bye."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from referee.tournament import standings
from referee.tournament.matching import Pair, cheapest
from referee.tournament.state import Tournament

BYE = -1  # stands in the matching for the opponent of the odd player
# What a Swiss pair costs. Each outweighs any sum of those below it.
_REPEAT, _BYE_HIGHER, _POINTS_APART, _SAME_SIDE = 10**16, 10**13, 10**7, 10**4


def all_play_all(players: int) -> int:
    """The rounds that a round robin takes."""
    return players - 1 + players % 2


def table_rounds(tournament: Tournament, division: int) -> int:
    rules, players = tournament.rules, len(tournament.players_in(division))
    wanted = rules.rounds or max(players - 1, 1).bit_length() if rules.system == "swiss" else players
    return min(wanted, all_play_all(players))


def next_pairs(tournament: Tournament, division: int, leans: Mapping[int, int]) -> list[tuple[int, ...]]:
    """Nothing, once those rounds are over. `leans` is positive for those who are due the second side."""
    players, played = tournament.players_in(division), len(tournament.rounds_of(division, "table"))
    rounds = table_rounds(tournament, division)
    if played >= rounds or len(tournament.present(players)) < 2:
        return []
    if rounds == all_play_all(len(players)):  # a Swiss too, since pairing round by round can lead to a dead end
        return round_robin(players, played)
    return swiss(tournament, division, leans, rounds - played)


def round_robin(players: Sequence[int], played: int) -> list[tuple[int, ...]]:
    """By the circle method, with the top seeds last. In all, each is named first in half his pairs."""
    first, *others = [*range(len(players)), *[BYE] * (len(players) % 2)]
    turned = len(others) - played
    circle, pairs = [first, *others[turned:], *others[:turned]], list[tuple[int, ...]]()
    for at in range(len(circle) // 2):
        high, low = sorted((circle[at], circle[-1 - at]))
        seeds = (low,) if high == BYE else (high, low) if (high + low) % 2 else (low, high)
        pairs.append(tuple(players[seed] for seed in seeds))
    return sorted(pairs, key=len, reverse=True)


def swiss(tournament: Tournament, division: int, leans: Mapping[int, int], rounds_left: int) -> list[tuple[int, ...]]:
    """Nothing, if somebody would need a second bye."""
    rounds = tournament.rounds_of(division, "table")
    met = Counter(frozenset((*pairing.players, BYE)[:2]) for pairings in rounds for pairing in pairings)
    ranked = [each for each in standings.table(tournament, division) if not tournament.entrants[each.player].left]
    costs = _costs(ranked, met, leans)
    size = (len(ranked) + 1) // 2
    pairs = cheapest(costs)
    if len(pairs) < size:
        return []
    # While each has met fewer than half of the others, a round without repeats always exists (Dirac's theorem).
    if rounds_left > 1 and len(rounds) + rounds_left > size:
        fresh = {pair: cost for pair, cost in costs.items() if not met[frozenset(pair)]}
        tries = (cheapest(_without(fresh, barred)) for barred in ([], *([pair] for pair in pairs)))
        pairs = next((each for each in tries if _leaves_rounds(fresh, each, size, rounds_left - 1)), pairs)
    return sorted((pair[:1] if pair[1] == BYE else pair for pair in pairs), key=len, reverse=True)


def _costs(
    ranked: Sequence[standings.PlayerScore], met: Counter[frozenset[int]], leans: Mapping[int, int]
) -> dict[Pair, int]:
    """Those level on points meet, the upper half against the lower. The bye goes to the lowest who has had none."""
    sizes = Counter(each.points for each in ranked)
    level = {points: at for at, points in enumerate(sizes)}
    costs = {}
    for (high, one), (low, other) in combinations(enumerate(ranked), 2):
        apart, pair = level[other.points] - level[one.points], (one.player, other.player)
        best_gap = 1 if apart else sizes[one.points] // 2
        costs[pair] = (
            _REPEAT * met[frozenset(pair)]
            + _POINTS_APART * apart**2
            + _SAME_SIDE * (leans[one.player] * leans[other.player] > 0)
            + min((low - high - best_gap) ** 2, 150)
        )
    for below, each in enumerate(reversed(ranked)) if len(ranked) % 2 else ():
        if not met[frozenset((each.player, BYE))]:
            costs[each.player, BYE] = _BYE_HIGHER * below
    return costs


def _without(costs: Mapping[Pair, int], pairs: Sequence[Pair]) -> dict[Pair, int]:
    return {pair: cost for pair, cost in costs.items() if pair not in pairs}


def _leaves_rounds(fresh: Mapping[Pair, int], pairs: Sequence[Pair], size: int, rounds: int) -> bool:
    """Whether these pairs are a whole round, after which so many more were found without a repeat."""
    for _ in range(rounds):
        if len(pairs) < size:
            return False
        fresh = _without(fresh, pairs)
        pairs = cheapest(fresh)
    return len(pairs) == size
