"""How often does auto beat random, and how fast is random play beside python-chess's?

Run from the checkout: python -m bench.players [GAMES of each scenario]. Exits non-zero if a target is missed.
"""

import sys
import time
from random import Random

import chess

from referee.players import PLAYERS
from referee.players.simulation import play
from referee.rules.scenario import SCENARIOS, Scenario, agree

AUTO, RANDOM = PLAYERS["auto"], PLAYERS["random"]
GAMES = {"A": 400}  # and 12 of any other


def strength(scenario: Scenario, games: int) -> float:
    """auto takes each seat in turn, and random all the rest."""
    seats = len(scenario.sides)
    pairings = Random(scenario.id).sample(scenario.pairings(), len(scenario.pairings()))
    wins, played, turns, start = [0] * seats, [0] * seats, 0, time.process_time()
    for number in range(games):
        seat, terms = number % seats, agree(scenario, pairings[number // seats % len(pairings)])
        game = play(terms, [AUTO if each == seat else RANDOM for each in range(seats)], number).game
        wins[seat] += bool(game.result and game.result.winners == [seat])
        played[seat] += 1
        turns += game.turn
    each = 1000 * (time.process_time() - start) / (turns / seats)
    by_seat = ", ".join(f"{won} of {of}" for won, of in zip(wins, played, strict=True))
    print(
        f"{scenario.id}: auto won {sum(wins)} of {games}; by seat {by_seat}; {each:.1f} ms a round of turns", flush=True
    )
    return sum(wins) / games


def chess_rate(seed: int) -> float:
    random, moves, start = Random(seed), 0, time.process_time()
    for _ in range(20):
        board = chess.Board()
        while not board.is_game_over():
            board.push(random.choice(list(board.legal_moves)))
            moves += 1
    return moves / (time.process_time() - start)


def referee_rate(seed: int) -> float:
    scenario, steps, start = SCENARIOS["A"], [], time.process_time()
    for number, nations in enumerate(scenario.pairings()[seed::5]):
        play(agree(scenario, nations), [RANDOM, RANDOM], number, lambda table, order, events: steps.append(order))
    return sum(order is not None for order in steps) / (time.process_time() - start)


def speed() -> float:
    ours, theirs = map(sum, zip(*((referee_rate(seed), chess_rate(seed)) for seed in range(5)), strict=True))
    print(
        f"random: {ours / 5:,.0f} decisions a second; python-chess: {theirs / 5:,.0f} moves; ratio {ours / theirs:.2f}"
    )
    return ours / theirs


if __name__ == "__main__":
    sizes = {name: int(sys.argv[1]) if sys.argv[1:] else GAMES.get(name, 12) for name in SCENARIOS}
    ratio, shares = speed(), {name: strength(SCENARIOS[name], games) for name, games in sizes.items()}
    sys.exit(0 if ratio >= 0.25 and shares["A"] >= 0.9 and min(shares.values()) > 0.5 else 1)
