"""Who takes which side: he who has had it less."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from referee.tournament.state import Tournament

Sides = Sequence[tuple[str, str]]  # each seat's nation and role; empty where the players settle them


def leans(tournament: Tournament, sides: Sides) -> dict[int, int]:
    """How much more each player has had of the first side than of the second.

    Its nation and its role count most. Between equals, the seats that he has had decide, and then his last.
    """
    had, seats, last = defaultdict[int, int](int), defaultdict[int, int](int), dict[int, int]()
    for _, pairing, game in tournament.games():
        if pairing.part == "teaching" or not game.result or game.result.outcome in ("forfeit", "void"):
            continue
        for seat, player in enumerate(game.players):
            seats[player] += 1 - 2 * seat
            last.setdefault(player, 1 - 2 * seat)
        for player, played in zip(game.players, game.result.seats, strict=False):
            for sign, (nation, role) in zip((1, -1), sides, strict=False):
                had[player] += sign * ((played.nation == nation) + bool(role and played.role == role))
    players = range(len(tournament.entrants))
    return {player: 1000 * had[player] + 4 * seats[player] + last.get(player, 0) for player in players}


def seated(pair: tuple[int, ...], lean: Mapping[int, int]) -> tuple[int, int] | None:
    """The two by seat; or None if they have equal claims."""
    one, other = sorted(pair, key=lambda player: lean[player])
    return None if lean[one] == lean[other] else (one, other)
